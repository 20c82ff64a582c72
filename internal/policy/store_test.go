package policy

import (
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
	if rules := Load(dir, nil).Current(); rules.IsPaused("a") || !rules.IsPaused("b") || !rules.ReadOnly["a"] {
		t.Errorf("%+v", rules)
	}
}

func TestAFileThatCannotBeReadPausesAllAndIsLeftAlone(t *testing.T) {
	for _, content := range []string{"", "{", "{}", `{"format": 3}`, `{"format": 2, "paused": []}`} {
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
