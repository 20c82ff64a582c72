package gate

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"cubby/internal/activity"
	"cubby/internal/asks"
	"cubby/internal/clientconfig"
	"cubby/internal/events"
	"cubby/internal/fault"
	"cubby/internal/lang"
	"cubby/internal/policy"
)

// holdTime leaves an approved call time for its work, since the strictest clients give up after a minute.
const holdTime = 30 * time.Second

// hold asks the person to approve what the call is about to do, and waits for their answer.
// Calls of one agent with the same tool and subject wait for the same request, and one of them gets its approval.
// That call has to use done once it has acted. The others then get asks.ErrSpent.
func (p *Pass) hold(ctx context.Context, browser string, deed lang.Message, subject ...string) (done func(), err error) {
	return p.awaitHeld(ctx, p.keyOf(subject...), p.newHeld(browser, deed))
}

// keyOf leaves out the session, since some clients start a new one for each call.
func (p *Pass) keyOf(subject ...string) string {
	return fmt.Sprintf("%#v", []any{p.call.Caller.Principal, p.call.Caller.Name, p.call.Tool, subject})
}

func (p *Pass) newHeld(browser string, deed lang.Message) *asks.Held {
	p.gate.mu.Lock()
	defer p.gate.mu.Unlock()
	held := &asks.Held{Deed: deed, BrowserName: browser, Call: p.request, Modes: map[string]policy.Modes{}, Session: p.call.Caller.Session, Entry: p.entry(nil)}
	for _, own := range p.request.Browsers {
		held.Modes[own.ID] = p.rules.Modes[own.ID]
	}
	return held
}

func (p *Pass) awaitHeld(ctx context.Context, key string, held *asks.Held) (done func(), err error) {
	ticket, err := p.postHeld(key, asks.Request{Held: held})
	if err != nil {
		return nil, err
	}
	return p.awaitApproval(ctx, ticket, p.gate.HoldTime)
}

func (p *Pass) awaitApproval(ctx context.Context, ticket *asks.Ticket, wait time.Duration) (done func(), err error) {
	p.held = ticket.Held
	done, err = p.gate.asks.AwaitApproval(ctx, ticket, wait)
	p.isApproved = err == nil
	return done, err
}

// withApproval adds to a line of the activity record what the person was asked, and whether they have allowed it.
func (p *Pass) withApproval(entry activity.Entry) activity.Entry {
	if p.held != nil && entry.Step == 0 {
		asked := p.held.Entry
		entry.Site, entry.Control = cmp.Or(entry.Site, asked.Site), cmp.Or(entry.Control, asked.Control)
		entry.Instance, entry.BrowserIDs = asked.Instance, asked.BrowserIDs
	}
	maySubmit := slices.Contains(slices.Concat(p.call.Actions, p.call.PossibleActions), policy.Submit)
	if maySubmit && slices.Contains(p.granted, entry.Site) {
		entry.Approval = activity.ApprovedForAnHour
	} else if p.isApproved || maySubmit && p.call.Caller.IsApproved {
		entry.Approval = activity.ApprovedOnce
	}
	return entry
}

func (p *Pass) postHeld(key string, request asks.Request) (*asks.Ticket, error) {
	request.Agent, request.Principal = p.agentTitle(), p.call.Caller.Principal
	ticket, isNew, err := p.gate.asks.Post(key, request)
	if isNew {
		p.gate.withdrawRefused() // the rules may have changed since the decision
		p.gate.bus.Publish(events.Notice{Message: lang.NewMessage("%s asks for your approval: %v", ticket.Agent, request.Held.Deed), Ask: ticket.ID})
	}
	return ticket, err
}

// agentTitle names a client as Cubby knows it where its key proves that, and else as it calls itself.
func (p *Pass) agentTitle() string {
	caller := p.call.Caller
	if client, err := clientconfig.Find(caller.Principal.ID); err == nil && !caller.Principal.IsBare {
		return client.Title
	}
	return caller.Name
}

// withdrawRefused takes away the requests of disconnected agents, and the held calls that the rules no longer allow.
// An approval that has not been used goes too, so that lifting the rule releases nothing.
func (g *Gate) withdrawRefused() {
	rules := g.rules.Current()
	g.asks.Withdraw(func(r asks.Request) bool {
		return r.Principal.Disconnected() != nil || r.Held != nil && policy.Decide(rules, r.Held.Call) != nil
	}, fault.New(fault.Forbidden, "The user's rules no longer allow this call, so nothing was done."))
	g.asks.Withdraw(func(r asks.Request) bool {
		return r.Held != nil && !maps.EqualFunc(r.Held.Modes, modesOf(rules, r.Held.Modes), sameModes)
	}, fault.New(fault.Forbidden, "The user has changed this browser's mode while the call waited, so nothing was done."))
}

// modesOf gives the present modes of the same browsers.
func modesOf(rules policy.Rules, browsers map[string]policy.Modes) map[string]policy.Modes {
	now := map[string]policy.Modes{}
	for id := range browsers {
		now[id] = rules.Modes[id]
	}
	return now
}
