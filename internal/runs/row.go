package runs

import (
	"context"
	"encoding/json"
	"maps"
	"net/http"
	"strings"

	"cubby/internal/fault"
	"cubby/internal/gate"
	"cubby/internal/tasks"
)

// row takes one item through the steps, and judges what came of it.
type row struct {
	*job
	index  int
	values tasks.Values
	secret map[int]bool

	// step counts from 1, and is 0 before the first.
	step    int
	kept    map[string]json.RawMessage
	partial []string
	// lastAction is the latest step that may have changed something, and answered the latest whose requests are known to have gone well.
	lastAction, answered int
	proof                proof
	posts                posts
	// digests are those of digestsByStep.
	digests []string

	// cause and plainError are the row's failure, without what it means for the steps before.
	cause      fault.Code
	plainError *Problem
}

func (r *row) hasActed() bool { return r.lastAction > 0 }

// ctx lets a row that has acted outlive a cancel for a moment, so that its result is known.
func (r *row) ctx(isAction bool) context.Context {
	if isAction || r.hasActed() {
		return r.allowed
	}
	return r.wanted
}

func (r *row) do(tab Tab) progress {
	for i, step := range r.in.Steps {
		if r.needsAnswerBefore(i) {
			if result, hasEnded := r.awaitAnswer(tab); hasEnded {
				return result
			}
		}
		if i > 0 && readsAtOnce(step) && r.answered < i && (!readsAtOnce(r.in.Steps[i-1]) || r.lastAction == i) {
			// Nobody would notice that a value is only "Loading". What the answer says of an action is judged later.
			if answer, err := tab.AwaitAnswer(r.ctx(false)); err == nil && !answer.Pending && !answer.Dialog {
				r.posts.answer(answer)
			}
		}
		r.step = i + 1
		if result, hasEnded := r.send(tab, step, acts(r.in.Steps, i)); hasEnded {
			return result
		}
	}
	if result, hasEnded := r.awaitAnswer(tab); hasEnded {
		return result
	}
	if err := r.proof.doubt(); err != nil {
		r.step = r.proof.lacking
		return r.unconfirmed(err)
	}
	done := r.result(Done, nil)
	done.Note = strings.TrimSpace(r.proof.note() + " " + done.Note)
	return done
}

// needsAnswerBefore reports whether a step would hide what has come of the last action.
// The tab knows only what its latest action has set off, so a refused Save has to be seen before the Close that follows it.
func (r *row) needsAnswerBefore(index int) bool {
	step := r.in.Steps[index]
	return leavesPage(step) || r.hasActed() && !isEntry(r.in.Steps[r.lastAction-1]) && acts(r.in.Steps, index) && step.ShortTool() != "dialog"
}

func (r *row) send(tab Tab, step tasks.Step, isAction bool) (result progress, hasEnded bool) {
	filled, err := tasks.Fill(step, r.values)
	if err != nil && step.Optional && len(tasks.Missing([]tasks.Step{step}, namesOf(r.values))) > 0 {
		return result, false // it needs what a skipped step would have kept
	} else if err != nil {
		return r.stoppedBy(err), true
	}
	isAnnounced := false
	report, err := tab.Do(r.ctx(isAction), filled, func() error {
		if !isAction {
			return nil
		}
		if err := r.whyStopped(); err != nil {
			return err
		}
		err := r.announce(r.index, progress{Outcome: Unconfirmed, Acted: true, FailedStep: r.step, Error: problemOf(fault.New(fault.Cancelled,
			"Cubby was closed or has crashed after it began this step, so the row may or may not have happened. Check it on the site."))}, r.secret)
		isAnnounced = err == nil
		return err
	})
	wasSent := isAnnounced && report.Input != gate.NotSent
	if wasSent {
		r.lastAction, r.secret[r.step-1] = r.step, report.Secret
	}
	switch {
	case err != nil && wasSent && report.Input == gate.Sent:
		return r.unconfirmed(err), true
	case err != nil:
		return r.stoppedBy(err), true
	case len(report.Invalid) > 0:
		return r.result(Failed, invalidForm(report.Invalid)), true
	case report.HTTPStatus >= http.StatusBadRequest || report.NetworkError != "":
		return r.badAnswer(report.HTTPStatus, report.NetworkError, wasSent || r.answered < r.lastAction), true
	case wasSent && report.Input != gate.Confirmed:
		return r.unconfirmed(fault.New(fault.Timeout, "The step was sent, but Cubby could not see its result.")), true
	}
	if isAnnounced && !r.hasActed() {
		_ = r.announce(r.index, progress{Outcome: Waiting}, r.secret) // a failure has stopped the run, and leaves the more careful word
	}
	r.keep(step.As, report)
	r.proof.add(r.step, step, report)
	r.posts.add(r.step, step, wasSent, r.proof)
	return result, false
}

func namesOf(values tasks.Values) (names []string) {
	for name := range values {
		names = append(names, name)
	}
	return names
}

func (r *row) keep(name string, report Report) {
	var value any
	if name == "" || decode(report.Value, &value) != nil {
		return
	}
	maps.DeleteFunc(r.values, func(other string, _ any) bool { return sameName(name)(other) })
	if r.kept == nil {
		r.kept = map[string]json.RawMessage{}
	}
	r.values[name], r.kept[name] = value, report.Value
	if report.IsPartial {
		r.partial = append(r.partial, name)
	}
}

// awaitAnswer holds the row until the server has answered its actions. To leave the page sooner could cut a request off.
func (r *row) awaitAnswer(tab Tab) (result progress, hasEnded bool) {
	if r.answered == r.lastAction {
		return result, false
	}
	answer, err := tab.AwaitAnswer(r.allowed)
	if r.posts.answer(answer); err == nil && answer.IsGood() {
		// The load of another address says nothing of the input before it.
		if r.answered = r.lastAction; answer.FromSite && !leavesPage(r.in.Steps[r.lastAction-1]) {
			r.proof.confirm()
		}
		return result, false
	}
	r.step = r.lastAction
	switch {
	case err != nil:
		return r.unconfirmed(err), true
	case answer.Dialog:
		return r.unconfirmed(fault.New("dialog_open", "The page has opened a dialog that no step answers. Add a step that does.")), true
	case answer.Pending:
		return r.unconfirmed(fault.New(fault.Timeout, "The server has not answered in time.")), true
	case answer.LedToSignIn:
		return r.unconfirmed(fault.New(fault.SignedOut, "The server has answered with its sign-in page.")), true
	case answer.Invalid:
		return r.result(Failed, invalidForm(nil)), true
	}
	return r.badAnswer(answer.HTTPStatus, answer.NetworkError, true), true
}

func invalidForm(fields []string) error {
	return fault.New(fault.InvalidArgument, "The browser's validation has stopped the form. Correct the row's values. %s", strings.Join(fields, " "))
}

// badAnswer judges a request that went wrong. A server that refuses has done nothing, but one that breaks down may have done it all.
func (r *row) badAnswer(status int, networkError string, answersAction bool) progress {
	err := fault.New(fault.NavigationFailed, "The server has answered with the HTTP status %d.", status)
	if networkError != "" {
		err = fault.New(fault.NavigationFailed, "A request has failed with %s.", networkError)
	}
	if answersAction && (networkError != "" || status >= http.StatusInternalServerError) {
		return r.unconfirmed(err)
	}
	return r.result(Failed, err)
}

// stoppedBy judges a failure of which it is known what it did in its own step.
func (r *row) stoppedBy(err error) progress {
	code := fault.From(err).Code
	if stop := r.whyStopped(); stop != nil && !r.hasActed() {
		return progress{Outcome: Waiting}
	} else if stop != nil && code == fault.Cancelled {
		err = stop
	}
	if r.hasActed() && r.lastAction < r.step && r.leavesDoubt(code) {
		return r.unconfirmed(err)
	}
	stopped := r.result(outcomeOf(code), err)
	stopped.SentAll = r.hasActed() && !actsFrom(r.in.Steps, r.step-1)
	return stopped
}

// leavesDoubt reports whether a step that has failed without sending anything leaves open what came of the actions before it.
func (r *row) leavesDoubt(code fault.Code) bool {
	isUnanswered := r.answered < r.lastAction
	switch {
	case r.in.Steps[r.step-1].ShortTool() == "wait":
		return true
	case code == "element_not_found" || code == "ambiguous":
		return false // it has seen the page
	case !actsFrom(r.in.Steps, r.step-1):
		return true
	}
	return isUnanswered && (code == "dialog_open" || isLoss(code))
}

func outcomeOf(code fault.Code) Outcome {
	switch code {
	case fault.SignedOut:
		return SignedOut
	case fault.OtherAccount:
		return OtherAccount
	case fault.Paused, fault.Forbidden, fault.UnknownInstance, fault.Declined, fault.NeedsApproval:
		return Refused
	default:
		return Failed
	}
}

func (r *row) unconfirmed(err error) progress {
	if stop := r.whyStopped(); stop != nil && fault.Is(err, fault.Cancelled) {
		err = stop
	}
	return r.result(Unconfirmed, err)
}

func (r *row) result(outcome Outcome, err error) progress {
	p := progress{Outcome: outcome, Acted: r.hasActed(), Values: r.kept}
	if step := r.posts.last(); step > 0 {
		p.Posted = r.digests[step-1]
	}
	if r.partial != nil {
		p.Note = "May be incomplete: " + strings.Join(r.partial, ", ")
	}
	if err == nil {
		return p
	}
	known := fault.From(err)
	r.cause, r.plainError = known.Code, problemOf(known)
	if outcome == Unconfirmed {
		err = fault.New(known.Code, "%v The row may or may not have happened. Check it on the site.", known)
	} else if p.Acted {
		err = fault.New(known.Code, "%v The steps up to %d had been sent, so a resume does not repeat this row.", known, r.lastAction)
	}
	p.FailedStep, p.Error = r.step, problemOf(err)
	return p
}
