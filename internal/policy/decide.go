// Package policy holds the person's rules for agents, and decides each call by them.
package policy

import (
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
	Browsers  []Browser
}

// Decide returns nil if the rules allow the request, and else the refusal for the agent.
func Decide(rules Rules, request Request) error {
	if request.Principal.Kind != auth.Agent || request.Effect == 0 {
		return fault.New(fault.Forbidden, "This call is not an agent's use of a declared tool, so it was not run.")
	}
	for _, browser := range request.Browsers {
		switch {
		case rules.IsPaused(browser.ID):
			return fault.New(fault.Paused, "The user has paused %q. Only they can resume it, from Cubby's menu; tell them, and wait.", browser.Name)
		case request.Effect == Acts && rules.ReadOnly[browser.ID]:
			return fault.New(fault.Forbidden, "The user has made %q read-only, and this call could change something. Only they can lift that, from Cubby's menu. Reading still works.", browser.Name)
		}
	}
	return nil
}
