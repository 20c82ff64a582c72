//go:build unix

package idle

import (
	"slices"
	"sync"
	"time"
)

// lateReset is how long after a capture has been reported its reset may still come.
const lateReset = 250 * time.Millisecond

// history tells the person's input from the browser's pictures. Chrome suspends X11's screen saver while it captures
// a page, and the server counts the end of that as input.
type history struct {
	mu       sync.Mutex
	inputs   []time.Time
	captures [][2]time.Time
}

var seen history

// NoteCapture says that a browser has just captured a page, which it began at start.
func NoteCapture(start time.Time) { seen.noteCapture(start, time.Now()) }

func (h *history) noteCapture(start, now time.Time) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.captures = slices.DeleteFunc(h.captures, func(span [2]time.Time) bool { return now.Sub(span[1]) > Pause })
	h.captures = append(h.captures, [2]time.Time{start, now.Add(lateReset)})
}

// since takes what the system says now, and returns the time since the latest input outside a capture.
func (h *history) since(said time.Duration, now time.Time) time.Duration {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.inputs = slices.DeleteFunc(append(h.inputs, now.Add(-said)), func(at time.Time) bool { return now.Sub(at) >= Pause })
	least := Pause
	for _, at := range h.inputs {
		if !slices.ContainsFunc(h.captures, func(span [2]time.Time) bool { return at.After(span[0]) && at.Before(span[1]) }) {
			least = min(least, now.Sub(at))
		}
	}
	return least
}
