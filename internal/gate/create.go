package gate

import (
	"context"
	"errors"
	"log/slog"
	"strings"

	"cubby/chrome"
	"cubby/internal/asks"
	"cubby/internal/browsers"
	"cubby/internal/fault"
	"cubby/internal/lang"
	"cubby/internal/policy"
	"cubby/internal/presence"
)

// Create makes a browser, or reopens the one of that name.
func (p *Pass) Create(ctx context.Context, request browsers.Creation) (browsers.Created, error) {
	own, err := p.target(request.Name)
	if err != nil {
		return browsers.Created{}, err
	}
	if own.supervisor != nil {
		if err := p.refuseScriptAddress(own.supervisor.ID(), request.DefaultURL); err != nil {
			return browsers.Created{}, err
		}
	}
	if request.SourceProfile != "" {
		if err := p.checkCopyRules(); err != nil {
			return browsers.Created{}, err
		}
		// Reopening copies nothing and needs no approval, but the browser may be gone by then.
		request.MayBuild = func() error {
			return fault.New(fault.Busy, "The browser was removed or renamed during the call, so nothing was done. Try again.")
		}
		if own.supervisor == nil {
			switch done, err := p.holdCopy(ctx, request); {
			case errors.Is(err, asks.ErrSpent):
				request.MayBuild = func() error { return err }
			case err != nil:
				return browsers.Created{}, err
			default:
				defer done()
				request.MayBuild = p.checkCopyRules
			}
		}
	}
	// Another browser may have taken the name since the decision.
	request.MayReopen = func(id string) error {
		return p.extend(func(again *policy.Request) { again.Browsers = []policy.Browser{{ID: id, Name: request.Name}} })
	}
	request.OnBuilt = p.adopt
	request.Agent = p.caller()
	created, err := p.gate.registry.Create(ctx, request)
	if err == nil {
		own.supervisor = p.gate.registry.Supervisor(created.Instance.ID())
	}
	return created, err
}

func (p *Pass) checkCopyRules() error {
	current, mistake := p.gate.Allowed.Settings.Load()
	if mistake != nil {
		return fault.New(fault.Forbidden, "Agents cannot copy Chrome profiles while Cubby's settings file cannot be read. Ask the user to correct it, or leave out sourceProfileName.")
	}
	if !current.AgentsMayCopyProfiles {
		return fault.New(fault.Forbidden, "The user does not let agents copy their Chrome profiles (agentsMayCopyProfiles in Cubby's settings). Leave out sourceProfileName, or ask the user to create the browser from Cubby's menu.")
	}
	return p.extend(func(again *policy.Request) { again.CopiesProfile = true })
}

// holdCopy asks the person, unless the copy would fail anyway.
func (p *Pass) holdCopy(ctx context.Context, request browsers.Creation) (done func(), err error) {
	if err := chrome.CheckName(request.Name); err != nil {
		return nil, err
	}
	profile, err := p.gate.registry.CheckSource(request.SourceProfile)
	if err != nil {
		return nil, err
	}
	name := presence.PlainText(strings.TrimSpace(request.Name))
	deed := lang.NewMessage("Copy your own %s profile %q, with its history, bookmarks and any logins, into the new browser %q.", profile.Browser, profile.Name, name)
	return p.hold(ctx, name, deed, request.Name, request.DefaultURL, profile.Browser, profile.Folder)
}

// adopt lets the agent use the browser that it has just built.
func (p *Pass) adopt(id string) {
	if agent := p.call.Caller.Principal; p.gate.rules.Current().Restricts(agent) {
		if err := p.gate.rules.Apply(policy.AllowCreated(agent, id)); err != nil {
			slog.Warn("rules not stored", "error", err)
		}
	}
}
