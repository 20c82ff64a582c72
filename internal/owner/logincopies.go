package owner

import (
	"context"
	"encoding/json"
	"strings"
	"time"

	"cubby/bridge"
	"cubby/internal/browsers"
	"cubby/internal/events"
	"cubby/internal/fault"
	"cubby/internal/lang"
)

// LoginCopy is an agent's copy of a login that replaced cookies. The earlier cookies never leave their browser,
// whose extension holds them until it closes, and reports its latest such copy.
type LoginCopy struct {
	ID    string `json:"id"`
	Agent string `json:"agent"`
	// Source is the name that the other browser had.
	Source  string   `json:"source"`
	Domains []string `json:"domains"`
}

// Undo names a browser's login copy, so that a second click cannot undo the one before it.
type Undo struct {
	Name string `json:"name"`
	ID   string `json:"id"`
}

// UndoLoginCopy is for the window.
var UndoLoginCopy = operation("undo-login-copy", (*Owner).UndoLoginCopy)

// UndoLoginCopy gives a browser back the cookies that it had on the sites of a login copy.
func (o *Owner) UndoLoginCopy(ctx context.Context, undo Undo) (Outcome, error) {
	return o.on(undo.Name, func(s *browsers.Supervisor) ([]lang.Message, error) {
		link, err := s.Connect(ctx)
		if err != nil {
			return nil, err
		}
		reply, err := link.Call(ctx, bridge.Request{Method: "restoreCookies", Params: map[string]string{"id": undo.ID}, Timeout: 30 * time.Second})
		var restored struct {
			IsKnown bool
			Failed  int
		}
		if err == nil {
			err = json.Unmarshal(reply.Result, &restored)
		}
		switch {
		case err != nil:
			return nil, err
		case !restored.IsKnown:
			return nil, fault.New(fault.InvalidArgument, "This login copy has been undone already, or the browser has been closed since. Nothing was changed.")
		case restored.Failed > 0:
			return nil, fault.New(fault.Storage, "%d cookies could not be put back as they were. Close the site's tabs in %q, and try again.", restored.Failed, undo.Name)
		}
		return []lang.Message{lang.NewMessage("%q has its earlier cookies again. Reload the site's pages there.", undo.Name)}, nil
	})
}

func (o *Owner) undoableCopy(id string) LoginCopy {
	stored, _ := o.loginCopies.Load(id)
	latest, _ := stored.(LoginCopy)
	return latest
}

// hearLoginCopy tells the person of a new copy. It goes by the extension's report, which also comes if the agent's call was cut off.
func (o *Owner) hearLoginCopy(event events.Event) {
	pushed, _ := event.(events.Pushed)
	var report struct {
		Latest LoginCopy
		IsNew  bool
	}
	if pushed.Name != "loginCopy" || json.Unmarshal(pushed.Data, &report) != nil {
		return
	}
	latest := report.Latest
	if latest.ID != o.undoableCopy(pushed.ID).ID {
		o.loginCopies.Store(pushed.ID, latest)
		o.c.Bus.Publish(events.BrowserChanged{ID: pushed.ID})
	}
	if !report.IsNew {
		return
	}
	if target, err := o.c.Registry.Supervisor(pushed.ID).Instance(); err == nil {
		o.c.Bus.Publish(events.Notice{Message: lang.NewMessage(
			"%s replaced the login of %s in %q with that of %q. Until that browser closes, you can undo this in Cubby's menu or window.",
			latest.Agent, strings.Join(latest.Domains, ", "), target.Name, latest.Source)})
	}
}
