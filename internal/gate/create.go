package gate

import (
	"context"
	"log/slog"

	"cubby/internal/browsers"
	"cubby/internal/events"
	"cubby/internal/fault"
	"cubby/internal/lang"
	"cubby/internal/policy"
)

// Create makes a browser, or reopens the one of that name.
func (p *Pass) Create(ctx context.Context, request browsers.Creation) (browsers.Created, error) {
	own, err := p.target(request.Name)
	if err != nil {
		return browsers.Created{}, err
	}
	if request.SourceProfile != "" && !p.gate.Allowed.Settings.Current().AgentsMayCopyProfiles {
		return browsers.Created{}, fault.New(fault.Forbidden, "The user does not let agents copy their Chrome profiles (agentsMayCopyProfiles in Cubby's settings). Leave out sourceProfileName, or ask the user to create the browser from Cubby's menu.")
	}
	// Another browser may have taken the name since the decision.
	request.MayReopen = func(id string) error {
		return p.extend(func(again *policy.Request) { again.Browsers = []policy.Browser{{ID: id, Name: request.Name}} })
	}
	request.OnBuilt = func(id string) { p.adopt(id, request) }
	request.Agent = p.caller()
	created, err := p.gate.registry.Create(ctx, request)
	if err == nil {
		own.supervisor = p.gate.registry.Supervisor(created.Instance.ID())
	}
	return created, err
}

// adopt lets the agent use the browser that it has just built, and tells the person if that is a copy of their own.
func (p *Pass) adopt(id string, request browsers.Creation) {
	if client := p.call.Caller.Principal.ID; p.gate.rules.Current().IsRestricted(client) {
		if err := p.gate.rules.Apply(policy.AllowAlso(client, id)); err != nil {
			slog.Warn("rules not stored", "error", err)
		}
	}
	if request.SourceProfile != "" {
		p.gate.bus.Publish(events.Notice{Message: lang.NewMessage("%s copied your own browser profile %q into the new browser %q. To forbid this, set agentsMayCopyProfiles to false in Cubby's settings.", p.call.Caller.Name, request.SourceProfile, request.Name)})
	}
}
