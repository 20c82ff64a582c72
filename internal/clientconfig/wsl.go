package clientconfig

import (
	"context"
	"slices"
	"strings"

	"cubby/internal/fault"
	"cubby/internal/wsl"
)

// wslMark stands between the client and the distribution in the ID of an agent in WSL.
const wslMark = "@"

// IsInWSL reports whether an ID is that of an agent in WSL.
func IsInWSL(id string) bool { return strings.Contains(id, wslMark) }

// InCommand spells an agent's ID for a command that the person types, since a distribution's name can have spaces.
func InCommand(id string) string {
	if strings.Contains(id, " ") {
		return `"` + id + `"`
	}
	return id
}

// DistributionOf returns the distribution in an agent's ID.
func DistributionOf(id string) wsl.Distribution {
	_, name, _ := strings.Cut(id, wslMark)
	return wsl.Distribution(name)
}

func (c Client) in(distribution wsl.Distribution) Client {
	c.ID, c.Title = c.ID+wslMark+string(distribution), c.Title+" (WSL: "+string(distribution)+")"
	return c
}

func findInWSL(kind, distribution string) (Client, error) {
	var kinds []string
	for _, c := range (user{getenv: func(string) string { return "" }, exists: func(string) bool { return false }}).inTerminal() {
		if kinds = append(kinds, c.ID); c.ID == kind {
			return Client{ID: c.ID, Title: c.Title, announces: c.announces}.in(wsl.Distribution(distribution)), nil
		}
	}
	return Client{}, fault.New(fault.InvalidArgument, "There is no client %q. Use one of: %s.", kind, strings.Join(kinds, ", "))
}

// Variables lists those that move the files of a client in WSL.
func Variables() (names []string) {
	getenv := func(name string) string {
		names = append(names, name)
		return ""
	}
	user{getenv: getenv, exists: func(string) bool { return false }}.inTerminal()
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// InWSL returns the clients that have left their traces in a distribution, for use until ctx ends.
func InWSL(ctx context.Context, distribution wsl.Distribution, variables map[string]string) (found []Client, err error) {
	home, err := distribution.Home(ctx)
	if err != nil {
		return nil, err
	}
	// Each question to WSL takes a process, so a first pass only collects the paths.
	var paths []string
	u := user{home, func(name string) string { return variables[name] }, func(path string) bool {
		paths = append(paths, path)
		return false
	}}
	for _, c := range u.inTerminal() {
		paths = append(paths, c.sign, c.File)
	}
	files := distribution.Files(ctx)
	existing, err := files.Existing(paths)
	if err != nil {
		return nil, err
	}
	u.exists = func(path string) bool { return existing[path] }
	for _, c := range u.inTerminal() {
		if c.files = files; existing[c.sign] || existing[c.File] {
			found = append(found, c.in(distribution))
		}
	}
	return found, nil
}
