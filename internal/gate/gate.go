// Package gate is the agents' only way to the browsers. It has each call decided by the policy,
// ends it when the person stops allowing it, and publishes its outcome.
package gate

import (
	"cmp"
	"context"
	"sync"
	"sync/atomic"
	"time"

	"cubby/internal/allowlist"
	"cubby/internal/asks"
	"cubby/internal/browsers"
	"cubby/internal/events"
	"cubby/internal/fault"
	"cubby/internal/policy"
	"cubby/internal/presence"
	"cubby/internal/trace"
)

// MaxCalls is how many calls can be in flight, over all agents.
const MaxCalls = 256

// Config is what a gate works with.
type Config struct {
	Registry *browsers.Registry
	Rules    *policy.Store
	Bus      *events.Bus
	Asks     *asks.Board
	Allowed  allowlist.Checker
	Agents   *presence.List
	Trace    *trace.Log
	// Address gives the base URL of the listener.
	Address func() string
}

// Gate admits calls.
type Gate struct {
	// The registry is not exported, so that a tool reaches a browser through a Pass alone.
	registry *browsers.Registry
	rules    *policy.Store
	bus      *events.Bus
	asks     *asks.Board

	Allowed allowlist.Checker
	Agents  *presence.List
	Trace   *trace.Log
	Address func() string
	// HoldTime is how long a held call waits for the person before it replies.
	HoldTime time.Duration

	admitted atomic.Int64
	// midway is held while a file of midwayBatches is changed.
	midway sync.Mutex
	// turns has a channel for the key of each call that may be held and is being sent.
	turns sync.Map

	mu     sync.Mutex
	passes map[*Pass]bool
	// modes are those of the last change of the rules.
	modes map[string]policy.Modes
}

// New returns a gate that follows the rules and the credentials.
func New(c Config) *Gate {
	g := &Gate{
		registry: c.Registry, rules: c.Rules, bus: c.Bus, asks: c.Asks, passes: map[*Pass]bool{}, modes: c.Rules.Current().Modes,
		Allowed: c.Allowed, Agents: c.Agents, Trace: c.Trace, Address: c.Address, HoldTime: holdTime,
	}
	c.Bus.Subscribe(func(event events.Event) {
		switch e := event.(type) {
		case events.BrowserChanged:
			g.withdrawAsksOf(e.ID)
		case events.RulesChanged, events.AgentDisconnected:
			g.interrupt((*Pass).reconsider)
			g.withdrawRefused()
			g.followModes()
		case events.TokenChanged:
			// A call of an MCP session does not end with its HTTP request.
			g.interrupt(func(*Pass) error { return context.Canceled })
		}
	})
	return g
}

func (g *Gate) interrupt(causeFor func(*Pass) error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for pass := range g.passes {
		if cause := causeFor(pass); cause != nil {
			pass.cancel(cause)
		}
	}
}

// Call is what a tool declares of one of its uses.
type Call struct {
	Caller presence.Caller
	Tool   string
	Effect policy.Effect
	// Browsers are the names of those that it touches.
	Browsers []string
	// Creates and URLs are those of policy.Request.
	Creates bool
	URLs    []string
	// Action is the tool's argument of that name, which is one of a few fixed words.
	Action string
	// Actions and PossibleActions are those of policy.Request.
	Actions, PossibleActions []policy.Action
	// Arguments are shown to the person if the call is held.
	Arguments map[string]any
	// Steps are those of a batch. Only their Tool, Action and Arguments count.
	Steps []Call
	Trace trace.Call
}

// Admit decides a call. It returns a pass, which has to be ended, and a context that ends if the rules turn against it.
func (g *Gate) Admit(ctx context.Context, call Call) (context.Context, *Pass, error) {
	pass := g.newPass(call)
	pass.life, pass.cancel = context.WithCancelCause(ctx)
	if err := g.enter(pass); err != nil {
		return nil, nil, pass.End(err)
	}
	call.Trace.Mark("allowed")
	pass.announce()
	return pass.life, pass, nil
}

// newPass ties each name to its browser, so that a rename cannot lead the call to another account.
func (g *Gate) newPass(call Call) *Pass {
	pass := &Pass{gate: g, call: call, request: policy.Request{
		Principal: call.Caller.Principal, Effect: call.Effect, Creates: call.Creates, URLs: call.URLs,
		Actions: call.Actions, PossibleActions: call.PossibleActions,
	}}
	for _, name := range call.Browsers {
		own, browser := target{name: name}, policy.Browser{Name: name}
		if own.supervisor, own.missing = g.registry.Find(name); own.missing == nil {
			browser.ID = own.supervisor.ID()
		}
		pass.targets, pass.request.Browsers = append(pass.targets, own), append(pass.request.Browsers, browser)
	}
	return pass
}

// enter decides under the lock, so that a change of the rules either refuses the pass or finds it listed.
func (g *Gate) enter(pass *Pass) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	pass.rules = g.rules.Current()
	if err := cmp.Or(policy.Decide(pass.rules, pass.request), g.refuseOwnAddress(pass.request.URLs)); err != nil {
		return err
	}
	if len(g.passes) >= MaxCalls {
		return fault.New(fault.Busy, "%d calls are already in flight, so this one was not started. Wait for some to end.", MaxCalls)
	}
	g.passes[pass] = true
	return nil
}

// reconsider runs under the gate's lock.
func (p *Pass) reconsider() error {
	earlier := p.rules
	p.rules = p.gate.rules.Current()
	return policy.Reconsider(earlier, p.rules, p.request)
}

// extend adds what a call has turned out to touch, and decides it again.
func (p *Pass) extend(change func(*policy.Request)) error {
	p.gate.mu.Lock()
	defer p.gate.mu.Unlock()
	change(&p.request)
	return policy.Decide(p.gate.rules.Current(), p.request)
}

// Reject records a call whose arguments were wrong.
func (g *Gate) Reject(call Call, mistake error) { g.newPass(call).publish(mistake) }

// End gives the pass back with the call's failure, if any, and returns the failure that the agent is to get.
func (p *Pass) End(failure error) error {
	if fault.Is(failure, fault.Cancelled) && p.life.Err() != nil && !fault.Is(context.Cause(p.life), fault.Cancelled) {
		failure = context.Cause(p.life)
	}
	p.cancel(nil)
	p.gate.mu.Lock()
	delete(p.gate.passes, p)
	p.gate.mu.Unlock()
	p.publish(failure)
	return failure
}
