package tray

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"cubby/internal/events"
	"cubby/internal/owner"
)

// rereadInterval catches what no event tells, such as an agent's file that the person has edited.
const rereadInterval = time.Minute

// follower keeps the menu's state current by events, and reads it anew only after one that it cannot apply.
type follower struct {
	read   func() owner.State
	notify func(events.Notice)
	// changed holds a value when the menu has to be drawn again.
	changed chan struct{}

	// The tasks are many files, so they are read apart from the state, by the one goroutine that displays.
	tasks       []owner.Task
	tasksReadAt time.Time
	hasNewTasks atomic.Bool

	mu      sync.Mutex
	state   owner.State
	readAt  time.Time
	isStale bool
	// isReading says that an event would be applied to a state that is about to be replaced.
	isReading bool
}

func newFollower(read func() owner.State, notify func(events.Notice)) *follower {
	return &follower{read: read, notify: notify, changed: make(chan struct{}, 1)}
}

func (f *follower) hear(event events.Event) {
	switch event.(type) {
	case events.CallBegan, events.RunChanged:
		return
	case events.TasksChanged:
		f.hasNewTasks.Store(true)
	}
	if notice, ok := event.(events.Notice); ok {
		go f.notify(notice)
	}
	f.mu.Lock()
	if !f.state.Apply(event) || f.isReading {
		f.isStale = true
	}
	f.mu.Unlock()
	// A heartbeat changes only an age, which an open menu redraws by itself.
	if _, isAge := event.(events.Heartbeat); !isAge {
		f.redraw()
	}
}

func (f *follower) redraw() {
	select {
	case f.changed <- struct{}{}:
	default:
	}
}

func (f *follower) currentTasks(now time.Time, read func() ([]owner.Task, []error)) []owner.Task {
	if f.hasNewTasks.Swap(false) || now.Sub(f.tasksReadAt) > rereadInterval {
		f.tasks, _ = read() // the window shows what is wrong
		f.tasksReadAt = now
	}
	return f.tasks
}

func (f *follower) current(now time.Time) owner.State {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.isStale || now.Sub(f.readAt) > rereadInterval {
		// The disk is read without the lock, which the calls of agents wait for.
		f.isStale, f.isReading = false, true
		f.mu.Unlock()
		state := f.read()
		f.mu.Lock()
		f.state, f.readAt, f.isReading = state, now, false
	}
	state := f.state
	state.Browsers = slices.Clone(state.Browsers)
	return state
}
