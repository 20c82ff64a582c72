package owner

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"cubby/internal/browsers"
	"cubby/internal/fault"
	"cubby/internal/lang"
	"cubby/internal/policy"
)

// The operations on modes.
var (
	SetMode  = operation("mode", (*Owner).SetMode)
	SetModes = operation("modes", (*Owner).SetModes)
)

// ModeChoice sets a browser's mode or, with Sites, the mode of those sites in it. There, the mode "" lifts theirs.
type ModeChoice struct {
	Name  string   `json:"name"`
	Mode  string   `json:"mode"`
	Sites []string `json:"sites,omitempty"`
}

// SetMode says what agents may do in a browser, or on some sites in it.
func (o *Owner) SetMode(_ context.Context, choice ModeChoice) (Outcome, error) {
	sites, err := policy.ParseSites(choice.Sites)
	var mode policy.Mode
	if err == nil && (choice.Mode != "" || len(sites) == 0) {
		mode, err = policy.ParseMode(choice.Mode)
	}
	if err != nil {
		return Outcome{}, err
	}
	if len(sites) == 0 {
		return o.changeMode(choice.Name, func(id string) error { return o.c.Rules.Apply(policy.SetMode(id, mode)) })
	}
	var notes []string
	outcome, err := o.change(choice.Name, func(s *browsers.Supervisor) error {
		rules := o.c.Rules.Current()
		for _, site := range sites {
			if _, hasOwn := rules.Modes[s.ID()].Sites[site]; mode == "" && !hasOwn {
				return fault.New(fault.InvalidArgument, "%s has no mode of its own in %q, so nothing was changed.", site, choice.Name)
			}
			if limit := rules.Sites[s.ID()]; mode != "" && !limit.Overlaps(site) {
				notes = append(notes, lang.T("%s is not among the sites that agents may use in this browser, so its mode has no effect yet.", site))
			}
		}
		if mode != "" {
			// More sites than a list may have could not be read again.
			all := slices.AppendSeq(slices.Clone(sites), maps.Keys(rules.Modes[s.ID()].Sites))
			if _, err := policy.ParseSites(slices.Compact(slices.Sorted(slices.Values(all)))); err != nil {
				return err
			}
		}
		return o.c.Rules.Apply(policy.SetSiteMode(s.ID(), sites, mode))
	})
	outcome.Notes = append(outcome.Notes, notes...)
	return outcome, err
}

// ModeForMany is one mode for several browsers.
type ModeForMany struct {
	Names []string `json:"names"`
	Mode  string   `json:"mode"`
}

// SetModes sets the mode of several browsers in one step, or of none if a name is unknown. Their sites keep their modes.
func (o *Owner) SetModes(_ context.Context, choice ModeForMany) (None, error) {
	mode, err := policy.ParseMode(choice.Mode)
	var ids []string
	for _, name := range choice.Names {
		if supervisor, missing := o.c.Registry.Find(name); missing == nil {
			ids = append(ids, supervisor.ID())
		} else if err == nil {
			err = missing
		}
	}
	if err != nil {
		return None{}, err
	}
	return None{}, o.c.Rules.Apply(func(rules *policy.Rules) {
		for _, id := range ids {
			policy.SetMode(id, mode)(rules)
		}
	})
}

// SetReadOnly makes a browser read-only, or lifts that. Lifting it leaves any other mode as it is.
func (o *Owner) SetReadOnly(_ context.Context, s Switch) (Outcome, error) {
	return o.changeMode(s.Name, func(id string) error {
		return o.c.Rules.Apply(func(rules *policy.Rules) {
			if s.On {
				policy.SetMode(id, policy.ReadOnly)(rules)
			} else if rules.Modes[id].Default() == policy.ReadOnly {
				policy.SetMode(id, policy.Full)(rules)
			}
		})
	})
}

// changeMode changes a browser's own mode, and names the sites on which agents may still do more than it allows.
func (o *Owner) changeMode(name string, apply func(id string) error) (Outcome, error) {
	outcome, err := o.change(name, func(s *browsers.Supervisor) error { return apply(s.ID()) })
	looser := slices.DeleteFunc(slices.Sorted(maps.Keys(outcome.SiteModes)), func(site string) bool {
		return policy.Stricter(outcome.SiteModes[site], outcome.Mode) == outcome.SiteModes[site]
	})
	if len(looser) > 0 {
		outcome.Notes = append(outcome.Notes, lang.T("Agents may still do more on these sites, which have a mode of their own: %s", strings.Join(looser, ", ")))
	}
	return outcome, err
}

// AllModes lists the modes that the person can choose, from the loosest.
func AllModes() []policy.Mode { return policy.AllModes() }

// ModeTitle names a mode for the person.
func ModeTitle(mode policy.Mode) string {
	return map[policy.Mode]string{
		policy.Full: lang.T("Full access"), policy.Ask: lang.T("Ask first"), policy.Browse: lang.T("Browse only"), policy.ReadOnly: lang.T("Read-only"),
	}[mode]
}

// withMode puts a browser's mode before the words for its status.
func withMode(b Browser, status string) string {
	if len(b.SiteModes) > 0 {
		status = lang.T("modes by site, %s", status)
	}
	switch b.Mode {
	case policy.Ask:
		return lang.T("asks first, %s", status)
	case policy.Browse:
		return lang.T("browse only, %s", status)
	case policy.ReadOnly:
		return lang.T("read-only, %s", status)
	default:
		return status
	}
}

// DescribeModes gives a line for the browser's mode, and one for each site that has its own.
func (b Browser) DescribeModes() []string {
	lines := []string{fmt.Sprintf("%s: %s (%s)", b.Name, b.Mode, ModeTitle(b.Mode))}
	for _, site := range slices.Sorted(maps.Keys(b.SiteModes)) {
		lines = append(lines, fmt.Sprintf("  %s: %s (%s)", site, b.SiteModes[site], ModeTitle(b.SiteModes[site])))
	}
	return lines
}
