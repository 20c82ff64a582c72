package browsers

import (
	"context"
	"time"

	"cubby/chrome"
	"cubby/internal/fault"
)

// pauseWait is how long an agent's launch waits for the person to rest.
const pauseWait = 30 * time.Second

// pauseFor returns the wait that comes before each start of a window for this opening.
// A browser's first window takes the keyboard, and no flag prevents that.
func (s *Supervisor) pauseFor(asked context.Context, instance chrome.Instance, how Opening) func() error {
	return func() error {
		switch {
		case how.Agent.ID == "":
			return nil
		case waitUntil(asked, pauseWait, s.isPersonFree):
			s.KeepBehind() // they may go on typing before the window has come
			return nil
		case asked.Err() != nil:
			return context.Cause(asked)
		}
		return fault.New(fault.Busy, "The user has been typing or using the mouse without a pause, so %q was not opened: its window would take their keyboard. Repeat the call.", instance.Name)
	}
}

// isPersonFree reports whether a new window would not disturb the person.
func (s *Supervisor) isPersonFree() bool {
	return s.personsOpenings.Load() > 0 || !s.Settings.Current().YieldToPerson || !s.Launcher.IsPersonBusy()
}

// KeepBehind keeps the browser from taking a busy person's keyboard in the next seconds.
func (s *Supervisor) KeepBehind() {
	if instance, err := s.Instance(); err == nil && s.Settings.Current().YieldToPerson {
		s.Launcher.KeepBehind(instance, func() bool { return s.Launcher.IsPersonBusy() && !s.isPersonFree() })
	}
}

// startWindow starts the browser on url, once the person may be disturbed.
func (s *Supervisor) startWindow(instance chrome.Instance, url string) error {
	if err := s.awaitPause(); err != nil {
		return err
	}
	_, err := s.Launcher.Start(instance, url)
	return err
}
