// Package browsers runs Cubby's browsers. A Registry knows them by name, and each has a Supervisor.
package browsers

import (
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"cubby/chrome"
	"cubby/internal/events"
	"cubby/internal/fault"
)

// State is where a browser stands.
type State string

// A browser rests in one of the first three states. The others last while an operation runs.
const (
	Closed    State = "closed"
	Running   State = "running" // without its extension
	Connected State = "connected"
	SettingUp State = "settingUp" // in the hidden run that installs the extension
	Starting  State = "starting"
	Closing   State = "closing"
	Editing   State = "editing" // being renamed or removed
	BackingUp State = "backingUp"
)

const (
	pollInterval = 25 * time.Millisecond
	// exitInterval is how often a browser without its extension is checked: nothing else tells of its end.
	exitInterval = time.Second
	exitWait     = 20 * time.Second
)

// Supervisor owns one browser's process, record and connection. Its operations run one at a time.
type Supervisor struct {
	id string
	*parts

	// busy holds a value while an operation runs.
	busy chan struct{}
	// files serialises writes to the record and the extension folder.
	files sync.Mutex
	// awaitPause belongs to the opening under way. See pauseFor.
	awaitPause func() error
	// personsOpenings counts the person's own requests to open the browser. They need no pause.
	personsOpenings atomic.Int32
	// loans counts the runs and checks that have borrowed the browser.
	loans atomic.Int32
	// hasSaved is left by a close that gave up waiting, for the next one.
	hasSaved func() bool

	forwarding forwarding

	mu        sync.Mutex
	operation State
	isWatched bool
	// slowStart is set while a browser that has its extension is overdue.
	slowStart *slowStart
}

// ID is the browser's lasting identity. A rename does not change it.
func (s *Supervisor) ID() string { return s.id }

// Instance reads the browser's record.
func (s *Supervisor) Instance() (chrome.Instance, error) {
	instance, found, err := s.Store.Get(s.id)
	if !found && err == nil {
		err = fault.New(fault.UnknownInstance, "The browser has just been removed. List the browsers again.")
	}
	return instance, err
}

// State says where the browser stands. It takes the record, which the caller has mostly just read.
func (s *Supervisor) State(instance chrome.Instance) State {
	switch operation := s.currentOperation(); {
	case s.isConnected() && operation != Closing:
		return Connected
	case operation != "":
		return operation
	case s.isStillStarting(instance):
		return Starting
	case s.Launcher.IsRunning(instance):
		return Running
	}
	return Closed
}

func (s *Supervisor) currentOperation() State {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.operation
}

func (s *Supervisor) enter(operation State) {
	s.mu.Lock()
	s.operation = operation
	s.mu.Unlock()
	s.Bus.Publish(events.BrowserChanged{ID: s.id})
}

// operate waits for the browser's other operations, and runs work with its current record.
func (s *Supervisor) operate(ctx context.Context, operation State, work func(chrome.Instance) error) error {
	if s.currentOperation() == BackingUp { // it can take many minutes
		return beingBackedUp(fault.Busy)
	}
	select {
	case s.busy <- struct{}{}:
		defer func() { <-s.busy }()
	case <-ctx.Done():
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	instance, err := s.Instance()
	if err != nil {
		return err
	}
	s.enter(operation)
	defer s.watchForExit()
	defer s.enter("")
	return work(instance)
}

// watchForExit publishes the end of a browser that runs without its extension.
func (s *Supervisor) watchForExit() {
	instance, err := s.Instance()
	isUnheard := func() bool { return s.life.Err() == nil && !s.isConnected() && s.isAlive(instance) }
	if err != nil || !isUnheard() || !s.setWatched(true) {
		return
	}
	go func() {
		for wasStarting := s.isStillStarting(instance); isUnheard(); {
			select {
			case <-s.life.Done():
			case <-time.After(exitInterval):
			}
			if wasStarting && !s.isStillStarting(instance) {
				wasStarting = false
				s.Bus.Publish(events.BrowserChanged{ID: s.id})
			}
		}
		s.setWatched(false)
		s.Bus.Publish(events.BrowserChanged{ID: s.id})
	}()
}

// setWatched reports whether it changed anything.
func (s *Supervisor) setWatched(isWatched bool) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	was := s.isWatched
	s.isWatched = isWatched
	return was != isWatched
}

// withRecord runs work on the current record, while nothing else writes the browser's files.
func (s *Supervisor) withRecord(work func(chrome.Instance) error) error {
	s.files.Lock()
	defer s.files.Unlock()
	instance, err := s.Instance()
	if err != nil {
		return err
	}
	return work(instance)
}

// Update changes the browser's record.
func (s *Supervisor) Update(change func(*chrome.Instance)) error {
	defer s.Bus.Publish(events.BrowserChanged{ID: s.id})
	return s.withRecord(func(instance chrome.Instance) error {
		change(&instance)
		return instance.Save()
	})
}

func (s *Supervisor) setExtensionState(state chrome.ExtensionState) {
	s.warn("record not updated", s.Update(func(instance *chrome.Instance) { instance.Extension = state }))
}

func (s *Supervisor) writeExtension(thorough bool) error {
	return s.withRecord(func(instance chrome.Instance) error { return s.Launcher.WriteExtension(instance, thorough) })
}

func (s *Supervisor) refreshExtension() { s.warn("extension not refreshed", s.writeExtension(false)) }

func (s *Supervisor) warn(what string, err error) {
	if err != nil {
		slog.Warn(what, "instance", s.id, "error", err)
	}
}

// Close ends the browser in an orderly way, and returns once its profile is on disk. It reports whether it was running.
func (s *Supervisor) Close(ctx context.Context) (wasRunning bool, err error) {
	err = s.operate(ctx, Closing, func(instance chrome.Instance) error {
		wasRunning = s.isAlive(instance)
		return s.shutDown(ctx, instance)
	})
	return wasRunning, err
}

// shutDown never kills: a killed browser loses its last half minute of logins.
func (s *Supervisor) shutDown(ctx context.Context, instance chrome.Instance) error {
	// A browser cannot be asked before it has taken its profile.
	if !waitUntil(ctx, exitWait, func() bool { return !s.isStillStarting(instance) || s.Launcher.IsRunning(instance) }) {
		return fault.New(fault.Timeout, "%q is still starting, and cannot be closed yet. Try again in a moment.", instance.Name)
	}
	hasEnded := s.hasSaved
	if hasEnded == nil || s.Launcher.IsRunning(instance) {
		hasEnded = s.Launcher.AskToClose(instance)
	}
	if waitUntil(ctx, exitWait, func() bool { return hasEnded() && !s.isConnected() }) {
		s.hasSaved = nil
		return nil
	}
	s.hasSaved = hasEnded
	if !s.Launcher.IsRunning(instance) {
		return fault.New(fault.Timeout, "%q has closed, but is still saving its profile. Close it again in a moment, to wait for that.", instance.Name)
	}
	return fault.New(fault.Timeout, "%q is still open. It may be asking about unsaved work or a download: answer that in its window.", instance.Name)
}

func waitUntil(ctx context.Context, limit time.Duration, holds func() bool) bool {
	for end := time.Now().Add(limit); !holds(); time.Sleep(pollInterval) {
		if ctx.Err() != nil || time.Now().After(end) {
			return false
		}
	}
	return true
}
