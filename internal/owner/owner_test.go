package owner_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cubby/internal/apptest"
	"cubby/internal/events"
	"cubby/internal/fault"
	"cubby/internal/owner"
	"cubby/internal/policy"
)

// person runs operations by their routes, as the command line does.
type person struct {
	*testing.T
	*apptest.Cubby
}

func start(t *testing.T, names ...string) person { return person{t, apptest.Start(t, names...)} }

func (p person) try(operation, argument string) (any, error) {
	at := slices.IndexFunc(owner.Routes(), func(route owner.Route) bool { return route.RouteName() == operation })
	return owner.Routes()[at].Serve(p.Context(), p.Owner, json.NewDecoder(strings.NewReader(argument)))
}

// do takes an operation and its argument, then the next.
func (p person) do(steps ...string) (result any) {
	p.Helper()
	for step := range slices.Chunk(steps, 2) {
		var err error
		result, err = p.try(step[0], step[1])
		apptest.Must(p.T, err)
	}
	return result
}

func (p person) refused(operation, argument string, code fault.Code) {
	p.Helper()
	if _, err := p.try(operation, argument); !fault.Is(err, code) {
		p.Errorf("%s %s: want %s, got %v", operation, argument, code, err)
	}
}

// expect requires how the browsers stand, in memory and on disk.
func (p person) expect(want string) {
	p.Helper()
	live, _ := p.do("state", "{}").(owner.Summary)
	var lines []string
	for i, browser := range live.Browsers {
		lines = append(lines, browser.Name+": "+browser.Describe())
		if stored := owner.StoredSummary(p.Home).Browsers[i]; stored.Paused != browser.Paused || stored.ReadOnly != browser.ReadOnly {
			p.Errorf("the disk has %+v", stored)
		}
	}
	if got := strings.Join(lines, "; "); got != want {
		p.Errorf("got  %s\nwant %s", got, want)
	}
}

func (p person) expectShortcuts(want ...string) {
	p.Helper()
	entries, _ := os.ReadDir(p.Desktop)
	var got []string
	for _, entry := range entries {
		got = append(got, strings.Split(entry.Name(), " (")[0])
	}
	if !slices.Equal(got, want) {
		p.Errorf("the desktop has %q, want %q", got, want)
	}
}

const work = `{"name": "Work"}`

func TestABrowsersOwnPauseOutlastsTheTick(t *testing.T) {
	p := start(t, "Bank", "Work")
	p.do("pause", `{"name": "Bank"}`, "pause-all", `{"on": true}`)
	p.expect("Bank: paused, connected; Work: paused, connected")
	p.do("pause-all", `{"on": false}`)
	p.expect("Bank: paused, connected; Work: connected")
	p.do("resume", "{}")
	p.expect("Bank: connected; Work: connected")
}

func TestANewBrowserHasNoRulesOfARemovedOne(t *testing.T) {
	p := start(t, "Work")
	p.refused("remove", work, fault.BrowserRunning)
	p.do("read-only", `{"name": "Work", "on": true}`, "pause", "{}", "resume", work, "close", work, "remove", work)
	p.expectShortcuts()
	p.do("create", work)
	p.expect("Work: paused, connected")
	p.do("resume", "{}")
	p.expect("Work: connected")

	p.refused("restore", work, fault.InvalidArgument)
	p.do("rename", `{"name": "Work", "text": "New"}`, "restore", work)
	p.expect("New: connected; Work: read-only, closed")
	p.expectShortcuts("New", "Work")

	t.Log("nor of one that was deleted by hand")
	restored, _ := p.Owner.Browser("Work")
	apptest.Must(t, os.RemoveAll(filepath.Dir(restored.ProfileDir)))
	p.do("create", work)
	p.expect("New: connected; Work: connected")
}

func TestARenamedBrowserKeepsWhatIsItsOwn(t *testing.T) {
	p := start(t, "Work", "Bank")
	apptest.Must(t, os.WriteFile(p.Home.Settings(), []byte(`{"instances": {"work": {"proxy": "http://127.0.0.1:1"}}}`), 0o600))
	before, _ := p.do("read-only", `{"name": "Work", "on": true}`, "note", `{"name": "Work", "text": "Ann's\nshop "}`).(owner.Outcome)
	p.refused("rename", `{"name": "Work", "text": " bank"}`, fault.InvalidArgument)
	p.refused("rename", `{"name": "Work", "text": ""}`, fault.InvalidArgument)
	after, _ := p.do("rename", `{"name": "Work", "text": "Job"}`).(owner.Outcome)
	if flags := p.Settings.Current().BrowserFlags("Job"); after.ProfileDir != before.ProfileDir || after.Note != "Ann's shop" || len(flags) != 1 {
		t.Errorf("%+v, with the flags %q", after, flags)
	}
	p.refused("launch", work, fault.UnknownInstance)
	p.do("create", work)
	p.expect("Bank: connected; Job: read-only, connected; Work: connected")
	p.expectShortcuts("Bank", "Job", "Work")
}

func TestBadArgumentsChangeNothing(t *testing.T) {
	p := start(t, "Work")
	p.do("start-page", `{"name": "Work", "text": "example.test"}`)
	p.refused("start-page", `{"name": "Work", "text": "javascript:alert(1)"}`, fault.InvalidArgument)
	p.refused("note", fmt.Sprintf(`{"name": "Work", "text": %q}`, strings.Repeat("长", 501)), fault.InvalidArgument)
	p.refused("create", work, fault.InvalidArgument)
	p.refused("repair", work, fault.InvalidArgument)
	p.refused("pause", `{"name": 1}`, fault.InvalidArgument)
	p.refused("pause", `{"name": "Nobody"}`, fault.UnknownInstance)
	p.refused("agent", `{"name": "emacs", "on": true}`, fault.InvalidArgument)
	if outcome, _ := p.do("set-up-extension", work).(owner.Outcome); outcome.DefaultURL != "https://example.test" || outcome.Note != "" {
		t.Errorf("%+v", outcome)
	}
	p.expect("Work: connected")
}

// await runs a step, and returns the first event of a type that follows it.
func await[E events.Event](p person, step func()) E {
	heard := make(chan E, 100)
	defer p.Owner.Follow(func(event events.Event) {
		if wanted, ok := event.(E); ok {
			heard <- wanted
		}
	})()
	step()
	return <-heard
}

func TestChangesArePublished(t *testing.T) {
	p := start(t, "Work")
	pushed := await[events.Pushed](p, func() { p.Send("Work", `{"type":"event","event":"prompt"}`+"\n[1]") })
	if pushed.Name+string(pushed.Data) != "prompt[1]" {
		t.Errorf("%+v", pushed)
	}
	state := p.Owner.State()
	beat := await[events.Heartbeat](p, func() { p.Send("Work", `{"type":"heartbeat"}`) })
	if !state.Apply(beat) || state.Browsers[0].LastHeartbeat != beat.At || state.Apply(events.RulesChanged{}) {
		t.Errorf("%+v", state)
	}
	await[events.RulesChanged](p, func() { p.Send("Work", `{"type":"question","question":"pause"}`) })
	if browser, _ := p.Owner.Browser("Work"); !browser.Paused {
		t.Error("the popup's pause did not hold")
	}
	p.do("resume", "{}")
	await[events.InstallationChanged](p, func() { p.do("agent", `{"name": "cursor", "on": true}`) })
	await[events.Notice](p, func() {
		if p.do("show", "{}") != true {
			t.Error("a follower does not count as an icon")
		}
	})
	await[events.SettingsChanged](p, func() { apptest.Must(t, os.WriteFile(p.Home.Settings(), []byte("{"), 0o600)) })
	if state = p.Owner.State(); len(state.Troubles) != 1 || !state.Agents[2].Configured {
		t.Errorf("%+v", state)
	}
	if traces, _ := p.do("trace", "{}").([]owner.Trace); len(traces) != 2 || traces[1].Lines[0] != "a stage" {
		t.Errorf("%+v", traces)
	}
}

func TestAFolderIsMarkedAgainstTheFirstRelease(t *testing.T) {
	p := start(t)
	stored, _ := os.ReadFile(p.Home.Path("control.json"))
	if !strings.Contains(strings.ReplaceAll(string(stored), " ", ""), `"format":2`) || policy.Load(p.Home, nil).Damage() != nil {
		t.Errorf("%s", stored)
	}
	if !p.Owner.TakeWelcome() || p.Owner.TakeWelcome() {
		t.Error("the welcome is not shown exactly once")
	}
}
