package window

import (
	"context"
	"slices"
	"time"

	"cubby/internal/lang"
	"cubby/internal/owner"
	"cubby/internal/version"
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
	Removed   []removed       `json:"removed"`
	Settings  owner.Settings  `json:"settings"`
	Colors    []string        `json:"colors"`
	Troubles  []string        `json:"troubles"`
	Autostart bool            `json:"autostart"`
	PausedAll bool            `json:"pausedAll"`
	// WantsTasks asks the window to go to its page for tasks.
	WantsTasks bool `json:"wantsTasks,omitempty"`
}

type agent struct {
	owner.Access
	Installed  bool      `json:"installed"`
	Configured bool      `json:"configured"`
	Live       bool      `json:"live"`
	CopiedAt   time.Time `json:"copiedAt,omitzero"`
}

type removed struct {
	Name string    `json:"name"`
	At   time.Time `json:"at"`
}

func (f Front) view(ctx context.Context, _ owner.None) (view, error) {
	state := f.owner.State()
	settings, err := f.owner.ReadSettings(ctx, owner.None{})
	v := view{
		Version: version.Number, Language: lang.Current(), Address: state.Address, Settings: settings, Colors: owner.Colors(),
		Browsers: append([]owner.Browser{}, state.Browsers...), Callers: append([]string{}, state.Callers...),
		Asks: append([]owner.Ask{}, state.Asks...), Removed: []removed{},
		Troubles: lang.Lines(state.Troubles), Autostart: state.Autostart, PausedAll: state.PausedAll,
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
	// Restore goes by the name, and takes the latest.
	for _, one := range f.owner.Removed() {
		if !slices.ContainsFunc(v.Removed, func(listed removed) bool { return listed.Name == one.Name }) {
			v.Removed = append(v.Removed, removed{one.Name, one.RemovedAt})
		}
	}
	return v, err
}
