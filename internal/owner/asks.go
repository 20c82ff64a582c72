package owner

import (
	"context"
	"time"

	"cubby/bridge"
	"cubby/internal/asks"
	"cubby/internal/browsers"
	"cubby/internal/fault"
)

// Ask is a request of an agent that waits for the person.
type Ask struct {
	asks.Request
	BrowserName string `json:"isolationName"`
	// IsHeld marks a call that waits for approval. Its message is Cubby's, in the person's language.
	IsHeld bool `json:"held,omitempty"`
}

// Asks lists the requests that wait for the person, the oldest first.
func (o *Owner) Asks() (open []Ask) {
	for _, request := range o.c.Asks.Open() {
		if held := request.Held; held != nil {
			request.Message = held.Deed.Local()
			open = append(open, Ask{Request: request, BrowserName: held.BrowserName, IsHeld: true})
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

// ShowAsk brings up the tab of a request, and highlights its element. One without a browser shows in the window.
func (o *Owner) ShowAsk(ctx context.Context, id int64) (None, error) {
	request, err := o.c.Asks.Get(id)
	if err != nil {
		return None{}, err
	}
	if request.Browser == "" {
		return o.OpenWindow(ctx, None{})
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
