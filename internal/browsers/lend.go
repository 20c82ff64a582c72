package browsers

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"sync"
	"time"

	"cubby/bridge"
	"cubby/chrome"
	"cubby/internal/fault"
)

const (
	// returnWait is how long a browser that a run has opened may go on downloading, or refuse to close. It is then the person's.
	returnWait = 5 * time.Minute
	// lockWait is how long a browser that was started just before Cubby's own end gets to show that it runs.
	lockWait = 3 * time.Second
)

// openedForRuns is the set of browsers that count against maxOpenForRuns.
type openedForRuns struct {
	mu  sync.Mutex
	ids map[string]bool
}

func (o *openedForRuns) has(id string) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.ids[id]
}

func (o *openedForRuns) hasRoomFor(id string, limit int) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.ids[id] || len(o.ids) < limit
}

// add reports whether there was room.
func (o *openedForRuns) add(id string, limit int) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	if !o.ids[id] && len(o.ids) >= limit {
		return false
	}
	if o.ids == nil {
		o.ids = map[string]bool{}
	}
	o.ids[id] = true
	return true
}

// remove reports whether the browser was in the set.
func (o *openedForRuns) remove(id string) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	was := o.ids[id]
	delete(o.ids, id)
	return was
}

var errNotYet = errors.New("the browser cannot be opened yet")

// Borrow returns once the browser is connected. To open a closed one, it waits for room under maxOpenForRuns
// and for the person to pause, for as long as ctx lasts. After a success, GiveBack has to follow.
func (s *Supervisor) Borrow(ctx context.Context, agent bridge.Caller) error {
	s.loans.Add(1)
	err := errNotYet
	for errors.Is(err, errNotYet) {
		err = s.openForRun(ctx, agent)
	}
	if err == nil {
		instance, _ := s.Instance()
		waitUntil(ctx, startLimit, func() bool { return !s.isStillStarting(instance) })
		_, err = s.Connect(ctx)
	}
	if err != nil {
		s.GiveBack()
	}
	return err
}

func (s *Supervisor) openForRun(ctx context.Context, agent bridge.Caller) error {
	instance, err := s.Instance()
	if err != nil {
		return err
	}
	if s.currentOperation() == "" && s.isConnected() && s.isAlive(instance) {
		return nil
	}
	limit := s.Settings.Current().MaxOpenForRuns
	mayOpen := func() bool { return s.forRuns.hasRoomFor(s.id, limit) && s.isPersonFree() }
	// The wait is outside the operation, which would hold up the person's own.
	if !s.isAlive(instance) && !waitUntil(ctx, time.Second, mayOpen) && ctx.Err() == nil {
		return errNotYet
	}
	return s.operate(ctx, Starting, func(instance chrome.Instance) error {
		if s.isAlive(instance) {
			// It may be connecting, or on its way out.
			waitUntil(ctx, reconnectWait, func() bool { return s.isConnected() || !s.isAlive(instance) })
		}
		if s.isAlive(instance) {
			return nil
		}
		if !s.forRuns.add(s.id, limit) {
			return errNotYet
		}
		if err := s.updateRunRecord(func(record *chrome.RunRecord) { record.Opened = true }); err != nil {
			return err
		}
		waitUntil(ctx, reconnectWait, func() bool { return !s.isConnected() }) // a killed browser's socket outlasts it by a moment
		_, err := s.open(ctx, Opening{MayRestart: true, Agent: agent, isForRun: true})
		if fault.Is(err, fault.Busy) { // the person has begun to type
			return errNotYet
		}
		if link := s.Links(s.id); link != nil {
			// Its first window has taken the keyboard. If this fails, it only stays in front.
			_, _ = link.Call(ctx, bridge.Request{Method: "stepBack", Params: struct{}{}, Timeout: reconnectWait})
		}
		return err
	})
}

// Keep leaves a browser that a run has opened to the person or an agent, so that it stays open. It reports whether it was one.
func (s *Supervisor) Keep() bool {
	was := s.forRuns.remove(s.id)
	if was {
		s.warn("run record not updated", s.updateRunRecord(func(record *chrome.RunRecord) { record.Opened = false }))
	}
	return was
}

// GiveBack ends a loan. The last one closes a browser that runs have opened, unless somebody has used it.
// A browser that is slow to end counts against the limit until it has, but is not awaited.
func (s *Supervisor) GiveBack() {
	if s.loans.Add(-1) > 0 || !s.isToClose() {
		return
	}
	hasAsked, err := s.closeIfUnused(false)
	go func() {
		for end := time.Now().Add(returnWait); err != nil && s.life.Err() == nil && s.isToClose(); {
			if time.Sleep(exitInterval); time.Now().After(end) {
				s.Keep()
			}
			hasAsked, err = s.closeIfUnused(hasAsked)
		}
	}()
}

func (s *Supervisor) isToClose() bool { return s.loans.Load() == 0 && s.forRuns.has(s.id) }

// closeIfUnused fails if it has to be tried again. A browser is asked to close once, since it may be showing a question.
func (s *Supervisor) closeIfUnused(hadAsked bool) (hasAsked bool, err error) {
	hasAsked = hadAsked
	err = s.operate(s.life, Closing, func(instance chrome.Instance) error {
		use := s.askAboutUse(instance)
		switch {
		case !s.isToClose():
			return nil
		case use.IsUsed:
		case use.IsDownloading, hasAsked && s.Launcher.IsRunning(instance):
			return errNotYet
		default:
			hasAsked = s.Launcher.IsRunning(instance)
			if err := s.shutDown(s.life, instance); err != nil {
				return err
			}
			if hasAsked { // it has saved its session
				s.warn("run record not updated", s.updateRunRecord(func(record *chrome.RunRecord) { record.ClosedTabs = nil }))
			}
		}
		s.Keep()
		return nil
	})
	if fault.Is(err, fault.UnknownInstance) {
		s.forRuns.remove(s.id)
	}
	return hasAsked, err
}

// browserUse is what the extension has seen since the browser started.
type browserUse struct{ IsUsed, IsDownloading bool }

// askAboutUse gives the zero value for a browser that does not answer. An orderly close keeps its tabs.
func (s *Supervisor) askAboutUse(instance chrome.Instance) (use browserUse) {
	waitUntil(s.life, reconnectWait, func() bool { return s.isConnected() || !s.isAlive(instance) })
	if link := s.Links(s.id); link != nil {
		reply, _ := link.Call(s.life, bridge.Request{Method: "use", Params: struct{}{}, Timeout: answerWait})
		_ = json.Unmarshal(reply.Result, &use)
	}
	return use
}

// resumeLoan gives back what the runs of an earlier Cubby had borrowed when it was killed.
func (s *Supervisor) resumeLoan(instance chrome.Instance) {
	record := instance.RunRecord()
	if !record.Opened && (len(record.OpenTabs) == 0 || !s.Launcher.IsRunning(instance)) {
		return
	}
	s.loans.Add(1)
	if record.Opened {
		s.forRuns.add(s.id, math.MaxInt)
	}
	go func() {
		defer s.GiveBack()
		if waitUntil(s.life, lockWait, func() bool { return s.isAlive(instance) }) {
			waitUntil(s.life, connectWait, func() bool { return s.isConnected() || !s.isAlive(instance) })
			s.CloseRunTab(0)
		}
	}()
}
