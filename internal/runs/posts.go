package runs

import (
	"cubby/internal/gate"
	"cubby/internal/tasks"
)

// posts follows which of a row's steps have put something on the site. A row that fails later has still done those.
type posts struct {
	// posted is the latest such step, and open a later action whose answer has not been seen.
	posted, open int
	// hasEntries says that open has submitted entered values.
	hasEntries bool
}

// add notes a step that has ended well, with the proof after it.
func (p *posts) add(number int, step tasks.Step, wasSent bool, shown proof) {
	switch {
	case wasSent && !isEntry(step) && !leavesPage(step):
		p.open, p.hasEntries = number, shown.isSubmitted
	case p.open > 0 && p.hasEntries && shown.lacking == 0: // a wait has seen the page's confirmation
		p.posted = p.open
	}
}

// answer notes what has come of the latest action. A click that only opens a page or a dialog posts nothing.
func (p *posts) answer(answer gate.Answer) {
	if p.open > 0 && answer.IsGood() && (answer.HasWrite || answer.FromSite && p.hasEntries) {
		p.posted = p.open
	}
	p.open = 0
}

// last counts an action whose answer was never seen.
func (p *posts) last() int { return max(p.posted, p.open) }
