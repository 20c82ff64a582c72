package browsers

import (
	"context"
	"testing"
	"time"

	"cubby/bridge"
	"cubby/internal/fault"
)

var byRun = bridge.Caller{ID: "run"}

func (f *fake) borrow(s *Supervisor) {
	f.Helper()
	if err := s.Borrow(f.Context(), byRun); err != nil || !get(f, &f.isLinked) {
		f.Fatalf("the browser was not borrowed: %v", err)
	}
}

func TestABorrowWaitsForRoomAndForAPause(t *testing.T) {
	withFake(t, func(f *fake) {
		s := f.closed()
		for _, other := range []string{"a", "b", "c"} {
			s.forRuns.add(other, 3)
		}
		brief, cancel := context.WithTimeout(f.Context(), time.Minute)
		defer cancel()
		if err := s.Borrow(brief, byRun); !fault.Is(err, fault.Timeout) || get(f, &f.isRunning) {
			f.Errorf("a fourth browser was opened: %v", err)
		}
		s.forRuns.remove("a")
		f.keepPersonBusy(2 * pauseWait)
		if f.borrow(s); f.IsPersonBusy() || s.forRuns.hasRoomFor("a", 3) {
			f.Error("the browser took the keyboard, or does not count")
		}
		s.GiveBack()
	})
}

func TestTheLastLoanClosesTheBrowserWhichCountsUntilItHasEnded(t *testing.T) {
	withFake(t, func(f *fake) {
		s := f.closed()
		f.borrow(s)
		f.borrow(s)
		if s.GiveBack(); !get(f, &f.isRunning) {
			f.Error("the browser was closed under another run")
		}
		f.writesFor = 2 * exitWait
		if s.GiveBack(); get(f, &f.isRunning) || !s.forRuns.has(s.id) {
			f.Error("the browser is open, or does not count while it saves")
		}
		time.Sleep(2 * exitWait)
		if instance, _ := s.Instance(); s.forRuns.has(s.id) || instance.RunRecord().Opened {
			f.Error("the browser still counts")
		}
	})
}

func TestABrowserThatSomebodyElseHasOpenedStaysOpen(t *testing.T) {
	for _, isBefore := range []bool{true, false} {
		withFake(t, func(f *fake) {
			s := f.closed()
			if isBefore {
				_, _ = s.Open(f.Context(), Opening{})
			}
			if f.borrow(s); !isBefore {
				_, _ = s.Open(f.Context(), Opening{})
			}
			if s.GiveBack(); !get(f, &f.isRunning) || s.forRuns.has(s.id) {
				f.Errorf("opened before the run: %v; the browser was closed, or still counts", isBefore)
			}
		})
	}
}
