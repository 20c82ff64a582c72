package gate

import (
	"context"
	"fmt"
	"time"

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
	caller := p.call.Caller
	// The session is no part of the key, since some clients start a new one for each call.
	key := fmt.Sprintf("%#v", []any{caller.Principal, caller.Name, p.call.Tool, subject})
	p.gate.mu.Lock()
	held := &asks.Held{Deed: deed, BrowserName: browser, Call: p.request}
	p.gate.mu.Unlock()
	ticket, isNew, err := p.gate.asks.Post(key, asks.Request{Agent: p.agentTitle(), Principal: caller.Principal, Held: held})
	if err != nil {
		return nil, err
	}
	if isNew {
		p.gate.withdrawRefused() // the rules may have changed since the decision
		p.gate.bus.Publish(events.Notice{Message: lang.NewMessage("%s asks for your approval: %v", ticket.Agent, deed), Ask: ticket.ID})
	}
	return p.gate.asks.AwaitApproval(ctx, ticket, p.gate.HoldTime)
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
}
