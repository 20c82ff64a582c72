// Package policy holds the person's rules for agents, and decides each call by them.
package policy

import (
	"cmp"

	"cubby/internal/auth"
	"cubby/internal/fault"
)

// Effect is the most that a call can do. The zero value is undeclared, and is never allowed.
type Effect int

// The effects, from the least to the most.
const (
	// Reads changes nothing in a browser or on disk.
	Reads Effect = iota + 1
	// Arranges starts, shows or lists things on this computer, and is safe to repeat.
	Arranges
	// Acts can change a page, and through it the world.
	Acts
)

// Browser is one that a call touches. The ID is "" where no browser has the name yet.
type Browser struct{ ID, Name string }

// Request is a call as the rules see it.
type Request struct {
	Principal auth.Principal
	Effect    Effect
	// Actions are the kinds that the call is sure to include. A call that Acts and has none counts as Submit.
	Actions []Action
	// PossibleActions are those that only the page can tell. A click is at least Navigate, and possibly Submit.
	PossibleActions []Action
	Browsers        []Browser
	// Creates says that the call makes the browser if none has the name.
	Creates bool
	// CopiesProfile says that it would make that browser from the person's own Chrome profile.
	CopiesProfile bool
	// URLs are the addresses that the call would open, or whose logins it would copy.
	URLs []string
}

// Decide returns nil if the rules allow the request, and else the refusal for the agent.
// A call that a mode holds passes here, and is held once its site and its target are known.
func Decide(rules Rules, request Request) error {
	if request.Principal.Kind != auth.Agent && request.Principal.Kind != auth.Person || request.Effect == 0 {
		return fault.New(fault.Forbidden, "This call is not an agent's use of a declared tool, so it was not run.")
	}
	if err := request.Principal.Disconnected(); err != nil {
		return err
	}
	if request.CopiesProfile && rules.Restricts(request.Principal) {
		return fault.New(fault.Forbidden, "The user keeps this agent to chosen browsers, so it may not copy their Chrome profile. Leave out sourceProfileName, or ask the user to create the browser from Cubby's menu.")
	}
	// This comes before any refusal that would show that the browser exists.
	for _, browser := range request.Browsers {
		switch {
		case rules.Admits(request.Principal, browser.ID), request.Creates && browser.ID == "":
		case request.Creates:
			return fault.New(fault.UnknownInstance, "You cannot create or open a browser of that name. Choose another name, or use one that local_instances lists.")
		case request.Principal.IsBare && rules.IsRestricted(auth.OtherAgent):
			return fault.New(fault.UnknownInstance, "None of the browsers that you may use has that name. You were started without your key, and so see no more than an unknown agent. Ask the user to connect you anew in Cubby's window or menu, and to restart you.")
		default:
			return fault.New(fault.UnknownInstance, "None of the browsers that you may use has that name. local_instances lists them, and only the user can add others.")
		}
	}
	for _, browser := range request.Browsers {
		if rules.IsPaused(browser.ID) {
			return fault.New(fault.Paused, "The user has paused %q. Only they can resume it, from Cubby's menu; tell them, and wait.", browser.Name)
		}
		for _, address := range request.URLs {
			if sites := rules.Sites[browser.ID]; !sites.CoversURL(address) {
				return fault.New(fault.Forbidden, "In %q, the user lets agents use only these sites: %s. %.100q is not on one of them, so nothing was done. Only the user can change that.", browser.Name, sites.String(), cmp.Or(HostOf(address), address))
			}
		}
		if err := decideMode(rules.Modes[browser.ID], browser.Name, request); err != nil {
			return err
		}
	}
	return nil
}

// Reconsider decides a call that was allowed under earlier rules, and may be running.
// Only the extension knows which site it has come to, so it ends if its browser has lost any.
func Reconsider(earlier, rules Rules, request Request) error {
	if err := Decide(rules, request); err != nil {
		return err
	}
	for _, browser := range request.Browsers {
		if sites := rules.Sites[browser.ID]; !sites.CoversAll(earlier.Sites[browser.ID]) {
			return fault.New(fault.Forbidden, "The user has just limited agents in %q to these sites, which has ended the call: %s.", browser.Name, sites.String())
		}
		if err := reconsiderMode(earlier.Modes[browser.ID], rules.Modes[browser.ID], browser.Name, request); err != nil {
			return err
		}
	}
	return nil
}
