package settings

import (
	"cmp"
	"strings"

	"cubby/chrome"
)

// Values has every setting under its key, in a form that Save takes back.
type Values struct {
	Port                  int      `json:"port"`
	Browser               string   `json:"browser"`
	Language              string   `json:"language"`
	AllowedFolders        []string `json:"allowedFolders"`
	LoginDomains          []string `json:"loginDomains"`
	YieldToPerson         bool     `json:"yieldToPerson"`
	AgentsMayCopyProfiles bool     `json:"agentsMayCopyProfiles"`
	MaxOpenForRuns        int      `json:"maxOpenForRuns"`
	// Instances is keyed by the browser's name.
	Instances map[string]InstanceValues `json:"instances"`
}

// InstanceValues has one browser's settings.
type InstanceValues struct {
	// Proxy never has the password.
	Proxy string   `json:"proxy"`
	Flags []string `json:"flags"`
	// StaySignedIn is nil where the browser's own setting holds.
	StaySignedIn *bool `json:"staySignedIn"`
}

// Values lists the settings, with an entry for each of these browsers.
func (s Settings) Values(names []string) Values {
	values := Values{
		Port: s.Port, Browser: s.Browser, Language: cmp.Or(s.Language, "auto"),
		AllowedFolders: append([]string{}, s.AllowedFolders...), LoginDomains: append([]string{}, s.LoginDomains...),
		YieldToPerson: s.YieldToPerson, AgentsMayCopyProfiles: s.AgentsMayCopyProfiles, MaxOpenForRuns: s.MaxOpenForRuns,
		Instances: map[string]InstanceValues{},
	}
	if strings.HasPrefix(s.Language, "zh") {
		values.Language = "zh-CN"
	} else if strings.HasPrefix(s.Language, "en") {
		values.Language = "en"
	}
	for _, name := range names {
		own := s.instances[chrome.IDOf(name)]
		values.Instances[name] = InstanceValues{own.proxyAddress().String(), append([]string{}, own.flags...), own.staySignedIn}
	}
	return values
}
