// Package events passes each change of Cubby's state to whoever has subscribed.
package events

import (
	"slices"
	"sync"
	"time"

	"cubby/internal/activity"
	"cubby/internal/lang"
)

// Event is one of the types of this package.
type Event interface{ event() }

type (
	// BrowserChanged says that a browser's state or record is another, or that it has come or gone.
	BrowserChanged struct{ ID string }
	// Heartbeat is an extension's regular sign of life.
	Heartbeat struct {
		ID string
		At time.Time
	}
	// Pushed is an event that a browser's extension has sent of its own accord, with its data in JSON.
	Pushed struct {
		ID, Name string
		Data     []byte
	}
	// RulesChanged says that the person has paused, resumed or restricted agents.
	RulesChanged struct{}
	// TokenChanged says that the agents' token has been replaced.
	TokenChanged struct{}
	// AgentDisconnected says that the person has ended the access of an agent that has made requests.
	AgentDisconnected struct{}
	// SettingsChanged says that the language, or the mistake in settings.json, is another.
	SettingsChanged struct{}
	// InstallationChanged says that the login entry or an agent's entry may be another.
	InstallationChanged struct{}
	// AgentsChanged says that an agent has connected or gone.
	AgentsChanged struct{}
	// CallBegan is an agent's call that has been admitted. Its entry has no outcome.
	CallBegan struct {
		Entry    activity.Entry
		Browsers []string
		// Call is a number that the call's CallEnded has too.
		Call int64
	}
	// CallEnded is an agent's call, with the IDs of the browsers that it touched.
	CallEnded struct {
		Entry    activity.Entry
		Browsers []string
		// Call is 0 for a step of a batch, and for a call that was refused.
		Call int64
	}
	// AsksChanged says that an agent's request to the person has come or gone.
	AsksChanged struct{}
	// RunChanged says that a run has begun, has another result, has ended or is no longer kept.
	RunChanged struct{ ID string }
	// TasksChanged says that a saved task or its schedule is another, or has come or gone.
	TasksChanged struct{}
	// Notice is something to tell the person. Ask is the ID of the request that it announces, if it does.
	Notice struct {
		Message lang.Message
		Ask     int64
	}
)

func (BrowserChanged) event()      {}
func (Heartbeat) event()           {}
func (Pushed) event()              {}
func (RulesChanged) event()        {}
func (TokenChanged) event()        {}
func (AgentDisconnected) event()   {}
func (SettingsChanged) event()     {}
func (InstallationChanged) event() {}
func (AgentsChanged) event()       {}
func (CallBegan) event()           {}
func (CallEnded) event()           {}
func (AsksChanged) event()         {}
func (RunChanged) event()          {}
func (TasksChanged) event()        {}
func (Notice) event()              {}

// Bus delivers events. Its zero value is ready for use.
type Bus struct {
	mu       sync.Mutex
	handlers []*func(Event)
}

// Subscribe has handle called with each event. It runs in the publisher's goroutine, so that
// a pause holds by the time that it is confirmed, and so it must not wait for anything slow.
func (b *Bus) Subscribe(handle func(Event)) (unsubscribe func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.handlers = append(slices.Clip(b.handlers), &handle)
	return func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.handlers = slices.DeleteFunc(slices.Clone(b.handlers), func(other *func(Event)) bool { return other == &handle })
	}
}

// Publish returns once every subscriber has had the event.
func (b *Bus) Publish(event Event) {
	b.mu.Lock()
	handlers := b.handlers
	b.mu.Unlock()
	for _, handle := range handlers {
		(*handle)(event)
	}
}
