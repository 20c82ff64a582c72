// Package idle tells how long ago the person last used the keyboard or the mouse, in any program.
// It never learns which key that was.
package idle

import "time"

// Pause is how long the person has to rest before a window may take the keyboard.
const Pause = 5 * time.Second

// Time returns the time since the last input, and at most Pause. That is also the answer where the system does not tell.
func Time() time.Duration {
	if since, isKnown := sinceInput(); isKnown {
		return min(since, Pause)
	}
	return Pause
}
