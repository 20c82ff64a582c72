package owner

import (
	"context"

	"cubby/internal/browsers"
	"cubby/internal/clientconfig"
	"cubby/internal/events"
	"cubby/internal/install"
	"cubby/internal/policy"
)

// Switch turns something on or off. Name is a browser's name or a client's ID, where the operation needs one.
type Switch struct {
	Name string `json:"name,omitempty"`
	On   bool   `json:"on"`
}

func (o *Owner) setRule(name string, on bool, rule func(id string, on bool) policy.Change) (Outcome, error) {
	return o.change(name, func(s *browsers.Supervisor) error { return o.c.Rules.Apply(rule(s.ID(), on)) })
}

// Pause keeps agents out of one browser, or without a name out of all.
func (o *Owner) Pause(_ context.Context, n Named) (_ None, err error) {
	if n.Name == "" {
		return None{}, o.c.Rules.Apply(policy.PauseAll(true))
	}
	_, err = o.setRule(n.Name, true, policy.Pause)
	return None{}, err
}

// Resume lets agents back into one browser. Without a name, it lifts every pause.
func (o *Owner) Resume(_ context.Context, n Named) (_ None, err error) {
	if n.Name == "" {
		return None{}, o.c.Rules.Apply(policy.ResumeAll)
	}
	_, err = o.setRule(n.Name, false, policy.Pause)
	return None{}, err
}

// SetPauseAll is the menu's tick. Unlike Resume, turning it off leaves each browser's own pause.
func (o *Owner) SetPauseAll(_ context.Context, s Switch) (None, error) {
	return None{}, o.c.Rules.Apply(policy.PauseAll(s.On))
}

// NewToken replaces the shared token, and disconnects every copied configuration. They stop working at once.
func (o *Owner) NewToken(context.Context, None) (None, error) {
	defer o.c.Bus.Publish(events.InstallationChanged{})
	return None{}, o.c.Credentials.ReplaceAgentToken()
}

// Configuration is the entry for a client that Cubby does not know.
type Configuration struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	// JSON holds the configuration's own token.
	JSON string `json:"json"`
}

// CopyConfiguration returns the copied configuration with this ID, or without one a new one.
func (o *Owner) CopyConfiguration(_ context.Context, n Named) (Configuration, error) {
	roster := o.c.Credentials.Roster
	copied, err := roster.FindCopy(n.Name)
	if n.Name == "" {
		defer o.c.Bus.Publish(events.InstallationChanged{})
		copied, err = roster.AddCopy(o.c.Rules.Current().HasRuleFor)
	}
	if err != nil {
		return Configuration{}, err
	}
	return Configuration{copied.ID, install.CopyTitle(copied), clientconfig.Configuration(map[string]any{
		"type": "http", "url": o.c.Listener().Address + "/mcp",
		"headers": map[string]string{"Authorization": "Bearer " + copied.Token},
	})}, nil
}

// SetAgent connects or disconnects an agent, and returns what the person should do next.
func (o *Owner) SetAgent(_ context.Context, s Switch) (string, error) {
	defer o.c.Bus.Publish(events.InstallationChanged{})
	next, err := o.c.Installation.SetAgent(s.Name, s.On)
	return next.Local(), err
}

// SearchWSL looks for agents in every distribution of WSL, and starts those that are stopped. It returns what it has found, in a sentence.
func (o *Owner) SearchWSL(ctx context.Context, _ None) (string, error) {
	defer o.c.Bus.Publish(events.InstallationChanged{})
	found, err := o.c.Installation.SearchWSL(ctx)
	return found.Local(), err
}

// SetAutostart starts Cubby at login, or not.
func (o *Owner) SetAutostart(_ context.Context, s Switch) (None, error) {
	defer o.c.Bus.Publish(events.InstallationChanged{})
	return None{}, o.c.Installation.Autostart.Set(s.On)
}

// Refresh tells Cubby that a command, which needs no running Cubby, has changed the installation.
func (o *Owner) Refresh(context.Context, None) (None, error) {
	o.c.Credentials.Roster.Reload()
	o.c.Bus.Publish(events.InstallationChanged{})
	return None{}, nil
}
