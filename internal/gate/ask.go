package gate

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"cubby/internal/asks"
	"cubby/internal/browsers"
	"cubby/internal/events"
	"cubby/internal/fault"
	"cubby/internal/lang"
)

const (
	// lookTime is one stretch of watching a condition.
	lookTime = 10 * time.Second
	// lookPause follows a look that failed.
	lookPause = 500 * time.Millisecond
)

// Question is a call of control_ask. Calls of one agent with equal questions wait for the same request.
type Question struct {
	Message  string `json:"-"`
	TabID    int64  `json:"tabId,omitempty"`
	Selector string `json:"selector,omitempty"`
	Until    string `json:"until,omitempty"`
	Value    string `json:"value,omitempty"`
}

// Ask shows the person a request, and waits for its answer for at most wait.
func (p *Pass) Ask(ctx context.Context, browser string, question Question, wait time.Duration) (asks.Answer, error) {
	waiting, stop := context.WithTimeout(ctx, wait)
	defer stop()
	supervisor, err := p.supervisor(browser)
	if err != nil {
		return asks.Answer{}, err
	}
	// The session is no part of the key, since some clients start a new one for each call.
	key := fmt.Sprintf("%#v", []any{p.call.Caller.Principal, p.call.Caller.Name, supervisor.ID(), question})
	ticket := p.gate.asks.Find(key)
	if ticket == nil {
		seen, err := p.look(ctx, browser, question, 0)
		if err != nil || seen.IsMet {
			return asks.Met, err
		}
		if ticket, err = p.post(key, supervisor, question, seen.TabID); err != nil {
			return asks.Answer{}, err
		}
	}
	go func() {
		select {
		case <-ticket.Done:
			stop()
		case <-waiting.Done():
		}
	}()
	question.TabID, question.Selector = ticket.TabID, ""
	for waiting.Err() == nil {
		p.watch(waiting, browser, question, ticket)
	}
	if ctx.Err() != nil {
		return asks.Answer{}, context.Cause(ctx) // the answer is kept for the next call
	}
	answer, err := p.gate.asks.Collect(ticket)
	if answer.Answer != "done" {
		p.answer = answer.Answer
	}
	return answer, err
}

func (p *Pass) post(key string, supervisor *browsers.Supervisor, question Question, tabID int64) (*asks.Ticket, error) {
	instance, err := supervisor.Instance()
	if err != nil {
		return nil, err
	}
	ticket, isNew, err := p.gate.asks.Post(key, asks.Request{
		Browser: instance.ID(), TabID: tabID, Selector: question.Selector, Agent: p.call.Caller.Name, Message: question.Message,
		Principal: p.call.Caller.Principal,
	})
	if isNew {
		p.gate.bus.Publish(events.Notice{Message: lang.NewMessage("%s needs you in %s: “%s”", ticket.Agent, instance.Name, ticket.Message), Ask: ticket.ID})
	}
	return ticket, err
}

// watch waits for one stretch, and ends the request if its condition comes true or can no longer do so.
func (p *Pass) watch(ctx context.Context, browser string, question Question, ticket *asks.Ticket) {
	pause := lookTime
	if question.Until != "" {
		seen, err := p.look(ctx, browser, question, lookTime)
		if seen.IsMet {
			p.gate.asks.Meet(ticket)
		} else if fault.Is(err, "tab_not_found") {
			p.gate.asks.Withdraw(func(r asks.Request) bool { return r.ID == ticket.ID }, err)
		}
		// Any other failure is the person's doing and passes, as with a dialog or a sign-in on another site.
		pause = lookPause
	}
	select {
	case <-ctx.Done():
	case <-time.After(pause):
	}
}

type sighting struct {
	TabID int64 `json:"tabId"`
	IsMet bool  `json:"isMet"`
}

func (p *Pass) look(ctx context.Context, browser string, question Question, wait time.Duration) (seen sighting, err error) {
	params := struct {
		Question
		TimeoutMs int64 `json:"timeoutMs"`
	}{question, wait.Milliseconds()}
	reply, err := p.Send(ctx, Command{Browser: browser, Method: "ask", Params: params, Wait: wait})
	if err == nil {
		err = json.Unmarshal(reply.Result, &seen)
	}
	return seen, err
}

// withdrawAsksOf ends the open requests of a browser that has closed, since its tabs have gone with it.
func (g *Gate) withdrawAsksOf(id string) {
	open := map[int64]bool{}
	for _, request := range g.asks.Open() {
		if request.Browser == id {
			open[request.ID] = true
		}
	}
	if len(open) == 0 {
		return
	}
	supervisor := g.registry.Supervisor(id)
	if instance, err := supervisor.Instance(); err != nil || supervisor.State(instance) == browsers.Closed {
		g.asks.Withdraw(func(r asks.Request) bool { return open[r.ID] },
			fault.New(fault.NotConnected, "The browser was closed before the user answered. Open it with local_launch, and ask again."))
	}
}
