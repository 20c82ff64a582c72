// Package settings reads settings.json, which the person edits, and saves their changes to it.
package settings

import (
	"slices"

	"cubby/chrome"
)

// DefaultPort is the port that Cubby tries first.
const DefaultPort = 28229

// The default and the highest value of maxOpenForRuns. An open browser takes some 200 MB.
const defaultOpenForRuns, mostOpenForRuns = 3, 100

// Settings is the content of settings.json.
type Settings struct {
	Port           int
	Browser        string
	Language       string
	AllowedFolders []string
	LoginDomains   []string
	// YieldToPerson keeps agents' calls from taking the tab or the keyboard that the person is using.
	YieldToPerson bool
	// AgentsMayCopyProfiles lets an agent create a browser from the person's own Chrome profile.
	AgentsMayCopyProfiles bool
	// MaxOpenForRuns is how many browsers runs may have opened at a time.
	MaxOpenForRuns int
	// instances is keyed by instance ID.
	instances map[string]instance
	keys      []instanceKey
}

// instanceKey is a name under "instances", with its place in the file's text.
type instanceKey struct {
	id, name         string
	line, start, end int
}

type instance struct {
	proxy        string
	flags        []string
	staySignedIn *bool
	text         Entry
}

func defaults() Settings {
	return Settings{Port: DefaultPort, YieldToPerson: true, AgentsMayCopyProfiles: true, MaxOpenForRuns: defaultOpenForRuns}
}

// BrowserFlags returns what the user added to the command line of the instance with this name. The proxy comes last.
func (s Settings) BrowserFlags(name string) []string {
	own := s.instances[chrome.IDOf(name)]
	flags := slices.Clone(own.flags)
	if own.proxy != "" {
		flags = append(flags, own.proxyFlag())
	}
	return flags
}

// StaySignedIn returns whether the instance with this name is to keep its session logins and tabs, if the file says.
func (s Settings) StaySignedIn(name string) (stays, isSet bool) {
	given := s.instances[chrome.IDOf(name)].staySignedIn
	return given != nil && *given, given != nil
}

// UnknownInstanceLines returns the lines of the entries under "instances" that match none of these browser names.
// The last good settings give none, since their lines are not those of the file.
func (s Settings) UnknownInstanceLines(names []string) (lines []int) {
	for _, key := range s.keys {
		if !slices.ContainsFunc(names, func(name string) bool { return chrome.IDOf(name) == key.id }) {
			lines = append(lines, key.line)
		}
	}
	return lines
}
