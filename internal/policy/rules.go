package policy

import "maps"

// Rules is what the person has taken away from agents, by browser ID. A Store never changes a value that it has handed out.
type Rules struct {
	PausedAll bool `json:"pausedAll"`
	// Paused has true for a browser with a pause of its own, and false for one that was resumed during PausedAll.
	Paused   map[string]bool `json:"paused"`
	ReadOnly map[string]bool `json:"readOnly"`
}

// IsPaused reports whether agents are kept out of the browser.
func (r Rules) IsPaused(id string) bool {
	if paused, hasOwn := r.Paused[id]; hasOwn {
		return paused
	}
	return r.PausedAll
}

func (r Rules) clone() Rules {
	next := Rules{PausedAll: r.PausedAll, Paused: map[string]bool{}, ReadOnly: map[string]bool{}}
	maps.Copy(next.Paused, r.Paused)
	maps.Copy(next.ReadOnly, r.ReadOnly)
	return next
}

// Change edits a copy of the rules.
type Change func(*Rules)

// PauseAll sets or lifts the pause of all browsers. A browser's own pause outlasts it.
func PauseAll(paused bool) Change {
	return func(r *Rules) {
		r.PausedAll = paused
		maps.DeleteFunc(r.Paused, func(_ string, isOwnPause bool) bool { return !isOwnPause })
	}
}

// ResumeAll lifts every pause.
func ResumeAll(r *Rules) {
	r.PausedAll = false
	clear(r.Paused)
}

// Pause pauses or resumes one browser.
func Pause(id string, paused bool) Change { return func(r *Rules) { r.Paused[id] = paused } }

// ReadOnly lets agents only read in one browser, or lifts that.
func ReadOnly(id string, readOnly bool) Change { return func(r *Rules) { r.ReadOnly[id] = readOnly } }
