package browsers

import (
	"time"

	"cubby/chrome"
)

// startLimit is how long a browser that has its extension counts as starting. After that, something else is wrong.
const startLimit = 3 * time.Minute

// slowStart is a start that has outlasted the call that asked for it.
type slowStart struct {
	process Process
	since   time.Time
}

func (s *Supervisor) setSlowStart(start *slowStart) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.slowStart = start
}

// isStillStarting reports whether the browser is only slow, so that it needs neither a second start nor a set-up.
func (s *Supervisor) isStillStarting(instance chrome.Instance) bool {
	s.mu.Lock()
	start := s.slowStart
	s.mu.Unlock()
	return start != nil && time.Since(start.since) < startLimit && !s.isConnected() &&
		(!start.process.HasExited() || s.Launcher.IsRunning(instance))
}

// isAlive also counts a browser that has not come far enough to lock its profile.
func (s *Supervisor) isAlive(instance chrome.Instance) bool {
	return s.Launcher.IsRunning(instance) || s.isStillStarting(instance)
}
