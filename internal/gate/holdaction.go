package gate

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"

	"cubby/bridge"
	"cubby/internal/accounts"
	"cubby/internal/asks"
	"cubby/internal/fault"
	"cubby/internal/lang"
	"cubby/internal/policy"
	"cubby/internal/tasks"
)

// sendOrHold sends a command. Where the extension stops it for the person, this asks them, and sends it again with their approval.
// The tab is free in between. A repeat of a held call joins its request, and sends nothing by itself.
func (p *Pass) sendOrHold(ctx context.Context, command Command, timeout time.Duration) (bridge.Reply, error) {
	supervisor, err := p.supervisor(command.Browser)
	if err != nil || command.Tab != nil || p.call.Effect != policy.Acts {
		return p.send(ctx, command, timeout)
	}
	asksAnywhere := mayAsk(p.gate.rules.Current().Modes[supervisor.ID()])
	if !asksAnywhere && command.Method != "batch" {
		return p.send(ctx, command, timeout)
	}
	params, err := json.Marshal(command.Params)
	if err != nil {
		return bridge.Reply{}, err
	}
	h := heldCommand{
		Pass: p, command: command, timeout: timeout, browser: supervisor.ID(), key: p.keyOf(supervisor.ID(), command.Method, string(params)),
		checksum: p.checksumOf(params), midwayPath: supervisor.Store.MidwayPath(supervisor.ID()),
	}
	if !asksAnywhere {
		if err := h.refuseSecondStart(); err != nil {
			return bridge.Reply{}, err
		}
		return p.send(ctx, command, timeout)
	}
	deadline := time.Now().Add(p.gate.HoldTime)
	ticket, reply, err := h.begin(ctx)
	for ticket != nil {
		held := ticket.Held
		done, refusal := p.awaitApproval(ctx, ticket, time.Until(deadline))
		if errors.Is(refusal, asks.ErrSpent) {
			return bridge.Reply{}, refusal
		} else if refusal != nil {
			return held.SoFar, withStepsDone(refusal, held.Approval.From)
		}
		ticket, reply, err = h.resume(ctx, held, done)
	}
	return reply, err
}

// heldCommand is a command that the mode ask may hold.
type heldCommand struct {
	*Pass
	command Command
	timeout time.Duration
	browser string
	key     string
	// checksum names the command in the file midwayPath.
	checksum, midwayPath string
}

// begin gives the command's request if it is held, and else its reply.
func (h heldCommand) begin(ctx context.Context) (*asks.Ticket, bridge.Reply, error) {
	if ticket := h.gate.asks.Find(h.key); ticket != nil {
		return ticket, bridge.Reply{}, nil
	}
	// A twin waits, or both would run a batch's first steps.
	leave, err := h.gate.takeTurn(ctx, h.key)
	if err != nil {
		return nil, bridge.Reply{}, err
	}
	defer leave()
	if ticket := h.gate.asks.Find(h.key); ticket != nil {
		return ticket, bridge.Reply{}, nil
	}
	if err := h.refuseSecondStart(); err != nil {
		return nil, bridge.Reply{}, err
	}
	h.withdrawEarlier()
	reply, err := h.send(ctx, h.command, h.timeout)
	return h.postIfHeld(reply, err)
}

// resume sends an approved command. A batch can be held again, on another site.
func (h heldCommand) resume(ctx context.Context, held *asks.Held, done func()) (*asks.Ticket, bridge.Reply, error) {
	leave, err := h.gate.takeTurn(ctx, h.key)
	if err != nil {
		done()
		return nil, bridge.Reply{}, err
	}
	defer leave()
	h.command.approval, h.firstStep = held.Approval, held.Approval.From
	reply, err := h.send(ctx, h.command, h.timeout)
	copy(reply.Attachments, held.SoFar.Attachments)
	done()
	if err == nil && h.firstStep > 0 {
		_ = h.noteMidway(0) // a note that stays only refuses the same batch for a day
	} else if !fault.Is(err, fault.NeedsApproval) {
		err = withStepsDone(err, h.firstStep)
	}
	return h.postIfHeld(reply, err)
}

// takeTurn waits until no other call with this key is being sent.
func (g *Gate) takeTurn(ctx context.Context, key string) (leave func(), err error) {
	for own := make(chan struct{}); ; {
		other, isTaken := g.turns.LoadOrStore(key, own)
		if !isTaken {
			return func() {
				g.turns.Delete(key)
				close(own)
			}, nil
		}
		select {
		case <-other.(chan struct{}):
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
	}
}

// withdrawEarlier takes away the held calls of a caller that goes on to another action, unless that is in another tab.
func (h heldCommand) withdrawEarlier() {
	tab, namesTab := h.call.Arguments["tabId"].(int64)
	if h.call.Action == "open" {
		return
	}
	h.gate.asks.Withdraw(func(r asks.Request) bool {
		return r.Held != nil && r.Held.Session == h.call.Caller.Session && r.Browser == h.browser && (!namesTab || tab == r.TabID)
	}, fault.New(fault.Cancelled, "You have gone on to another action in this tab, so this call no longer waits for the user, and was not done."))
}

func (h heldCommand) postIfHeld(reply bridge.Reply, failure error) (*asks.Ticket, bridge.Reply, error) {
	last := len(reply.Steps) - 1
	if !fault.Is(failure, fault.NeedsApproval) || last < 0 || reply.Steps[last].Held == nil {
		return nil, reply, failure
	}
	seen := reply.Steps[last].Held
	var soFar struct{ Results json.RawMessage }
	_ = json.Unmarshal(reply.Result, &soFar) // only a batch has any
	// The steps that have run are recorded now, since another call may be the one that goes on.
	h.steps = h.steps[:last]
	h.publishSteps(h.entry(nil))
	h.steps = nil

	held := h.newHeld(h.command.Browser, lang.NewMessage("Act in %q.", h.command.Browser))
	held.Card, held.Entry = h.cardOf(seen), withStep(held.Entry, reply.Steps[last])
	if sites := held.Card.Sites; len(sites) > 0 {
		held.Deed = lang.NewMessage("Act on %s in %q.", strings.Join(sites, ", "), h.command.Browser)
	}
	held.Approval = &bridge.Approval{Step: seen.Step, From: seen.From, Print: seen.Print, Hosts: seen.Hosts, Results: soFar.Results, Attachments: len(reply.Attachments)}
	if seen.From > 0 {
		held.SoFar = bridge.Reply{Result: reply.Result, Attachments: reply.Attachments}
		if err := h.noteMidway(seen.From); err != nil {
			return nil, held.SoFar, withStepsDone(err, seen.From)
		}
	}
	ticket, err := h.postHeld(h.key, asks.Request{Browser: h.browser, TabID: seen.TabID, Held: held})
	return ticket, held.SoFar, withStepsDone(err, seen.From)
}

func (h heldCommand) cardOf(seen *bridge.Held) *asks.Card {
	card := &asks.Card{StepsDone: seen.From, ShownStep: seen.Step, Page: &seen.Page}
	if !slices.Contains(seen.Hosts, "") && !slices.Contains(seen.Hosts, "*") {
		card.Sites = seen.Hosts
	}
	card.Account = strings.Join(h.gate.accountsOn(h.browser, card.Sites), ", ")
	calls := h.call.Steps
	if len(calls) == 0 {
		calls = []Call{h.call}
	}
	for i, call := range calls {
		step := tasks.Step{Tool: call.Tool}
		// The words are made for arguments as a client sends them.
		arguments, _ := json.Marshal(call.Arguments)
		_ = json.Unmarshal(arguments, &step.Arguments)
		// The field itself outranks the words of a selector, with which an agent could hide any value.
		if isSecret, wasSeen := seen.Secrets[i]; isSecret || !wasSeen {
			step = step.ForPerson(isSecret)
		}
		card.Steps = append(card.Steps, step.Describe())
	}
	return card
}

// accountsOn gives the accounts that a browser's checks have last found on some hosts.
func (g *Gate) accountsOn(id string, hosts []string) (found []string) {
	checks, _ := g.registry.Supervisor(id).Checks() // without them, no account is known
	for _, host := range hosts {
		for _, check := range checks.Covering(accounts.SiteOf("http://" + host)) {
			if account := check.Account(); account != "" && !slices.Contains(found, account) {
				found = append(found, account)
			}
		}
	}
	return found
}

// withStepsDone corrects a "nothing was done" for a batch that was held in its middle.
func withStepsDone(err error, count int) error {
	switch {
	case err == nil || count == 0:
		return err
	case fault.Is(err, fault.NeedsApproval):
		return fault.New(fault.NeedsApproval, "The steps before step %d have run, and that one waits for the user's approval. Tell them to look under Needs you in Cubby's window, and make the same call again: it goes on from that step.", count+1)
	}
	return fault.New(fault.From(err).Code, "The steps before step %d have run, so do not send them again. For the rest: %v", count+1, fault.From(err))
}
