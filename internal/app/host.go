package app

import (
	"sync"
	"time"

	"cubby/bridge"
	"cubby/internal/allowed"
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
	checker  allowed.Checker
	bus      *events.Bus
	hub      *bridge.Hub
	registry *browsers.Registry

	// sending keeps an older state from being sent after a newer one.
	sending sync.Mutex
}

func (h *host) serve(hub *bridge.Hub, registry *browsers.Registry) {
	h.hub, h.registry = hub, registry
	h.bus.Subscribe(func(event events.Event) {
		switch e := event.(type) {
		case events.RulesChanged, events.SettingsChanged:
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
	state["language"], state["paused"], state["readOnly"] = lang.Current(), rules.IsPaused(conn.Instance), rules.ReadOnly[conn.Instance]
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
	case "pause", "resume": // the person, in the popup
		return h.rules.Apply(policy.Pause(id, question == "pause"))
	}
	return fault.New(fault.Internal, "The extension is newer than Cubby. Restart Cubby.")
}
