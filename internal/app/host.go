package app

import (
	"encoding/json"
	"slices"
	"sync"
	"time"

	"cubby/bridge"
	"cubby/internal/allowlist"
	"cubby/internal/asks"
	"cubby/internal/browsers"
	"cubby/internal/events"
	"cubby/internal/fault"
	"cubby/internal/lang"
	"cubby/internal/policy"
)

// host answers the extensions, and keeps each informed of its browser's name and rules.
// The handshake has proved the ID that it is given, and an extension can ask only about that browser.
type host struct {
	rules    *policy.Store
	asks     *asks.Board
	checker  allowlist.Checker
	bus      *events.Bus
	hub      *bridge.Hub
	registry *browsers.Registry
	showAsk  func(id int64)

	// sending keeps an older state from being sent after a newer one.
	sending sync.Mutex
}

func (h *host) serve(hub *bridge.Hub, registry *browsers.Registry) {
	h.hub, h.registry = hub, registry
	h.bus.Subscribe(func(event events.Event) {
		switch e := event.(type) {
		case events.RulesChanged:
			rules := h.rules.Current()
			for _, conn := range hub.All() {
				h.sendState(conn, map[string]any{"terms": bridge.Terms{Sites: append([]string{}, rules.Sites[conn.Instance]...), Revision: rules.Revision}})
			}
		case events.SettingsChanged, events.AsksChanged:
			for _, conn := range hub.All() {
				h.sendState(conn, map[string]any{})
			}
		case events.BrowserChanged:
			if conn := hub.Get(e.ID); conn == nil {
				return
			} else if instance, err := registry.Supervisor(e.ID).Instance(); err == nil {
				h.sendState(conn, map[string]any{"name": instance.Name})
			}
		}
	})
}

func (h *host) sendState(conn *bridge.Conn, state map[string]any) {
	h.sending.Lock()
	defer h.sending.Unlock()
	rules := h.rules.Current()
	modes := rules.Modes[conn.Instance]
	state["language"], state["paused"], state["readOnly"] = lang.Current(), rules.IsPaused(conn.Instance), modes.Loosest() == policy.ReadOnly
	state["mode"], state["siteModes"] = modes.Default(), modes.Sites
	state["asks"] = slices.DeleteFunc(append([]asks.Request{}, h.asks.Open()...), func(r asks.Request) bool { return r.Browser != conn.Instance })
	conn.SendState(state)
}

func (h *host) Secret(id string) (string, bool) { return h.registry.Secret(id) }

func (h *host) Changed(id string) {
	// The rules go out before the record is written, which can be slow.
	if conn := h.hub.Get(id); conn != nil {
		h.sendState(conn, map[string]any{})
	}
	h.registry.Supervisor(id).LinkChanged()
}

func (h *host) Heard(id string, event bridge.Event) {
	if event.Kind == bridge.Heartbeat {
		h.bus.Publish(events.Heartbeat{ID: id, At: time.Now()})
	} else {
		h.bus.Publish(events.Pushed{ID: id, Name: event.Kind, Data: event.Data})
	}
}

func (h *host) Asked(id, question, subject string) error {
	switch question {
	case "mayOpen":
		return h.checker.FileURL(subject)
	case "keepBehind":
		h.registry.Supervisor(id).KeepBehind()
		return nil
	case "downloaded":
		return h.checker.Own.Add(id, subject)
	case "pause", "resume": // the person, in the popup
		return h.rules.Apply(policy.Pause(id, question == "pause"))
	case "answer", "showAsk": // the same
		return h.takeClick(id, question, subject)
	}
	return fault.New(fault.Internal, "The extension is newer than Cubby. Restart Cubby.")
}

// takeClick answers or shows one of this browser's own requests.
func (h *host) takeClick(id, question, replyJSON string) error {
	var reply asks.Reply
	if err := json.Unmarshal([]byte(replyJSON), &reply); err != nil {
		return err
	}
	// The popup cannot show a held call, so it answers none.
	if request, _ := h.asks.Get(reply.ID); request.Browser != id || request.IsHeld && question == "answer" {
		return asks.Gone()
	}
	if question == "answer" {
		return h.asks.Reply(reply)
	}
	go h.showAsk(reply.ID) // it calls the extension, whose messages wait for this answer
	return nil
}
