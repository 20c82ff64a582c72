package browsers

import (
	"testing"
	"time"

	"cubby/bridge"
	"cubby/chrome"
	"cubby/internal/fault"
)

func (f *fake) IsPersonBusy() bool { return time.Now().Before(get(f, &f.personRestsAt)) }

func (*fake) KeepBehind(chrome.Instance, func() bool) {}

func (*fake) Release(chrome.Instance) {}

func (f *fake) keepPersonBusy(during time.Duration) {
	f.set(func() { f.personRestsAt = time.Now().Add(during) })
}

func TestAnAgentsStartWaitsForThePersonToPause(t *testing.T) {
	withFake(t, func(f *fake) {
		s, byAgent := f.closed(), Opening{MayRestart: true, Agent: bridge.Caller{ID: "agent"}}
		f.keepPersonBusy(pauseWait + 20*time.Second)
		_, err := s.Open(f.Context(), byAgent)
		f.fails(err, fault.Busy, "without a pause")
		f.expect("", "starting closed")

		if _, err = s.Open(f.Context(), byAgent); err != nil || f.IsPersonBusy() || !get(f, &f.isRunning) {
			f.Errorf("the browser did not open in the pause: %v", err)
		}

		_, _ = s.Close(f.Context())
		f.keepPersonBusy(time.Hour)
		if _, err = s.Open(f.Context(), Opening{}); err != nil || !get(f, &f.isRunning) {
			f.Errorf("the person's own click did not open the browser: %v", err)
		}
	})
}

func TestANewBrowserThatFindsNoPauseIsKept(t *testing.T) {
	withFake(t, func(f *fake) {
		f.keepPersonBusy(time.Hour)
		_, err := f.registry.Create(f.Context(), Creation{Name: "Work", DefaultURL: "home", Agent: bridge.Caller{ID: "agent"}})
		f.fails(err, fault.Busy, "Repeat the call")
		if _, exists, _ := f.registry.Store.Find("Work"); !exists || get(f, &f.isRunning) {
			f.Errorf("the browser exists: %v, and runs: %v", exists, get(f, &f.isRunning))
		}
	})
}

func TestThePersonsOwnOpenDoesNotWaitBehindAnAgents(t *testing.T) {
	withFake(t, func(f *fake) {
		s, start := f.closed(), time.Now()
		f.keepPersonBusy(time.Hour)
		go func() { _, _ = s.Open(f.Context(), Opening{Agent: bridge.Caller{ID: "agent"}}) }()
		time.Sleep(time.Second)
		if _, err := s.Open(f.Context(), Opening{}); err != nil || time.Since(start) >= pauseWait {
			f.Errorf("it opened after %v: %v", time.Since(start), err)
		}
	})
}
