package chrome

import (
	"slices"
	"strings"

	"cubby/internal/fault"
)

const maxGroups = 50

// ParseGroups takes the names of groups as people type them. As with browsers, names that differ only
// in letter case, outer spaces or normal form are one.
func ParseGroups(typed []string) (groups []string, err error) {
	for _, name := range typed {
		if CheckName(name) != nil || LookOf(name) == "" {
			return nil, fault.New(fault.InvalidArgument, "%.80q cannot be the name of a group, so nothing was changed. Give 1 to 64 characters on one line.", name)
		}
		if !HasGroup(groups, name) {
			groups = append(groups, strings.TrimSpace(name))
		}
		if len(groups) > maxGroups {
			return nil, fault.New(fault.InvalidArgument, "A browser can be in %d groups at most, so nothing was changed. Give fewer.", maxGroups)
		}
	}
	return groups, nil
}

// HasGroup reports whether the group is among the groups.
func HasGroup(groups []string, group string) bool {
	return slices.ContainsFunc(groups, func(other string) bool { return sameName(other, group) })
}

// InGroup reports whether the instance is in the group.
func (i Instance) InGroup(group string) bool { return HasGroup(i.Groups, group) }

// GroupsOf lists the groups that any of the instances is in, by name.
func GroupsOf(instances []Instance) (groups []string) {
	for _, instance := range instances {
		for _, group := range instance.Groups {
			if !HasGroup(groups, group) {
				groups = append(groups, group)
			}
		}
	}
	sortByName(groups, func(group string) string { return group })
	return groups
}
