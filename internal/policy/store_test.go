package policy

import (
	"errors"
	"os"
	"testing"

	"cubby/internal/events"
	"cubby/internal/fault"
	"cubby/internal/home"
)

func load(t *testing.T, content string) (*Store, home.Dir) {
	dir := home.Dir(t.TempDir())
	if err := os.WriteFile(dir.Path("control.json"), []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return Load(dir, &events.Bus{}), dir
}

func TestFormat1KeepsItsRules(t *testing.T) {
	s, dir := load(t, `{"format": 1, "pausedAll": true, "paused": {"a": false}, "readOnly": {"a": true}}`)
	if err := s.Migrate(); err != nil {
		t.Fatal(err)
	}
	if rules := Load(dir, nil).Current(); rules.IsPaused("a") || !rules.IsPaused("b") || rules.Modes["a"].Default() != ReadOnly {
		t.Errorf("%+v", rules)
	}
}

func TestAFileThatCannotBeReadPausesAllAndIsLeftAlone(t *testing.T) {
	for _, content := range []string{"", "{", "{}", `{"format": 4}`, `{"format": 2, "paused": []}`} {
		s, dir := load(t, content)
		_ = s.Migrate()
		if kept, _ := os.ReadFile(dir.Path("control.json")); !s.Current().IsPaused("a") || s.Damage() == nil || string(kept) != content {
			t.Errorf("%q gave %+v, and is now %q", content, s.Current(), kept)
		}
	}
}

func TestAPauseWaitsForNoDisk(t *testing.T) {
	s, dir := load(t, `{"format": 2}`)
	heard, done := make(chan bool), make(chan error)
	s.bus.Subscribe(func(events.Event) { heard <- s.Current().IsPaused("a") })
	s.path = dir.Path("control.json", "below a file")
	s.saving.Lock()
	go func() { done <- s.Apply(Pause("a", true)) }()
	if !<-heard {
		t.Error("the pause did not hold while the file was being written")
	}
	s.saving.Unlock()
	if err := <-done; !fault.Is(err, fault.Storage) || !s.Current().IsPaused("a") {
		t.Error(err)
	}
}

// restricted gives a folder whose rules limit a client and a browser.
func restricted(t *testing.T) home.Dir {
	s, dir := load(t, `{"format": 2}`)
	for _, change := range []Change{AllowOnly("codex", []string{"a"}), AllowOnly("other", nil), LimitSites("a", Sites{"example.com"})} {
		if err := s.Apply(change); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// resumed gives the rules after a start, a resume and another start.
func resumed(t *testing.T, dir home.Dir) Rules {
	s := Load(dir, &events.Bus{})
	if err := errors.Join(s.Migrate(), s.Apply(ResumeAll)); err != nil {
		t.Fatal(err)
	}
	return Load(dir, nil).Current()
}

func TestDamageLiftsNoRuleEvenAfterAResume(t *testing.T) {
	const deleted = "deleted"
	for _, content := range []string{
		deleted, "", "{", `{"format": 4}`, `{"format": 2} {}`, `{"format": 2, "site": {}}`,
		`{"format": 2, "sites": {"a": []}}`, `{"format": 2, "sites": {"a": ["a b"]}}`, `{"format": 2, "allowed": {"codex": "a"}}`,
	} {
		dir := restricted(t)
		_ = os.WriteFile(dir.Path("control.json"), []byte(content), 0o600)
		if content == deleted {
			_ = os.Remove(dir.Path("control.json"))
		}
		if s, isDamage := Load(dir, nil), content != deleted; s.Current().PausedAll != isDamage || (s.Damage() != nil) != isDamage {
			t.Errorf("%q gave %+v, %v", content, s.Current(), s.Damage())
		}
		if r := resumed(t, dir); !r.Allows("codex", "a") || r.Allows("codex", "b") || r.Allows("other", "a") || !r.Allows("cursor", "b") || r.Sites["a"].Covers("bad.test") {
			t.Errorf("%q gave %+v", content, r)
		}
	}
}

func TestWithoutTheSpareCopyTooNoAgentHasABrowser(t *testing.T) {
	dir := restricted(t)
	for _, name := range []string{"control.json", "control.last-good"} {
		_ = os.WriteFile(dir.Path(name), []byte("{"), 0o600)
	}
	if r := resumed(t, dir); r.Allows("codex", "a") || r.Allows("cursor", "a") || r.Allows("other", "a") {
		t.Errorf("%+v", r)
	}
}
