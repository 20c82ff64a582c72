package runs

import (
	"cmp"
	"context"
	"log/slog"
	"maps"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"cubby/internal/fault"
	"cubby/internal/presence"
)

const (
	// cancelGrace is how long an action that is under way has to show its result after a cancel.
	cancelGrace = 5 * time.Second
	// While no row is done and all fail alike, a browser is put aside after severalRows, and the run stops after severalBrowsers.
	// The second is higher, since a few accounts often share a trouble of their own.
	severalRows     = 3
	severalBrowsers = 5
)

// job is the work on a run, from its start or a resume to its end.
type job struct {
	e      *Engine
	r      *run
	in     *input
	caller presence.Caller
	// wanted ends when no further action may be sent. allowed ends when even a step that is under way has to end.
	wanted, allowed context.Context
	unwant, abort   context.CancelCauseFunc

	// The engine's lock guards the rest.
	underWay map[int]bool
	// tried has the items that had failed before. They do not count against the task again, or no resume would get past them.
	tried    map[int]bool
	failures firstFailures
	// lost is the failure of a browser that has gone in the middle of its rows.
	lost error
}

// firstFailures watches for a task that is wrong.
type firstFailures struct {
	first     progress
	byBrowser map[string]int
	// isCleared says that a row was done, or has failed in another way.
	isCleared bool
}

func (f *firstFailures) add(browser string, p progress) {
	switch {
	case p.Outcome != Failed && p.Outcome != Unconfirmed || p.FailedStep == 0 || isLoss(p.Error.Code):
		return
	case f.first.Error == nil:
		f.first = p
	case f.first.FailedStep != p.FailedStep || f.first.Error.Code != p.Error.Code:
		f.isCleared = true
	}
	f.byBrowser[browser]++
}

func (f *firstFailures) holdBack(browser string) bool {
	return !f.isCleared && (f.byBrowser[browser] >= severalRows || len(f.byBrowser) >= severalBrowsers)
}

// isLoss reports whether the browser or the tab has gone. If the person has closed it, they want no more of the run there.
func isLoss(code fault.Code) bool { return code == fault.NotConnected || code == "tab_not_found" }

func (r *run) isUnderWay(index int) bool { return r.job != nil && r.job.underWay[index] }

// launch runs under the engine's lock.
func (e *Engine) launch(r *run, caller presence.Caller, tried map[int]bool) {
	j := &job{e: e, r: r, in: r.Input, caller: caller, underWay: map[int]bool{}, tried: tried}
	j.failures = firstFailures{
		byBrowser: map[string]int{}, isCleared: slices.ContainsFunc(r.progress, func(p progress) bool { return p.Outcome == Done }),
	}
	j.allowed, j.abort = context.WithCancelCause(e.life)
	j.wanted, j.unwant = context.WithCancelCause(j.allowed)
	r.job = j
	e.apply(r)
	e.working.Go(func() {
		defer j.abort(nil)
		defer caller.Principal.AfterDisconnect(func() { j.abort(caller.Principal.Disconnected()) })()
		// The second round is for browsers that were put aside before another showed that the task is right.
		aside := j.visitAll(j.r.browsersInOrder())
		j.visitAll(aside)
		j.end()
	})
}

func (j *job) cancel(cause error) {
	j.unwant(cause)
	time.AfterFunc(cancelGrace, func() { j.abort(cause) })
}

// whyStopped is nil while the job is wanted.
func (j *job) whyStopped() error {
	if j.e.life.Err() != nil {
		return interrupted()
	}
	return context.Cause(j.wanted)
}

func (p *plan) browsersInOrder() (ids []string) {
	for _, it := range p.Items {
		if !slices.Contains(ids, it.Browser) {
			ids = append(ids, it.Browser)
		}
	}
	return ids
}

func (j *job) visitAll(browsers []string) (aside []string) {
	var visits sync.WaitGroup
	room := make(chan struct{}, max(1, j.e.c.AtOnce()))
	isAside := make([]bool, len(browsers))
	for i, browser := range browsers {
		room <- struct{}{}
		visits.Go(func() {
			defer func() { <-room }()
			defer j.containPanic()
			isAside[i] = j.visit(browser)
		})
	}
	visits.Wait()
	for i, browser := range browsers {
		if isAside[i] {
			aside = append(aside, browser)
		}
	}
	return aside
}

// containPanic stops this run alone. A row that was under way stays as the journal has it.
func (j *job) containPanic() {
	if cause := recover(); cause != nil {
		slog.Error("panic", "run", j.r.id, "cause", cause, "stack", string(debug.Stack()))
		j.abort(fault.New(fault.Internal, "The run has hit a fault in Cubby. Cubby's log has more."))
	}
}

func (j *job) waitingIn(browser string) (indexes []int) {
	j.e.mu.Lock()
	defer j.e.unlock()
	for i, it := range j.r.Items {
		if it.Browser == browser && j.r.progress[i].Outcome == Waiting {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

func (j *job) holdsBack(browser string) bool {
	j.e.mu.Lock()
	defer j.e.unlock()
	return j.failures.holdBack(browser)
}

// announce puts on the disk what would be true of a row if Cubby were killed now.
func (j *job) announce(index int, ifKilled progress, secret map[int]bool) error {
	j.e.mu.Lock()
	defer j.e.unlock()
	j.underWay[index] = true
	entries := j.entriesFor(index, ifKilled, secret)
	if err := j.r.journal.append(entries...); err != nil {
		j.unwant(err)
		return err
	}
	for _, one := range entries {
		j.r.apply(one)
	}
	return nil
}

// entriesFor gives a row's entry, after one for what its steps have newly shown about secret fields.
func (j *job) entriesFor(index int, p progress, secret map[int]bool) (entries []entry) {
	known := j.r.status
	known.Secret = map[int]bool{}
	maps.Copy(known.Secret, j.r.status.Secret)
	for step, isSecret := range secret {
		known.Secret[step] = known.Secret[step] || isSecret
	}
	if !maps.Equal(known.Secret, j.r.status.Secret) {
		entries = append(entries, entry{Status: &known})
	}
	return append(entries, entry{Item: index, Progress: &p})
}

// conclude stores what came of a row.
func (j *job) conclude(index int, p progress, secret map[int]bool) {
	j.e.mu.Lock()
	defer j.e.unlock()
	delete(j.underWay, index)
	if err := j.e.note(j.r, j.entriesFor(index, p, secret)...); err != nil {
		j.unwant(err)
	}
	if p.Outcome == Done {
		j.failures.isCleared = true
	} else if !j.tried[index] {
		j.failures.add(j.r.Items[index].Browser, p)
	}
}

func (j *job) noteLoss() {
	j.e.mu.Lock()
	defer j.e.unlock()
	j.lost = fault.New(fault.NotConnected, "A browser or the run's tab was closed, or has crashed, so its other rows still wait. Resume the run to go on.")
}

func (j *job) end() {
	name, saved, notSaved := j.save()
	e, r := j.e, j.r
	e.mu.Lock()
	defer e.unlock()
	ended := r.status
	ended.State, ended.EndedAt, ended.Reason, ended.Saved = Finished, time.Now(), problemOf(notSaved), saved
	reason := j.whyStopped()
	if r.hasWaiting() || reason != nil && !r.isAllDone() {
		if first := j.failures.first; reason == nil && j.lost == nil && first.Error != nil {
			reason = fault.New(first.Error.Code, "The first rows have all failed at step %d in the same way, so the task seems wrong, and the others were not tried. Correct it, or resume the run to try more.", first.FailedStep)
		}
		ended.State, ended.Reason = Stopped, problemOf(cmp.Or(reason, j.lost))
	}
	r.job = nil
	_ = e.note(r, entry{Status: &ended}) // without this line, the next start finds the run interrupted
	if saved != nil && name != r.Task {
		r.Task = name
		e.rewrite(r)
	}
	e.tidy()
}

// save keeps the task if it was asked for and a row is done, and returns the task's name.
func (j *job) save() (string, *Saved, error) {
	j.e.mu.Lock()
	hasWorked := slices.ContainsFunc(j.r.progress, func(p progress) bool { return p.Outcome == Done })
	secret := j.r.status.Secret
	j.e.unlock()
	if j.in.SaveAs == "" || !hasWorked || j.caller.Principal.Disconnected() != nil {
		return "", nil, nil
	}
	task, replaced, err := j.e.c.Tasks.Save(j.e.draft(j.caller.Principal, j.in, secret))
	if err != nil {
		return "", nil, fault.New(fault.From(err).Code, "The task was not saved. %v", fault.From(err))
	}
	return task.Name, &Saved{task.Parameters(), replaced}, nil
}
