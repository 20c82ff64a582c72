package owner

import (
	"context"
	"time"

	"cubby/bridge"
	"cubby/internal/asks"
	"cubby/internal/auth"
	"cubby/internal/browsers"
	"cubby/internal/events"
	"cubby/internal/fault"
)

// Ask is a request of an agent that waits for the person.
type Ask struct {
	asks.Request
	BrowserName string `json:"isolationName"`
	// Tool is that of a held call.
	Tool string `json:"tool,omitempty"`
	// Card is set for a held call that only the window can show.
	Card *Card `json:"card,omitempty"`
}

// Card has its steps in the person's language.
type Card struct {
	*asks.Card
	Steps []string `json:"steps"`
}

// Asks lists the requests that wait for the person, the oldest first.
func (o *Owner) Asks() (open []Ask) {
	for _, request := range o.c.Asks.Open() {
		if held := request.Held; held != nil {
			request.Message = held.Deed.Local()
			ask := Ask{Request: request, BrowserName: held.BrowserName, Tool: held.Entry.Tool}
			if held.Card != nil {
				ask.Card = &Card{Card: held.Card}
				for _, step := range held.Card.Steps {
					ask.Card.Steps = append(ask.Card.Steps, step.Local())
				}
			}
			open = append(open, ask)
		} else if instance, err := o.c.Registry.Supervisor(request.Browser).Instance(); err == nil {
			open = append(open, Ask{Request: request, BrowserName: instance.Name})
		}
	}
	return open
}

// Answer gives the person's answer to the agent that waits for it. It has no route, so that no command answers for them.
func (o *Owner) Answer(_ context.Context, reply asks.Reply) (None, error) {
	return None{}, o.c.Asks.Reply(reply)
}

// Grants lists the agents that the person has allowed on a site for an hour.
func (o *Owner) Grants() []asks.Grant { return o.c.Asks.Grants() }

// EndGrant has that agent ask again.
func (o *Owner) EndGrant(_ context.Context, id int64) (None, error) {
	o.c.Asks.EndGrants(func(grant asks.Grant) bool { return grant.ID == id })
	return None{}, nil
}

func (o *Owner) openWindowAtAsks(ctx context.Context) error {
	if _, err := o.OpenWindow(ctx, None{}); err != nil {
		return err
	}
	o.window.wantsAsks.Store(true)
	o.c.Bus.Publish(events.AsksChanged{}) // an open window then asks for its view
	return nil
}

// WindowWantsAsks tells Cubby's own window, once, to show the requests.
func (o *Owner) WindowWantsAsks(session auth.Session) bool {
	return session.IsApp && o.window.wantsAsks.Swap(false)
}

// ShowAsk brings up the tab of a request, and highlights its element. A held call shows in the window.
func (o *Owner) ShowAsk(ctx context.Context, id int64) (None, error) {
	request, err := o.c.Asks.Get(id)
	if err != nil {
		return None{}, err
	}
	if request.IsHeld {
		return None{}, o.openWindowAtAsks(ctx)
	}
	supervisor := o.c.Registry.Supervisor(request.Browser)
	link, err := supervisor.Connect(ctx)
	if err != nil {
		return None{}, err
	}
	_, err = link.Call(ctx, bridge.Request{
		Method: "showAsk", Params: map[string]any{"tabId": request.TabID, "selector": request.Selector}, Timeout: 10 * time.Second,
	})
	if fault.Is(err, "tab_not_found") {
		_, _ = supervisor.Open(ctx, browsers.Opening{}) // the message is what matters
		return None{}, fault.New(fault.InvalidArgument, "The tab of this request has been closed. Choose Done if you have done what was asked, or else Decline.")
	}
	return None{}, err
}
