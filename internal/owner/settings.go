package owner

import (
	"cmp"
	"context"
	"encoding/json"
	"strconv"
	"strings"

	"cubby/chrome"
	"cubby/internal/browsers"
	"cubby/internal/events"
	"cubby/internal/fault"
	"cubby/internal/lang"
	"cubby/internal/settings"
)

// The operations on settings.json.
var (
	ReadSettings    = operation("settings", (*Owner).ReadSettings)
	SaveSettings    = operation("save-settings", (*Owner).SaveSettings)
	SetStaySignedIn = operation("stay-signed-in", (*Owner).SetStaySignedIn)
)

// Settings are the values in force.
type Settings struct {
	Values settings.Values `json:"values"`
	// Mistake is what is wrong with the file, in the person's language. The values are then the last good ones.
	Mistake string `json:"mistake,omitempty"`
	// MissingPasswords names the browsers whose proxy has a user, and no saved password.
	MissingPasswords []string `json:"missingPasswords,omitempty"`
}

// SettingChanges are saved together, or not at all.
type SettingChanges struct {
	Changes []settings.Change `json:"changes"`
}

// ReadSettings returns every setting, with those of each browser.
func (o *Owner) ReadSettings(context.Context, None) (Settings, error) {
	instances, _ := o.c.Registry.Instances() // the state reports a damaged record
	var names []string
	for _, instance := range instances {
		names = append(names, instance.Name)
	}
	current, mistake := o.c.Settings.Load()
	read := Settings{Values: current.Values(names)}
	o.markMissingPasswords(&read)
	if mistake != nil {
		read.Mistake = lang.Error(mistake)
	}
	return read, nil
}

// SaveSettings writes values into settings.json, and returns the settings as they are then.
func (o *Owner) SaveSettings(ctx context.Context, request SettingChanges) (Settings, error) {
	var changed []*browsers.Supervisor
	for i, change := range request.Changes {
		if change.Instance == "" {
			if err := cmp.Or(checkUsable(change), o.fitTyped(&request.Changes[i])); err != nil {
				return Settings{}, err
			}
			continue
		}
		supervisor, err := o.c.Registry.Find(change.Instance)
		if err != nil {
			return Settings{}, err
		}
		supervisor.SyncSettings() // or settings that wait to be written would undo the change
		changed = append(changed, supervisor)
	}
	if err := o.c.Settings.Save(request.Changes...); err != nil {
		return Settings{}, err
	}
	for _, supervisor := range changed {
		supervisor.SyncSettings()
	}
	o.c.Bus.Publish(events.SettingsChanged{})
	return o.ReadSettings(ctx, None{})
}

// checkUsable refuses a value that is well formed, but cannot work on this computer.
// In the file it is no mistake, because that would put all other settings out of force.
func checkUsable(change settings.Change) error {
	var program string
	if change.Key == "browser" && json.Unmarshal(change.Value, &program) == nil {
		if program = strings.TrimSpace(program); program != "" && !chrome.IsInstalled(program) {
			return fault.New(fault.InvalidArgument, "No program %q was found, so nothing was saved. Give chrome, edge, chromium or brave if it is installed, or the full path of a browser.", program)
		}
	}
	if port, err := strconv.Atoi(strings.Trim(string(change.Value), `"`)); change.Key == "port" && err == nil && chrome.BlocksPort(port) {
		return fault.New(fault.InvalidArgument, "Browsers refuse to connect to port %d, so nothing was saved. Choose another, such as %d.", port, settings.DefaultPort)
	}
	return nil
}

// blockedPort says that Cubby does not use the port in the settings, or is nil.
func blockedPort(current settings.Settings) error {
	if !chrome.BlocksPort(current.Port) {
		return nil
	}
	return fault.New(fault.InvalidArgument, "Browsers refuse to connect to port %d, so Cubby does not use it. Choose another port in the settings.", current.Port)
}

// SetStaySignedIn says whether a browser keeps its session logins and its tabs across a close.
func (o *Owner) SetStaySignedIn(ctx context.Context, request Switch) (Outcome, error) {
	return o.on(request.Name, func(s *browsers.Supervisor) (notes []lang.Message, err error) {
		instance, err := s.Instance()
		if err != nil {
			return nil, err
		}
		if s.State(instance) != browsers.Closed && instance.StaysSignedIn() != request.On {
			notes = append(notes, lang.NewMessage("The change applies once %q has been closed and opened again.", instance.Name))
		}
		change := settings.Change{Instance: instance.Name, Key: "staySignedIn", Value: json.RawMessage(strconv.FormatBool(request.On))}
		_, err = o.SaveSettings(ctx, SettingChanges{[]settings.Change{change}})
		return notes, err
	})
}

// StaysSignedIn reports whether the named browser keeps its session logins and its tabs, from its next start at the latest.
// It may read the browser's preferences, which are large.
func (o *Owner) StaysSignedIn(name string) bool {
	supervisor, err := o.c.Registry.Find(name)
	if err != nil {
		return false
	}
	instance, err := supervisor.Instance()
	return err == nil && supervisor.StaysSignedIn(instance)
}
