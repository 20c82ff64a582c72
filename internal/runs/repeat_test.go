package runs

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"cubby/internal/fault"
	"cubby/internal/gate"
	"cubby/internal/tasks"
)

// age moves the end of every run into the past.
func (w *world) age(by time.Duration) {
	w.mu.Lock()
	defer w.unlock()
	for _, r := range w.runs {
		r.status.EndedAt = r.status.EndedAt.Add(-by)
	}
}

func TestTheSameRoundIsDoneAgainOnlyOnceItIsWhollyDone(t *testing.T) {
	w := newWorld(t, "a", "b")
	round := posting(w.names)
	round.Values = map[string]string{"text": "hi"}
	w.trouble = failing("navigate", "b", fault.Relayed(fault.SignedOut, ""))
	id := w.run(round).ID
	w.trouble = nil
	w.age(time.Hour)
	w.expect(w.run(round), "done: done signed_out")
	w.resumed(id, Repeat{})
	w.expectPosts("a:hi", "b:hi")
	w.run(round)
	w.expectPosts("a:hi", "b:hi")
}

func TestACorrectedTaskDoesNotPostAgain(t *testing.T) {
	fill, post, typed := step("fill", "value", "{{text}}"), step("click"), step("fill", "value", "hi")
	write := gate.Answer{HTTPStatus: 200, FromSite: true, HasWrite: true}
	for name, c := range map[string]struct {
		before    []tasks.Step
		failing   string
		answer    gate.Answer
		hasRows   bool
		isRefused bool
	}{
		"a form":                        {[]tasks.Step{fill, post}, "press", answered, true, true},
		"a form without rows":           {[]tasks.Step{typed, post}, "press", answered, false, true},
		"a button that writes":          {[]tasks.Step{post}, "press", write, false, true},
		"a post that only a wait shows": {[]tasks.Step{fill, post, step("wait", "until", "text")}, "press", gate.Answer{}, true, true},
		"a read between two actions":    {[]tasks.Step{fill, post}, "page", answered, true, true},
		"a dialog that does not come":   {[]tasks.Step{fill, post}, "dialog", answered, true, true},
		"a link":                        {[]tasks.Step{post}, "press", answered, false, false},
		"a link and a read":             {[]tasks.Step{post}, "page", answered, false, false},
		"a click that asks no server":   {[]tasks.Step{fill, post}, "press", gate.Answer{}, true, false},
		"a post that is refused":        {[]tasks.Step{fill, post}, "press", gate.Answer{HTTPStatus: 422, FromSite: true, HasWrite: true}, true, false},
		"a sign-in that all rows share": {[]tasks.Step{typed, post, fill}, "press", write, true, false},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, "a")
			task := func(selector string) Request {
				request := posting(w.names, "1")
				if !c.hasRows {
					request.JSONRows = nil
				}
				request.Steps = slices.Concat(request.Steps[:1], c.before, []tasks.Step{step(c.failing, "selector", selector), step("fill", "value", selector)})
				return request
			}
			w.answer, w.trouble = c.answer, failing(c.failing, "", notFound)
			w.expect(w.run(task("#wrong")), "done: failed")
			w.boot(&mortalFiles{})
			w.trouble, w.posts = nil, nil
			corrected := task("#right")
			second := w.run(corrected)
			if isRefused := second.Results[0].Outcome == Refused; isRefused != c.isRefused || isRefused != (len(w.posts) == 0) {
				t.Fatalf("it has posted %q: %s", w.posts, encodeLines(second))
			}
			if corrected.Again = second.ID; c.isRefused && w.run(corrected).Results[0].Outcome == Refused {
				t.Error("again does not repeat it")
			}
		})
	}
}

func TestACorrectedSelectorSendsOnlyTheRowsThatItFailed(t *testing.T) {
	w := newWorld(t, "a")
	w.trouble = failing("click", "2", notFound)
	request := posting(w.names, "1", "2")
	w.expect(w.run(request), "done: done failed")
	w.trouble, w.posts = nil, nil
	request.Steps[2] = step("click", "selector", "text=Post")
	w.expect(w.finish(w.start(person, request)), "done: refused done")
	w.expectPosts("a:2")
}

func TestAFileThatIsRunAgainSendsOnlyItsNewRows(t *testing.T) {
	w := newWorld(t, "a")
	w.trouble = failing("page", "2", notFound)
	w.expect(w.run(posting(w.names, "1", "2")), "done: done failed")
	w.trouble, w.posts = nil, nil
	w.age(3 * 24 * time.Hour)
	longer := posting(w.names, "1", "2", "3")
	second := w.finish(w.start(person, longer))
	w.expect(second, "done: refused refused done")
	if message := second.Results[0].Error.Message; !strings.Contains(message, "--again") {
		t.Error(message)
	}
	w.expectPosts("a:3")
	longer.RepeatDone = true
	w.finish(w.start(person, longer))
	w.expectPosts("a:1", "a:2", "a:3")
	picked := posting(w.names, "3", "2", "1")
	picked.OnlyNewRows = true
	w.expect(w.finish(w.start(person, picked)), "done: refused refused refused")
	w.finish(w.start(person, posting(w.names, "3", "2", "1"))) // the same rows after a wholly done run
	w.expectPosts("a:1", "a:2", "a:3")

	w.expect(w.run(posting(w.names, "3", "4")), "done: refused done")
	w.age(guardedFor)
	w.expect(w.run(posting(w.names, "3", "4")), "done: done done")
}

func TestInputThatTheSiteDoesNotAnswerNeedsOtherEvidence(t *testing.T) {
	for steps, want := range map[string]string{
		"click": "unconfirmed", "fill": "unconfirmed", "fill click page": "unconfirmed", "fill press navigate page": "unconfirmed",
		"click text click": "unconfirmed", "click load": "unconfirmed", "fill click skipped": "unconfirmed", "page click": "unconfirmed",
		"fill click text": "done", "click text optional": "done", "fill download": "done", "hover": "done", "exec": "done",
		"click page": "done Step 2 got no answer from the site.", "fill extract": "done Step 2 got no answer from the site.",
	} {
		t.Run(steps, func(t *testing.T) {
			w := newWorld(t, "a")
			request := Request{Browsers: w.names, Steps: []tasks.Step{step("navigate", "url", "https://shop.test/")}}
			names := strings.Fields("navigate " + steps)
			for _, name := range names[1:] {
				own, isKnown := map[string]tasks.Step{
					"text": step("wait", "until", "text"), "skipped": step("wait", "until", "text"), "load": step("wait", "until", "load"),
					"optional": {Tool: "click", Optional: true}, "download": step("click"), "hover": step("mouse", "action", "hover"),
				}[name]
				if !isKnown {
					own = step(name)
				}
				request.Steps = append(request.Steps, own)
			}
			w.answer, w.trouble = gate.Answer{}, func(context.Context, place) (*Report, error) {
				name := names[0]
				names = names[1:]
				return &Report{Evidence: gate.Evidence{Input: gate.Confirmed, Skipped: name == "skipped"}, HasDownload: name == "download"}, nil
			}
			if result := w.run(request).Results[0]; strings.TrimSpace(string(result.Outcome)+" "+result.Note) != want {
				t.Errorf("got %s, want %s", encodeLines(result), want)
			}
		})
	}
}

func TestASavedTaskKnowsItsBrowsersName(t *testing.T) {
	w := newWorld(t, "a", "b")
	request := posting(nil)
	request.Steps[1].Arguments["value"], request.JSONRows, request.SaveAs = "by {{Browser}}", []tasks.Values{{"browser": "A"}}, "sign"
	if saved := w.run(request).Saved; saved == nil || saved.Parameters != nil {
		t.Errorf("it was saved as %+v", saved)
	}
	w.expectPosts("a:by a")
	w.run(Request{Task: "sign", Group: "shops"})
	w.expectPosts("a:by a", "b:by b")
}

func correctedPosting(w *world, texts ...string) Request {
	request := posting(w.names, texts...)
	request.Steps[2] = step("click", "selector", "text=Post")
	return request
}

func TestATaskThatIsCorrectedWhileItRunsDoesNotPostAgain(t *testing.T) {
	w := newWorld(t, "a")
	reached, corrected := make(chan struct{}), make(chan struct{})
	var hasFailed, hasWaited bool
	w.trouble = func(_ context.Context, at place) (*Report, error) {
		if at.tool == "click" && at.typed == "2" && !hasFailed {
			hasFailed = true
			return nil, notFound
		}
		if at.tool == "page" && at.typed == "3" && !hasWaited {
			hasWaited = true
			close(reached)
			<-corrected
		}
		return nil, nil
	}
	first := w.start(agent, posting(w.names, "1", "2", "3"))
	<-reached
	second := w.start(agent, correctedPosting(w, "1", "2", "3"))
	close(corrected)
	w.finish(first)
	w.finish(second)
	w.expectPosts("a:1", "a:2", "a:3")
}

func TestATaskThatIsCorrectedAfterAnUnconfirmedRowDoesNotPostAgain(t *testing.T) {
	w := newWorld(t, "a")
	w.trouble = failing("wait", "2", notFound)
	w.run(posting(w.names, "1", "2"))
	w.trouble = nil
	w.run(correctedPosting(w, "1", "2"))
	w.expectPosts("a:1", "a:2")
}
