package runs

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"cubby/chrome"
	"cubby/internal/auth"
	"cubby/internal/events"
	"cubby/internal/gate"
	"cubby/internal/policy"
	"cubby/internal/presence"
	"cubby/internal/tasks"
)

var (
	agent    = presence.NewCaller(auth.Principal{Kind: auth.Agent, ID: "codex"}, "1", "Codex")
	person   = Person("Window")
	answered = gate.Answer{HTTPStatus: 200, FromSite: true}
)

// world is a data folder, some browsers and a site. It outlives each Cubby that runs in it.
type world struct {
	*Engine
	t      *testing.T
	dir    string
	names  []string
	rules  policy.Rules
	atOnce int
	quit   context.CancelFunc
	// trouble, if set, may decide how a step ends. It runs in place of the site, after the journal entry.
	trouble func(ctx context.Context, at place) (*Report, error)
	answer  gate.Answer

	site sync.Mutex
	// posts has "browser:text" for each click that has reached the site.
	posts []string
	open  map[string]int
}

// place is a step in a browser, with what its row has typed so far.
type place struct{ browser, tool, typed string }

func newWorld(t *testing.T, names ...string) *world {
	w := &world{t: t, dir: t.TempDir(), names: names, atOnce: 1, open: map[string]int{}, answer: answered}
	w.boot(&mortalFiles{})
	t.Cleanup(func() { w.shutDown() })
	return w
}

func (w *world) shutDown() {
	if w.quit != nil {
		w.quit()
		w.Close(time.Minute)
	}
}

func (w *world) boot(f *mortalFiles) {
	w.shutDown()
	var life context.Context
	life, w.quit = context.WithCancel(context.Background())
	f.die = w.quit
	w.Engine = open(life, Config{
		Dir: filepath.Join(w.dir, "runs"), Tasks: tasks.NewStore(w.dir, func() {}), Bus: &events.Bus{},
		Rules: func() policy.Rules { return w.rules }, AtOnce: func() int { return w.atOnce },
		Browsers: func() (instances []chrome.Instance) {
			for _, name := range w.names {
				instances = append(instances, chrome.Instance{Name: name, Groups: []string{"shops"}})
			}
			return instances
		},
	}, f)
	w.UseTools(w)
}

// mortalFiles dies at one write, of which a share reaches the disk. Nothing does after that.
type mortalFiles struct {
	diesAt, writes int
	share          float64
	// isFull fails the writes, but leaves Cubby alive.
	isFull bool
	die    func()
}

func (f *mortalFiles) write(data []byte, store func([]byte) error) error {
	if f.writes++; f.diesAt == 0 || f.writes < f.diesAt {
		return store(data)
	} else if f.writes == f.diesAt {
		_ = store(data[:int(f.share*float64(len(data)))])
	}
	if !f.isFull {
		f.die()
	}
	return errors.New("not written")
}

func (f *mortalFiles) replace(path string, whole []byte) error {
	return f.write(whole, func(data []byte) error {
		if len(data) < len(whole) {
			return nil
		}
		return cmp.Or(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, data, 0o600))
	})
}

func (f *mortalFiles) appendAt(path string, offset int64, data []byte) error {
	return f.write(data, func(data []byte) error { return diskFiles{}.appendAt(path, offset, data) })
}

func (*world) CheckStep(tasks.Step) error          { return nil }
func (*world) CheckFiles(string, tasks.Step) error { return nil }

func (w *world) Borrow(_ context.Context, _ presence.Caller, id string, _ []tasks.Step) (Browser, error) {
	id = w.names[slices.IndexFunc(w.names, func(name string) bool { return chrome.IDOf(name) == id })]
	w.site.Lock()
	defer w.site.Unlock()
	if w.open[id]++; w.open[id] > 1 {
		w.t.Errorf("two runs work in %s at once", id)
	}
	return &fakeTab{w: w, browser: id}, nil
}

// fakeTab plays a browser too.
type fakeTab struct {
	w              *world
	browser, typed string
}

func (t *fakeTab) OpenTab(context.Context) (Tab, error) {
	return &fakeTab{w: t.w, browser: t.browser}, nil
}
func (*fakeTab) Close() {}

func (t *fakeTab) GiveBack() {
	t.w.site.Lock()
	defer t.w.site.Unlock()
	t.w.open[t.browser]--
}

func (t *fakeTab) AwaitAnswer(ctx context.Context) (gate.Answer, error) { return t.w.answer, ctx.Err() }

func (t *fakeTab) Do(ctx context.Context, step tasks.Step, beforeSending func() error) (Report, error) {
	if err := ctx.Err(); err != nil {
		return Report{}, err
	}
	if err := beforeSending(); err != nil {
		return Report{}, err
	}
	if step.Tool == "fill" {
		t.typed = textOf(step.Arguments["value"])
	}
	report, err := Report{Evidence: gate.Evidence{Input: gate.Confirmed, Secret: step.Arguments["selector"] == "#password"}}, error(nil)
	report.Value, _ = json.Marshal(t.browser + " says " + t.typed)
	if t.w.trouble != nil {
		var other *Report
		if other, err = t.w.trouble(ctx, place{t.browser, step.Tool, t.typed}); other != nil {
			report = *other
		} else if err != nil {
			report = Report{}
		}
	}
	if step.Tool == "click" && report.Input != gate.NotSent {
		t.w.site.Lock()
		defer t.w.site.Unlock()
		t.w.posts = append(t.w.posts, t.browser+":"+t.typed)
	}
	return report, err
}

func step(tool string, arguments ...string) tasks.Step {
	s := tasks.Step{Tool: tool, Arguments: map[string]any{}}
	for pair := range slices.Chunk(arguments, 2) {
		s.Arguments[pair[0]] = pair[1]
	}
	return s
}

// posting posts each text. "b:hello" goes to the browser b alone.
func posting(browsers []string, texts ...string) Request {
	read := step("page")
	read.As = "said"
	request := Request{Browsers: browsers, Steps: []tasks.Step{
		step("navigate", "url", "https://shop.test/"), step("fill", "selector", "#text", "value", "{{text}}"),
		step("click", "selector", "#post"), step("wait", "until", "load"), read,
	}}
	for _, text := range texts {
		row := tasks.Values{"text": text}
		if browser, own, isRouted := strings.Cut(text, ":"); isRouted {
			row = tasks.Values{"Browser": browser, "text": own}
		}
		request.JSONRows = append(request.JSONRows, row)
	}
	return request
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (w *world) start(caller presence.Caller, request Request) string {
	w.t.Helper()
	started, err := w.Start(caller, request)
	must(w.t, err)
	return started.ID
}

// finish waits for a run's end, and takes its results as a client would.
func (w *world) finish(id string) Run {
	w.t.Helper()
	run, err := w.Wait(w.t.Context(), agent, id, nil)
	must(w.t, err)
	w.Delivered(agent, run, false)
	return run
}

func (w *world) run(request Request) Run {
	w.t.Helper()
	return w.finish(w.start(agent, request))
}

func (w *world) resumed(id string, repeat Repeat) Run {
	w.t.Helper()
	must(w.t, w.Resume(agent, id, repeat))
	return w.finish(id)
}

// expect compares a run's state and outcomes, such as "done: done failed".
func (w *world) expect(run Run, want string) {
	w.t.Helper()
	got := string(run.State) + ":"
	for _, result := range run.Results {
		got += " " + string(result.Outcome)
	}
	if got != want {
		w.t.Fatalf("got %q, want %q\n%s", got, want, encodeLines(run))
	}
}

// expectPosts requires that exactly these posts have come since the last call.
func (w *world) expectPosts(want ...string) {
	w.t.Helper()
	if slices.Sort(w.posts); fmt.Sprint(w.posts) != fmt.Sprint(want) {
		w.t.Fatalf("the site has got %q, want %q", w.posts, want)
	}
	w.posts = nil
}

func (w *world) journal(id string) string { return filepath.Join(w.dir, "runs", id+journalExtension) }

func read(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}
