package runs

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"cubby/chrome"
	"cubby/internal/auth"
	"cubby/internal/fault"
	"cubby/internal/gate"
	"cubby/internal/home"
	"cubby/internal/presence"
	"cubby/internal/sheet"
	"cubby/internal/tasks"
)

var (
	timeout  = fault.Relayed(fault.Timeout, "Too slow.")
	notFound = fault.Relayed("element_not_found", "Not there.")
	paused   = fault.Relayed(fault.Paused, "Paused.")
	lost     = fault.Relayed(fault.NotConnected, "Gone.")
)

// failing fails a tool, without sending it, where the browser or the typed text is which. "" is everywhere.
func failing(tool, which string, err error) func(context.Context, place) (*Report, error) {
	return func(_ context.Context, at place) (*Report, error) {
		if at.tool == tool && (which == "" || which == at.browser || which == at.typed) {
			return nil, err
		}
		return nil, nil
	}
}

// holding keeps the first use of a tool waiting. It returns once that has begun.
func (w *world) holding(tool string, request Request) (id string, release func()) {
	reached, released := make(chan bool, 1000), make(chan bool)
	w.trouble = func(ctx context.Context, at place) (*Report, error) {
		if at.tool != tool {
			return nil, nil
		}
		reached <- true
		select {
		case <-released:
			return nil, nil
		case <-ctx.Done():
			return &Report{Evidence: gate.Evidence{Input: gate.Sent}}, ctx.Err()
		}
	}
	id = w.start(agent, request)
	<-reached
	return id, func() { close(released) }
}

func TestOutcomesFollowTheEvidence(t *testing.T) {
	sent, confirmed := gate.Evidence{Input: gate.Sent}, gate.Evidence{Input: gate.Confirmed}
	for name, c := range map[string]struct {
		tool       string
		report     *Report
		err        error
		answer     gate.Answer
		want       Outcome
		isRepeated bool
	}{
		"all well":               {answer: answered, want: Done},
		"click sends nothing":    {want: Unconfirmed},
		"page does not load":     {tool: "navigate", report: &Report{Evidence: sent}, err: timeout, want: Failed, isRepeated: true},
		"page is an error":       {tool: "navigate", report: &Report{Evidence: confirmed, HTTPStatus: 503}, want: Failed, isRepeated: true},
		"signed out":             {tool: "navigate", err: fault.Relayed(fault.SignedOut, ""), want: SignedOut, isRepeated: true},
		"other account":          {tool: "navigate", err: fault.Relayed(fault.OtherAccount, ""), want: OtherAccount, isRepeated: true},
		"first field is missing": {tool: "fill", err: notFound, want: Failed, isRepeated: true},
		"paused at first":        {tool: "fill", err: paused, want: Refused, isRepeated: true},
		"paused after a fill":    {tool: "click", err: paused, want: Refused},
		"button is missing":      {tool: "click", err: notFound, want: Failed},
		"click times out":        {tool: "click", report: &Report{Evidence: sent}, err: timeout, want: Unconfirmed},
		"click is unconfirmed":   {tool: "click", report: &Report{Evidence: sent}, want: Unconfirmed},
		"form is invalid":        {tool: "click", report: &Report{Evidence: confirmed, Invalid: []string{"x"}}, want: Failed},
		"server refuses":         {tool: "click", report: &Report{Evidence: confirmed, HTTPStatus: 422}, want: Failed},
		"server breaks down":     {tool: "click", report: &Report{Evidence: confirmed, HTTPStatus: 502}, want: Unconfirmed},
		"wait fails":             {tool: "wait", err: timeout, want: Unconfirmed},
		"paused before the read": {tool: "page", err: paused, want: Unconfirmed},
		"read misses its target": {tool: "page", err: notFound, want: Failed},
		"no answer":              {answer: gate.Answer{Pending: true}, want: Unconfirmed},
		"dialog stays":           {answer: gate.Answer{Dialog: true}, want: Unconfirmed},
		"fetch is refused":       {answer: gate.Answer{HTTPStatus: 403}, want: Failed},
		"fetch is cut off":       {answer: gate.Answer{NetworkError: "ERR_EMPTY_RESPONSE"}, want: Unconfirmed},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, "a")
			w.answer, w.trouble = c.answer, func(_ context.Context, at place) (*Report, error) {
				if at.tool == c.tool {
					return c.report, c.err
				}
				return nil, nil
			}
			run := w.run(posting(w.names, "1"))
			w.expect(run, "done: "+string(c.want))
			w.answer, w.trouble, w.posts = answered, nil, nil
			if w.resumed(run.ID, Repeat{}); (len(w.posts) == 1) != c.isRepeated || run.CanResume != c.isRepeated {
				t.Errorf("the resume has posted %q", w.posts)
			}
		})
	}
}

func TestAnUnconfirmedRowHoldsUpLaterRuns(t *testing.T) {
	w := newWorld(t, "a", "b")
	w.trouble = failing("wait", "2", timeout)
	first := posting([]string{"a"}, "1", "2")
	first.SaveAs = "post"
	doubtful := w.run(first)
	w.expect(doubtful, "done: done unconfirmed")
	w.expectPosts("a:1", "a:2")
	w.boot(&mortalFiles{})
	w.trouble = nil

	byName := Request{Task: "POST", Group: "shops", Rows: &sheet.Table{Columns: []string{"status", "Text"}, Rows: [][]string{{"new", "2"}, {"", "3"}}}}
	second := w.run(byName)
	w.expect(second, "done: unconfirmed done done done")
	w.expectPosts("a:3", "b:2", "b:3")

	corrected := posting([]string{"a"}, "2")
	corrected.Steps[2], corrected.Steps[3] = step("click", "selector", "text=Post"), step("wait", "until", "text", "value", "Posted")
	literal := posting([]string{"a"})
	literal.Steps[1] = step("fill", "selector", "#text", "value", "2")
	w.expect(w.run(corrected), "done: unconfirmed")
	w.expect(w.run(literal), "done: unconfirmed")
	w.expectPosts()

	corrected.RepeatUnconfirmed = true
	w.expect(w.run(corrected), "done: done")
	w.resumed(doubtful.ID, Repeat{All: true})
	w.resumed(second.ID, Repeat{All: true})
	w.expectPosts("a:2")
}

func TestThePersonChecksRows(t *testing.T) {
	w := newWorld(t, "a")
	w.trouble = failing("wait", "", timeout)
	request := posting(w.names, "1", "2")
	request.Values = map[string]string{"pin": "8642"}
	request.Steps = append([]tasks.Step{request.Steps[0], step("fill", "selector", "#password", "value", "{{pin}}")}, request.Steps[1:]...)
	id := w.run(request).ID
	w.trouble, w.posts = nil, nil
	seen, err := w.Get(person, id)
	must(t, err)
	if got := fmt.Sprint(seen.Results[1].Input, seen.Results[1].Site); got != "map[text:2]https://shop.test" || w.finish(id).Results[1].Input != nil {
		t.Errorf("the person sees %s, or an agent does", got)
	}
	must(t, w.Check(person, id, []int{0}, true))
	must(t, w.Check(person, id, nil, false))
	w.expect(w.resumed(id, Repeat{}), "done: done done")
	w.expectPosts("a:2")
}

func TestTheSameCallAgainIsTheSameRun(t *testing.T) {
	w := newWorld(t, "a")
	request, again := posting(w.names, "1"), presence.NewCaller(agent.Principal, "another session", "Codex")
	id, release := w.holding("click", request)
	whileRunning := w.start(again, request)
	release()
	_, err := w.Wait(t.Context(), agent, id, nil)
	must(t, err)
	w.boot(&mortalFiles{})
	if undelivered := w.start(again, request); whileRunning != id || undelivered != id {
		t.Fatal("the same call has begun another run")
	}
	w.finish(id)
	w.expectPosts("a:1")
	w.boot(&mortalFiles{})
	w.run(request) // the caller has had the results, so it means another run
	w.expectPosts("a:1")
}

func TestACorrectedFileSendsOnlyItsOtherRows(t *testing.T) {
	w := newWorld(t, "a")
	w.trouble = failing("click", "3", notFound)
	w.run(posting(w.names, "1", "typo", "3"))
	w.trouble, w.posts = nil, nil
	corrected := posting(w.names, "1", "2", "3")
	second := w.run(corrected)
	w.expect(second, "done: refused done done")
	w.expectPosts("a:2", "a:3")
	corrected.Again = second.ID
	w.run(corrected)
	w.expectPosts("a:1", "a:2", "a:3")
}

func TestTheSameCallRepeatsOnlyItsUnconfirmedRows(t *testing.T) {
	w := newWorld(t, "a")
	w.trouble = failing("wait", "2", timeout)
	request := posting(w.names, "1", "2")
	w.run(request)
	w.expectPosts("a:1", "a:2")
	request.RepeatUnconfirmed = true
	for range 2 {
		run, err := w.Wait(t.Context(), agent, w.start(agent, request), nil)
		must(t, err)
		w.Delivered(agent, run, true)
	}
	w.expectPosts("a:2")
}

func TestARepeatedResumeRepeatsOnce(t *testing.T) {
	w := newWorld(t, "a")
	w.trouble = failing("wait", "", timeout)
	id := w.run(posting(w.names, "1")).ID
	for range 2 {
		must(t, w.Resume(agent, id, Repeat{All: true}))
		run, err := w.Wait(t.Context(), agent, id, nil)
		must(t, err)
		w.Delivered(agent, run, true)
	}
	w.expectPosts("a:1", "a:1")
	w.finish(id)
	w.resumed(id, Repeat{All: true})
	w.expectPosts("a:1")
}

func TestTwoRunsNeverTakeTheSameRow(t *testing.T) {
	w := newWorld(t, "a")
	first, release := w.holding("click", posting(w.names, "1", "2"))
	second := w.start(person, posting(w.names, "2", "3"))
	release()
	w.expect(w.finish(first), "done: done done")
	w.expect(w.finish(second), "done: refused done")
	w.expectPosts("a:1", "a:2", "a:3")

	// A stopped run's rows that another has done since, and a stopped run that is started again.
	request := posting(w.names, "4", "5", "6")
	stopped, release := w.holding("wait", request)
	must(t, w.Cancel(agent, stopped))
	release()
	w.expect(w.finish(stopped), "stopped: done waiting waiting")
	w.run(posting(w.names, "5"))
	w.expect(w.finish(w.start(person, request)), "done: done refused done")
	w.expectPosts("a:4", "a:5", "a:6")
}

func TestACancelSendsNoFurtherAction(t *testing.T) {
	w := newWorld(t, "a", "b")
	id, release := w.holding("fill", posting(w.names, "1"))
	must(t, w.Cancel(agent, id))
	release()
	w.expect(w.finish(id), "stopped: failed waiting")
	w.expectPosts()
}

func TestADisconnectEndsTheRun(t *testing.T) {
	w, roster := newWorld(t, "a"), auth.OpenRoster(home.Dir(t.TempDir()), nil)
	connected := agent
	var err error
	connected.Principal, err = roster.Admit("claude-code", "")
	must(t, err)
	w.trouble = func(ctx context.Context, at place) (*Report, error) {
		if at.tool != "click" {
			return nil, nil
		}
		must(t, roster.Disconnect("claude-code"))
		<-ctx.Done()
		return &Report{Evidence: gate.Evidence{Input: gate.Sent}}, ctx.Err()
	}
	w.expect(w.finish(w.start(connected, posting(w.names, "1", "2"))), "stopped: unconfirmed waiting")
}

func TestOnlyAWrongTaskStopsTheRun(t *testing.T) {
	w := newWorld(t, "a", "b", "c", "d", "e", "f")
	w.trouble = failing("fill", "", notFound)
	wrong := w.run(posting(w.names, "1"))
	w.expect(wrong, "stopped: failed failed failed failed failed waiting")
	w.expect(w.resumed(wrong.ID, Repeat{}), "done: failed failed failed failed failed failed")
	w.expect(w.run(posting(w.names[:1], "1", "2", "3", "4")), "stopped: failed failed failed waiting")

	w.trouble = failing("fill", "a", notFound)
	w.expect(w.run(posting(nil, "a:1", "a:2", "a:3", "a:4", "b:5")), "done: failed failed failed failed done")
	w.trouble = failing("navigate", "", fault.Relayed(fault.SignedOut, ""))
	w.expect(w.run(posting(w.names, "1")), "done:"+strings.Repeat(" signed_out", 6))
	w.trouble = failing("navigate", "a", lost)
	w.expect(w.run(posting(w.names[:2], "7", "8")), "stopped: failed waiting done done")
}

func TestWhatIsWrongIsRefusedAtOnce(t *testing.T) {
	w := newWorld(t, "a", "b")
	for want, change := range map[string]func(*Request){
		`named "c"`:                  func(r *Request) { r.Browsers = []string{"a", "c"} },
		`Row 2: None`:                func(r *Request) { *r = posting(nil, "a:1", "c:2") },
		`Row 2: It has to name`:      func(r *Request) { *r = posting(nil, "a:1", "2") },
		`not among the chosen`:       func(r *Request) { *r = posting([]string{"a"}, "b:1") },
		`Row 2: The steps need a co`: func(r *Request) { r.JSONRows[1] = tasks.Values{"txet": "2"} },
		`need a value for {{text}}`:  func(r *Request) { r.JSONRows = nil },
		`There are no rows`:          func(r *Request) { r.JSONRows = []tasks.Values{} },
		`both a value and a column`:  func(r *Request) { r.Values = map[string]string{"Text": "x"} },
		`Row 2: Step 3`:              func(r *Request) { r.JSONRows[1]["text"], r.Steps[2] = "", step("click", "selector", "text={{text}}") },
		`"店铺" names browsers`:        func(r *Request) { r.JSONRows[0]["店铺"], r.JSONRows[1]["店铺"] = "a", "B" },
		`holds a ref`:                func(r *Request) { r.Steps[2] = step("click", "selector", "@12") },
		`empty tab`:                  func(r *Request) { r.Steps = r.Steps[1:] },
		`Say where`:                  func(r *Request) { r.Browsers = nil },
		`in a group "other"`:         func(r *Request) { r.Browsers, r.Group = nil, "other" },
		`either steps or`:            func(r *Request) { r.Task = "post" },
		`10002 results`:              func(r *Request) { r.JSONRows = make([]tasks.Values, 5001) },
	} {
		request := posting(w.names, "1", "2")
		change(&request)
		if _, err := w.Start(agent, request); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
	if len(w.List(person)) > 0 {
		t.Error("a refused request has begun a run")
	}
}

func TestARestrictedAgentSeesOnlyItsBrowsers(t *testing.T) {
	w := newWorld(t, "mine", "theirs")
	w.rules.Allowed = map[string][]string{agent.Principal.ID: {chrome.IDOf("mine")}}
	shared, hidden := w.start(person, posting(w.names, "1")), w.start(person, posting(w.names[1:], "2"))
	inGroup := posting(nil, "3")
	inGroup.Group = "shops"
	w.expect(w.run(inGroup), "done: done")
	seen := w.finish(shared)
	w.expect(seen, "done: done")
	_, unknown := w.Get(agent, hidden)
	_, named := w.Start(agent, posting([]string{"nobody"}, "4"))
	if all := string(encodeLines[any](seen, w.List(agent), named.Error())); strings.Contains(all, "theirs") || strings.Contains(all, hidden) || unknown == nil {
		t.Errorf("the agent has learnt of another browser: %s", all)
	}
	if !fault.Is(w.Resume(agent, shared, Repeat{}), fault.Forbidden) {
		t.Error("the agent steers a run in another browser")
	}
}

func TestATaskIsSavedOnceItHasWorked(t *testing.T) {
	w := newWorld(t, "a")
	request := posting(w.names, "customer")
	request.SaveAs = "post"
	request.Steps = append(request.Steps, step("fill", "selector", "#password", "value", "hunter2"), step("fill", "selector", "#city", "value", "Wuhan"))
	w.trouble = failing("navigate", "", timeout)
	id := w.run(request).ID
	if _, err := w.Tasks().Get("post"); err == nil {
		t.Fatal("a task that never worked was saved")
	}
	w.trouble = nil
	run := w.resumed(id, Repeat{})
	saved := read(t, filepath.Join(w.dir, "tasks", "post.json"))
	if strings.Contains(saved, "hunter2") || strings.Contains(saved, "customer") || !strings.Contains(saved, "Wuhan") || run.Task != "post" {
		t.Error(saved)
	}
	if got := fmt.Sprint(run.Table(false)); got != "{[browser row outcome said] [[a 1 done a says customer]] [] 0}" {
		t.Error(got)
	}
}
