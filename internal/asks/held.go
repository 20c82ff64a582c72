package asks

import (
	"context"
	"slices"
	"time"

	"cubby/bridge"
	"cubby/internal/activity"
	"cubby/internal/events"
	"cubby/internal/fault"
	"cubby/internal/lang"
	"cubby/internal/policy"
)

// ApprovalLifetime is how long an approval waits for its call to be repeated.
const ApprovalLifetime = 10 * time.Minute

// headStart lets the latest repeat of a call take the approval, since its client may no longer listen to the earlier ones.
const headStart = 200 * time.Millisecond

// Held is a call that does nothing until the person has approved it.
type Held struct {
	// Deed says what the call would do, in Cubby's own words.
	Deed lang.Message
	// BrowserName is the name that the call has given, which no browser may have yet.
	BrowserName string
	// Call is what the rules have to go on allowing.
	Call policy.Request
	// Modes are those of its browsers, by ID. Any change of them withdraws the request.
	Modes map[string]policy.Modes
	// Session is that of the call that was held first.
	Session string
	// Entry names the call in the activity record.
	Entry activity.Entry
	// Card is set where the Deed does not say all that the person has to see.
	Card *Card
	// Approval goes to the extension with an approved action.
	Approval *bridge.Approval
	// SoFar has the results of a batch's steps that have run.
	SoFar bridge.Reply
}

// ErrSpent is for a call whose twin has used the approval, and has ended.
var ErrSpent = fault.New(fault.Busy, "The user's approval went to another call with the same arguments, so this one did nothing. Look at what that call did before you ask again.")

// AwaitApproval waits for the answer to a held call, for at most wait. Only one caller gets an approval, and has to call done after acting.
// Until then the request keeps its key, so that a repeat of the call does not ask the person a second time.
func (b *Board) AwaitApproval(ctx context.Context, ticket *Ticket, wait time.Duration) (done func(), err error) {
	own := ticket.arrivals.Add(1)
	defer ticket.departures.Add(1)
	select {
	case <-ticket.Done:
	case <-ctx.Done():
	case <-time.After(wait):
	}
	if ticket.arrivals.Load() != own {
		time.Sleep(headStart)
	}
	if ctx.Err() != nil {
		return nil, context.Cause(ctx) // an answer is kept for the next call
	}
	spent, isMine, err := b.spend(ticket)
	switch {
	case err != nil:
		return nil, err
	case isMine:
		return func() {
			b.mu.Lock()
			defer b.mu.Unlock()
			b.remove(ticket)
			close(spent)
		}, nil
	}
	select {
	case <-spent:
		return nil, ErrSpent
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

// spend gives an approval to the first call that comes for it. spent is closed once that call has acted.
func (b *Board) spend(ticket *Ticket) (spent chan struct{}, isMine bool, err error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	switch {
	case ticket.spent != nil:
		return ticket.spent, false, nil
	case ticket.cause != nil:
		return nil, false, ticket.cause
	case ticket.isOpen():
		return nil, false, fault.New(fault.NeedsApproval, "The user has to approve this call, and has not answered yet, so nothing was done. Tell them to look under Needs you in Cubby's menu or window, and make the same call again.")
	case ticket.answer.Answer == "done":
		ticket.expiry.Stop()
		ticket.spent = make(chan struct{})
		return ticket.spent, true, nil
	}
	b.remove(ticket)
	if comment := ticket.answer.Comment; comment != "" {
		return nil, false, fault.New(fault.Declined, "The user has refused this call, so nothing was done. Do not repeat it. Their comment: %s", comment)
	}
	return nil, false, fault.New(fault.Declined, "The user has refused this call, so nothing was done. Do not repeat it.")
}

// recordRefusal is for a refusal that no call is waiting for, and so none would record.
func (b *Board) recordRefusal(held *Held) {
	entry := held.Entry
	entry.Time, entry.Outcome = time.Now(), string(fault.Declined)
	b.bus.Publish(events.CallEnded{Entry: entry, Browsers: entry.BrowserIDs})
}

func (b *Board) remove(ticket *Ticket) {
	ticket.expiry.Stop()
	b.tickets = slices.DeleteFunc(b.tickets, func(other *Ticket) bool { return other == ticket })
}
