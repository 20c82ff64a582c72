package window

import (
	"context"
	"time"

	"cubby/chrome"
	"cubby/internal/asks"
	"cubby/internal/lang"
	"cubby/internal/owner"
	"cubby/internal/version"
	"cubby/internal/wsl"
)

// view is all that the screens show, apart from the activity. assets/types.js has its shape for the page.
type view struct {
	Version   string          `json:"version"`
	Language  string          `json:"language"`
	Address   string          `json:"address"`
	Browsers  []owner.Browser `json:"browsers"`
	Agents    []agent         `json:"agents"`
	Callers   []string        `json:"callers"`
	Asks      []owner.Ask     `json:"asks"`
	Grants    []asks.Grant    `json:"grants"`
	Removed   []removed       `json:"removed"`
	Settings  owner.Settings  `json:"settings"`
	Colors    []string        `json:"colors"`
	Troubles  []string        `json:"troubles"`
	Autostart bool            `json:"autostart"`
	PausedAll bool            `json:"pausedAll"`
	HasWSL    bool            `json:"hasWSL,omitempty"`
	// VisitedAt says by ID when each browser last loaded a page.
	VisitedAt map[string]time.Time `json:"visitedAt"`
	// WantsTasks asks the window to go to its page for tasks.
	WantsTasks bool `json:"wantsTasks,omitempty"`
	// WantsAsks asks it to show the requests.
	WantsAsks bool `json:"wantsAsks,omitempty"`
}

type agent struct {
	owner.Access
	Installed  bool      `json:"installed"`
	Configured bool      `json:"configured"`
	Live       bool      `json:"live"`
	CopiedAt   time.Time `json:"copiedAt,omitzero"`
}

type removed struct {
	Name   string    `json:"name"`
	At     time.Time `json:"at"`
	Key    string    `json:"key"`
	Note   string    `json:"note,omitempty"`
	Groups []string  `json:"groups,omitempty"`
}

func (f Front) view(ctx context.Context, _ owner.None) (view, error) {
	state := f.owner.State()
	settings, err := f.owner.ReadSettings(ctx, owner.None{})
	v := view{
		Version: version.Number, Language: lang.Current(), Address: state.Address, Settings: settings, Colors: owner.Colors(),
		Browsers: append([]owner.Browser{}, state.Browsers...), Callers: append([]string{}, state.Callers...),
		Asks: append([]owner.Ask{}, state.Asks...), Removed: []removed{},
		Troubles: lang.Lines(state.Troubles), Autostart: state.Autostart, PausedAll: state.PausedAll,
		Grants: f.owner.Grants(), WantsAsks: f.owner.WindowWantsAsks(f.sessionOf(ctx)),
		WantsTasks: f.owner.WindowWantsTasks(f.sessionOf(ctx)),
	}
	for _, access := range state.Access {
		one := agent{Access: access}
		for _, own := range state.Agents {
			if own.ID == access.Client {
				one.Installed, one.Configured, one.Live, one.CopiedAt = own.Installed, own.Configured, own.Live, own.CopiedAt
			}
		}
		v.Agents = append(v.Agents, one)
	}
	v.HasWSL = wsl.IsPresent()
	v.VisitedAt = map[string]time.Time{}
	for _, browser := range state.Browsers {
		if at := chrome.LastVisit(browser.ProfileDir); !at.IsZero() {
			v.VisitedAt[browser.ID] = at
		}
	}
	for _, one := range f.owner.Removed() {
		v.Removed = append(v.Removed, removed{one.Name, one.RemovedAt, one.Key(), one.Note, one.Groups})
	}
	v.makeReadable()
	return v, err
}
