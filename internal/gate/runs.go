package gate

import (
	"cubby/bridge"
	"cubby/internal/fault"
)

// NameOf returns the name that the browser with this ID has now. A run holds IDs, so that a rename cannot lead it to another account.
func (g *Gate) NameOf(id string) (string, error) {
	instance, err := g.registry.Supervisor(id).Instance()
	return instance.Name, err
}

// RecordRun has the activity record say how a call's run stands, where the call itself has ended well.
func (p *Pass) RecordRun(isRunning, isAllDone, isUnconfirmed bool) {
	switch {
	case isRunning:
		p.answer = "running"
	case isUnconfirmed:
		p.steps = []bridge.Step{{Unconfirmed: true}}
	case !isAllDone:
		p.answer = "incomplete"
	}
}

// RequireBrowser fails if the name that the pass was admitted for has since come to mean another browser than that of this ID.
func (p *Pass) RequireBrowser(name, id string) error {
	supervisor, err := p.supervisor(name)
	if err == nil && supervisor.ID() != id {
		return fault.New(fault.UnknownInstance, "The name %q has come to mean another browser, so nothing was done.", name)
	}
	return err
}
