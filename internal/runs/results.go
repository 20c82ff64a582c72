package runs

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"time"

	"cubby/internal/auth"
	"cubby/internal/lang"
	"cubby/internal/presence"
	"cubby/internal/sheet"
)

// deliveryTime is how long a reply may take to leave Cubby. If Cubby is killed sooner, the results count as undelivered.
const deliveryTime = 2 * time.Second

// Get returns a run with its results.
func (e *Engine) Get(caller presence.Caller, id string) (Run, error) {
	names := map[string]string{}
	for _, instance := range e.c.Browsers() {
		names[instance.ID()] = instance.Name
	}
	e.mu.Lock()
	defer e.unlock()
	r, err := e.find(caller.Principal, id)
	if err != nil {
		return Run{}, err
	}
	whole := e.view(r, caller.Principal, func(out *Run, i int, p progress) {
		it := r.Items[i]
		out.Results = append(out.Results, Result{
			Index: i, BrowserID: it.Browser, Browser: cmp.Or(names[it.Browser], r.Browsers[it.Browser]), Row: it.Row,
			Outcome: p.Outcome, Values: p.Values, Note: p.Note, FailedStep: p.FailedStep, Error: p.Error, Checked: p.Checked, Elsewhere: p.Elsewhere,
		})
	})
	if caller.Principal.Kind == auth.Person {
		r.addDetails(&whole)
	}
	return whole, nil
}

// List returns the runs in which the caller may see a browser, the newest first, without their results.
func (e *Engine) List(caller presence.Caller) []Run {
	e.mu.Lock()
	defer e.unlock()
	list := []Run{}
	for _, r := range slices.Backward(e.runs) {
		if summary := e.view(r, caller.Principal, nil); summary.Total > 0 {
			list = append(list, summary)
		}
	}
	return list
}

func (e *Engine) view(r *run, who auth.Principal, addResult func(*Run, int, progress)) Run {
	out := Run{
		ID: r.id, Task: r.Task, By: r.By, State: r.status.State, Reason: r.status.Reason,
		StartedAt: r.StartedAt, EndedAt: r.status.EndedAt, Counts: map[Outcome]int{}, Names: r.Names, Saved: r.status.Saved,
	}
	if !r.isDelivered && r.Starter == starterOf(who) {
		out.Output = r.Output
	}
	rules := e.c.Rules()
	for i, p := range r.progress {
		if !rules.Admits(who, r.Items[i].Browser) {
			continue
		}
		if r.isUnderWay(i) {
			p = progress{Outcome: Waiting}
		}
		out.Total++
		out.Counts[p.Outcome]++
		if p.isUnchecked() {
			out.Unchecked++
		}
		out.CanResume = out.CanResume || p.isRepeatable() && r.job == nil && r.Input != nil
		if addResult != nil {
			addResult(&out, i, p)
		}
	}
	return out
}

// Wait returns the run once it has ended, or as it is when ctx ends. report, if set, hears how many rows have had their turn.
func (e *Engine) Wait(ctx context.Context, caller presence.Caller, id string, report func(done, total int64)) (Run, error) {
	for reported := -1; ctx.Err() == nil; {
		summary, news, err := e.watch(caller.Principal, id)
		if err != nil {
			return Run{}, err
		}
		if done := summary.Total - summary.Counts[Waiting]; report != nil && done > reported {
			reported = done
			report(int64(done), int64(summary.Total))
		}
		if summary.State != Running {
			break
		}
		select {
		case <-news:
		case <-ctx.Done():
		}
	}
	return e.Get(caller, id)
}

func (e *Engine) watch(who auth.Principal, id string) (summary Run, news <-chan struct{}, err error) {
	e.mu.Lock()
	defer e.unlock()
	r, err := e.find(who, id)
	if err != nil {
		return summary, nil, err
	}
	return e.view(r, who, nil), r.news, nil
}

// Delivered says that the caller is being sent this run's results. askedToRepeat says that its call had repeatUnconfirmed.
func (e *Engine) Delivered(caller presence.Caller, sent Run, askedToRepeat bool) {
	e.mu.Lock()
	defer e.unlock()
	r, err := e.find(caller.Principal, sent.ID)
	if err != nil || r.job != nil || !r.status.EndedAt.Equal(sent.EndedAt) {
		return
	}
	if !askedToRepeat {
		r.status.Repeated = false // after another call, a further repeatUnconfirmed is no retry
	}
	if r.isDelivered || r.Starter != starterOf(caller.Principal) {
		return
	}
	r.isDelivered = true
	time.AfterFunc(deliveryTime, func() {
		e.mu.Lock()
		defer e.unlock()
		if e.life.Err() == nil {
			e.noteDelivery(r)
		}
	})
}

func (e *Engine) noteDelivery(r *run) {
	if known := r.status; r.isDelivered && !known.Delivered {
		known.Delivered = true
		_ = e.note(r, entry{Status: &known}) // at worst, the results are given once more
	}
}

// Table returns the results for a file. The person gets the errors in their language.
func (r Run) Table(forPerson bool) sheet.Table {
	has := func(what func(Result) bool) bool { return slices.ContainsFunc(r.Results, what) }
	var table sheet.Table
	table.Rows = make([][]string, len(r.Results))
	add := func(name string, cell func(Result) string) {
		for taken := name; slices.ContainsFunc(table.Columns, sameName(name)); {
			name = taken + " " + strconv.Itoa(len(table.Columns)+1)
		}
		table.Columns = append(table.Columns, name)
		for i, result := range r.Results {
			table.Rows[i] = append(table.Rows[i], cell(result))
		}
	}
	add(browserColumn, func(result Result) string { return result.Browser })
	if has(func(result Result) bool { return result.Row > 0 }) {
		add("row", func(result Result) string { return strconv.Itoa(result.Row) })
	}
	add("outcome", func(result Result) string { return string(result.Outcome) })
	for _, name := range r.Names {
		add(name, func(result Result) string {
			var value any
			_ = decode(result.Values[name], &value) // a step that kept nothing leaves its cell empty
			return textOf(value)
		})
	}
	if has(func(result Result) bool { return result.Note != "" }) {
		add("note", func(result Result) string { return result.Note })
	}
	if has(func(result Result) bool { return result.Error != nil }) {
		add("error", func(result Result) string { return result.explain(forPerson) })
	}
	return table
}

func (r Result) explain(forPerson bool) string {
	switch {
	case r.Error == nil:
		return ""
	case r.FailedStep == 0 && forPerson:
		return r.Error.ForPerson()
	case r.FailedStep == 0:
		return r.Error.Message
	}
	if forPerson {
		return lang.T("At step %d: %s", r.FailedStep, r.Error.ForPerson())
	}
	return lang.NewMessage("At step %d: %s", r.FailedStep, r.Error.Message).String()
}
