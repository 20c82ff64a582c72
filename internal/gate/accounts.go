package gate

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"cubby/chrome"
	"cubby/internal/accounts"
	"cubby/internal/browsers"
	"cubby/internal/fault"
	"cubby/internal/policy"
)

// AccountTool is the tool under whose name every account check stands in the activity record.
const AccountTool = "control_account"

// sightingWait is what a check may take beyond the load of its page.
const sightingWait = 15 * time.Second

// Accounts lists what a browser's checks last found, on the sites that the caller may use.
func (p *Pass) Accounts(instance chrome.Instance) (accounts.Checks, error) {
	checks, err := accounts.Load(instance.AccountsPath())
	sites := p.gate.rules.Current().Sites[instance.ID()]
	return slices.DeleteFunc(checks, func(c accounts.Check) bool { return !sites.CoversURL(c.URL) }), err
}

// IsOpen reports whether a browser runs.
func (p *Pass) IsOpen(instance chrome.Instance) bool {
	state := p.gate.registry.Supervisor(instance.ID()).State(instance)
	return state == browsers.Connected || state == browsers.Running
}

// CheckAccounts runs the checks that hold on a site, or without a site all. A closed browser is opened for them, and closed again.
func (p *Pass) CheckAccounts(ctx context.Context, name, site string) (accounts.Checks, error) {
	supervisor, err := p.supervisor(name)
	if err != nil {
		return nil, err
	}
	instance, err := supervisor.Instance()
	if err != nil {
		return nil, err
	}
	checks, err := p.Accounts(instance)
	if site != "" {
		checks = checks.Covering(site)
	}
	if err != nil || len(checks) == 0 {
		return nil, err
	}
	loan, err := p.Borrow(ctx, name)
	if err != nil {
		return nil, err
	}
	defer loan.GiveBack()
	for i := range checks {
		if checks[i], err = p.runCheck(ctx, name, checks[i]); err != nil {
			return nil, err
		}
	}
	return checks, nil
}

// StoreCheck stores and runs an agent's new check. Where it may not, it gives the checks that hold on that site, just run.
func (p *Pass) StoreCheck(ctx context.Context, name string, check accounts.Check) (found accounts.Checks, isStored bool, err error) {
	supervisor, err := p.supervisor(name)
	if err != nil {
		return nil, false, err
	}
	loan, err := p.Borrow(ctx, name)
	if err != nil {
		return nil, false, err
	}
	defer loan.GiveBack()
	// A check for another host of the domain must not be the way to accept another account.
	if found, err = p.CheckAccounts(ctx, name, check.Site); err != nil || !found.Admit(check) {
		return found, false, err
	}
	if check, err = p.TryCheck(ctx, name, check); err != nil || check.State == accounts.Unknown {
		return accounts.Checks{check}, false, err
	}
	err = supervisor.UpdateChecks(func(checks *accounts.Checks) error {
		if found = checks.Covering(check.Site); found.Admit(check) {
			checks.Put(check)
			found, isStored = accounts.Checks{check}, true
		}
		return nil
	})
	return found, isStored, err
}

// TryCheck runs a check that is not stored yet, and refuses one that could not tell accounts apart.
func (p *Pass) TryCheck(ctx context.Context, name string, check accounts.Check) (accounts.Check, error) {
	seen, err := p.sight(ctx, name, check)
	if err != nil {
		return check, err
	}
	check = check.After(seen, time.Now())
	return check, check.Flaw()
}

// runCheck runs a stored check, and stores what it has found.
func (p *Pass) runCheck(ctx context.Context, name string, check accounts.Check) (accounts.Check, error) {
	supervisor, err := p.supervisor(name)
	if err != nil {
		return check, err
	}
	seen, err := p.sight(ctx, name, check)
	if err != nil {
		return check, err
	}
	err = supervisor.UpdateChecks(func(checks *accounts.Checks) error {
		stored := checks.Of(check.Site)
		if stored == nil || stored.URL != check.URL || stored.Selector != check.Selector {
			return fault.New(fault.AccountUnknown, "The check of %s was changed while it ran, so nothing was done there. Try again.", check.Site)
		}
		*stored = stored.After(seen, time.Now())
		check = *stored
		return nil
	})
	return check, err
}

// sight loads a check's page in a tab of its own. It takes a pass of its own too, so that it is no part of the step that needs it.
func (p *Pass) sight(ctx context.Context, name string, check accounts.Check) (seen accounts.Sighting, err error) {
	own := p
	if p.call.Tool != AccountTool {
		call := Call{Caller: p.call.Caller, Tool: AccountTool, Effect: policy.Arranges, Browsers: []string{name}, Trace: p.call.Trace}
		if ctx, own, err = p.gate.Admit(ctx, call); err != nil {
			return seen, err
		}
		defer func() { err = own.End(err) }()
		meant, _ := p.supervisor(name)
		if found, _ := own.supervisor(name); found != meant {
			return seen, fault.New(fault.UnknownInstance, "The browser has just been renamed, so nothing was done. Try again.")
		}
	}
	if err := p.gate.refuseOwnAddress([]string{check.URL}); err != nil {
		return seen, err
	}
	loan, err := own.Borrow(ctx, name)
	if err != nil {
		return seen, err
	}
	defer loan.GiveBack()
	tab, err := loan.OpenTab(ctx)
	if err != nil {
		return seen, err
	}
	defer tab.Close()
	reply, err := own.Send(ctx, Command{Browser: name, Method: "account", Tab: tab, Wait: sightingWait, Params: map[string]any{
		"url": check.URL, "selector": check.Selector, "expected": check.Expected, "domain": accounts.DomainOf(check.Site),
	}})
	switch {
	case err == nil:
		err = json.Unmarshal(reply.Result, &seen)
	case slices.Contains([]fault.Code{fault.Timeout, "page_not_accessible", "dialog_open", "tab_not_found"}, fault.From(err).Code):
		return accounts.Sighting{Failed: true}, nil
	}
	return seen, err
}
