package owner

import (
	"context"
	"slices"

	"cubby/chrome"
	"cubby/internal/browsers"
)

// Each is the method of Owner with the same name.
var (
	SetGroups    = operation("groups", (*Owner).SetGroups)
	ChangeGroups = operation("change-groups", (*Owner).ChangeGroups)
)

// Grouping gives all the groups of one browser.
type Grouping struct {
	Name   string   `json:"name"`
	Groups []string `json:"groups"`
}

// GroupChange puts several browsers into some groups, and takes them out of others.
type GroupChange struct {
	Names  []string `json:"names"`
	Add    []string `json:"add,omitempty"`
	Remove []string `json:"remove,omitempty"`
}

// SetGroups replaces a browser's groups.
func (o *Owner) SetGroups(_ context.Context, g Grouping) (Outcome, error) {
	groups, err := o.parseGroups(g.Groups)
	if err != nil {
		return Outcome{}, err
	}
	return o.change(g.Name, func(s *browsers.Supervisor) error {
		return s.Update(func(instance *chrome.Instance) { instance.Groups = groups })
	})
}

// ChangeGroups leaves the browsers' other groups as they are. A wrong name changes nothing.
func (o *Owner) ChangeGroups(_ context.Context, c GroupChange) (None, error) {
	added, err := o.parseGroups(c.Add)
	if err != nil {
		return None{}, err
	}
	planned := map[*browsers.Supervisor][]string{}
	for _, name := range c.Names {
		s, err := o.c.Registry.Find(name)
		if err != nil {
			return None{}, err
		}
		instance, err := s.Instance()
		if err != nil {
			return None{}, err
		}
		kept := slices.DeleteFunc(instance.Groups, func(group string) bool { return chrome.HasGroup(c.Remove, group) })
		if planned[s], err = chrome.ParseGroups(append(kept, added...)); err != nil {
			return None{}, err
		}
	}
	for s, groups := range planned {
		if err := s.Update(func(instance *chrome.Instance) { instance.Groups = groups }); err != nil {
			return None{}, err
		}
	}
	return None{}, nil
}

// parseGroups spells a group that exists as it is spelt already, so that a list of groups has it once.
func (o *Owner) parseGroups(typed []string) ([]string, error) {
	groups, err := chrome.ParseGroups(typed)
	instances, _ := o.c.Registry.Instances()
	for _, known := range chrome.GroupsOf(instances) {
		if i := slices.IndexFunc(groups, func(group string) bool { return chrome.IDOf(group) == chrome.IDOf(known) }); i >= 0 {
			groups[i] = known
		}
	}
	return groups, err
}
