package runs

import (
	"slices"

	"cubby/internal/auth"
	"cubby/internal/fault"
	"cubby/internal/presence"
)

// Repeat names the unconfirmed rows that somebody has checked, and that did not happen. Indexes are those of results.
type Repeat struct {
	All     bool
	Indexes []int
}

func (r Repeat) covers(index int) bool { return r.All || slices.Contains(r.Indexes, index) }

// Resume goes on with the rows that provably have not happened, with the rights of this caller. A run that is at work just goes on.
func (e *Engine) Resume(caller presence.Caller, id string, repeat Repeat) error {
	e.mu.Lock()
	defer e.unlock()
	r, err := e.findToChange(caller.Principal, id)
	if err != nil || r.job != nil {
		return err
	}
	if repeat.All && r.hasJustRepeated(caller) {
		return nil
	}
	return e.resume(r, caller, repeat)
}

// hasJustRepeated reports whether an agent's wish to repeat unconfirmed rows may be the last one again, whose reply was lost.
// Its sender cannot have checked what that one left unconfirmed.
func (r *run) hasJustRepeated(caller presence.Caller) bool {
	return caller.Principal.Kind == auth.Agent && r.status.Repeated
}

func (e *Engine) resume(r *run, caller presence.Caller, repeat Repeat) error {
	var entries []entry
	var checked []item
	tried := map[int]bool{}
	rules := e.c.Rules()
	for i, p := range r.progress {
		if p.isUnchecked() && repeat.covers(i) && rules.Admits(caller.Principal, r.Items[i].Browser) {
			checked = append(checked, r.Items[i])
		} else if !p.isRepeatable() || p.Outcome == Waiting {
			continue
		}
		entries, tried[i] = append(entries, entry{Item: i, Progress: &progress{Outcome: Waiting}}), true
	}
	hasWork := len(entries) > 0 || r.hasWaiting()
	switch {
	case !hasWork && (r.status.State == Finished || r.Input == nil):
		return nil
	case r.Input == nil:
		return fault.New(fault.InvalidArgument, "This run's rows and values are no longer kept, so it cannot be resumed. Start a new run with the rows that are left.")
	}
	if err := e.checkRoom(); err != nil {
		return err
	}
	if err := e.releaseElsewhere(r, checked); err != nil {
		return err
	}
	// The status goes first, so that a torn write cannot leave waiting rows in a run that is done.
	running := entry{Status: &status{State: Running, Repeated: len(checked) > 0, Secret: r.status.Secret}}
	if err := e.commit(r, append([]entry{running}, entries...)...); err != nil {
		return err
	}
	r.isDelivered = false
	e.launch(r, caller, tried)
	return nil
}

// Check takes the person's word on unconfirmed rows, or on all of them if indexes is nil.
// One that has happened becomes done, and another waits for a resume. Neither holds up a later run.
func (e *Engine) Check(caller presence.Caller, id string, indexes []int, happened bool) error {
	e.mu.Lock()
	defer e.unlock()
	r, err := e.findToChange(caller.Principal, id)
	if err != nil {
		return err
	}
	if r.job != nil {
		return fault.New(fault.Busy, "The run is still at work. Wait for its end, or cancel it.")
	}
	var entries []entry
	var checked []item
	for i, p := range r.progress {
		if !p.isUnchecked() || indexes != nil && !slices.Contains(indexes, i) {
			continue
		}
		next := progress{Outcome: Waiting}
		if happened {
			next = progress{Outcome: Done, Acted: true, Checked: true, Values: p.Values, Note: p.Note}
		}
		entries, checked = append(entries, entry{Item: i, Progress: &next}), append(checked, r.Items[i])
	}
	if len(entries) == 0 {
		return nil
	}
	if !happened {
		stopped := r.status
		stopped.State = Stopped
		entries = append([]entry{{Status: &stopped}}, entries...)
	}
	if err := e.releaseElsewhere(r, checked); err != nil {
		return err
	}
	err = e.commit(r, entries...)
	e.tidy()
	return err
}

// mark is one of an item's digests, in its browser.
type mark struct{ browser, digest string }

func (it item) marks(more ...string) (marks []mark) {
	for _, digest := range append([]string{it.Actions, it.Data}, more...) {
		if digest != "" {
			marks = append(marks, mark{it.Browser, digest})
		}
	}
	return marks
}

// releaseElsewhere notes in the other runs that these rows have been checked. They are now r's to do, so no other run repeats them.
func (e *Engine) releaseElsewhere(r *run, items []item) error {
	checked := map[mark]bool{}
	for _, it := range items {
		for _, m := range it.marks() {
			checked[m] = true
		}
	}
	for _, other := range e.runs {
		var entries []entry
		for i, p := range other.progress {
			if other != r && p.isUnchecked() && !other.isUnderWay(i) && slices.ContainsFunc(other.Items[i].marks(), func(m mark) bool { return checked[m] }) {
				p.Checked = true
				entries = append(entries, entry{Item: i, Progress: &p})
			}
		}
		if len(entries) > 0 {
			if err := e.commit(other, entries...); err != nil {
				return err
			}
		}
	}
	return nil
}

// takenElsewhere returns what becomes of the rows that r must not try in a browser, by their marks. r has to have its turn in that browser.
func (e *Engine) takenElsewhere(r *run, who auth.Principal, browser string) map[mark]progress {
	e.mu.Lock()
	defer e.unlock()
	taken := map[mark]progress{}
	for _, other := range e.runs {
		if other == r || other.Browsers[browser] == "" {
			continue
		}
		overlaps := other.job != nil || other.status.EndedAt.After(r.StartedAt)
		unconfirmed := progress{Outcome: Unconfirmed, Elsewhere: true, Error: problemOf(fault.New(fault.Forbidden,
			"The run %s left this row unconfirmed, so it was not sent again. Check on the site whether it happened.", other.id))}
		sent := progress{Outcome: Refused, Elsewhere: true, Error: problemOf(fault.New(fault.Forbidden,
			"The run %s has sent this row in the meantime, so it was not sent again. See that run's results.", other.id))}
		// A file that was corrected or added to still has the rows that are done. A round without rows is meant to recur.
		isRecent := !r.GuardsFrom.IsZero() && (overlaps || other.status.EndedAt.After(r.GuardsFrom))
		isGuarded := isRecent && r.Items[0].Row > 0
		done := progress{Outcome: Refused, Elsewhere: true, Error: problemOf(sentAlready(other, r, who))}
		begun := progress{Outcome: Refused, Elsewhere: true, Error: problemOf(postedAlready(other, r, who))}
		// After a failure the steps may have been corrected, so a row that has posted is known by all of its marks.
		mayCorrect := isGuarded || isRecent && who.Kind == auth.Agent
		hasFailed := slices.ContainsFunc(other.progress, func(p progress) bool { return p.Outcome == Failed || p.Outcome == Unconfirmed })
		take := func(result progress, marks ...mark) {
			for _, m := range marks {
				if taken[m].Outcome == "" {
					taken[m] = result
				}
			}
		}
		for i, p := range other.progress {
			it := other.Items[i]
			if it.Browser != browser {
				continue
			}
			exact := mark{browser, it.Actions}
			if overlaps && p.Acted && p.Outcome != Unconfirmed {
				take(sent, exact)
			}
			switch {
			case p.holdsUp():
				for _, m := range it.marks() {
					taken[m] = unconfirmed
				}
			case !p.Acted || p.Outcome == Unconfirmed:
			case mayCorrect && p.Posted != "" && p.Outcome != Done && !p.SentAll:
				take(begun, it.marks(p.Posted)...)
			case mayCorrect && p.Posted != "" && hasFailed:
				take(done, it.marks(p.Posted)...)
			case isGuarded && (p.Outcome == Done || p.SentAll) && it.Row > 0 && it.Data != "":
				take(done, exact)
			}
		}
	}
	return taken
}

func sentAlready(earlier, r *run, who auth.Principal) error {
	if who.Kind == auth.Agent {
		return fault.New(fault.Forbidden, "The run %s has sent this row already, or one with the same addresses and cells, so it was not sent again. Only to do it once more, send it with again: %q.", earlier.id, r.id)
	}
	return fault.New(fault.Forbidden,
		`A run of %s has sent this row already, or one with the same addresses and cells, so it was not sent again. To do it once more, run the task with "Also repeat rows that were done before", or with --again.`, earlier.StartedAt.Format("2006-01-02 15:04"))
}

func postedAlready(earlier, r *run, who auth.Principal) error {
	if who.Kind == auth.Agent {
		return fault.New(fault.Forbidden,
			"The run %s may have posted this row before it stopped at a later step, so it was not sent again. Look on the site. To finish or repeat it, send only such rows, with again: %q.", earlier.id, r.id)
	}
	return fault.New(fault.Forbidden,
		`A run of %s may have posted this row before it stopped at a later step, so it was not sent again. Look on the site. To do it once more, run only such rows with "Also repeat rows that were done before", or with --again.`, earlier.StartedAt.Format("2006-01-02 15:04"))
}
