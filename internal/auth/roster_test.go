package auth

import (
	"os"
	"sync"
	"testing"

	"cubby/internal/clientconfig"
	"cubby/internal/events"
	"cubby/internal/home"
)

// admission says how a relay gets in: "proved", "bare" or "refused".
func admission(r *Roster, id, key string) string {
	principal, err := r.Admit(id, key)
	if err != nil {
		return "refused"
	}
	return map[bool]string{true: "bare", false: "proved"}[principal.IsBare]
}

func expectAdmission(t *testing.T, r *Roster, id, key, want string) {
	t.Helper()
	if got := admission(r, id, key); got != want {
		t.Errorf("%s with the key %q is %s, not %s", id, key, got, want)
	}
}

func TestAKeyProvesOneClientUntilItIsDisconnected(t *testing.T) {
	dir := home.Dir(t.TempDir())
	running, command := OpenRoster(dir, &events.Bus{}), OpenRoster(dir, nil)
	key, _ := command.Connect("codex")
	expectAdmission(t, running, "codex", key, "proved")
	expectAdmission(t, running, "codex", "", "bare")
	expectAdmission(t, running, "codex", key[1:], "refused")
	expectAdmission(t, running, "cursor", key, "bare")

	admitted, _ := running.Admit("codex", key)
	if err := command.Disconnect("codex"); err != nil {
		t.Fatal(err)
	}
	if running.Reload(); admitted.Disconnected() == nil {
		t.Error("a session that has begun goes on")
	}
	restarted := OpenRoster(dir, nil)
	if upgraded, _ := restarted.Upgrade("codex", key); upgraded != "" {
		t.Error("a start has revived an entry that could not be taken out")
	}
	expectAdmission(t, restarted, "codex", key, "refused")
	expectAdmission(t, restarted, "codex", "", "refused")

	next, _ := command.Connect("codex")
	expectAdmission(t, running, "codex", next, "proved")
	expectAdmission(t, running, "codex", key, "refused")
}

func TestADamagedRosterLetsNoDisconnectedClientBackIn(t *testing.T) {
	dir := home.Dir(t.TempDir())
	_ = OpenRoster(dir, nil).Disconnect("codex")
	if err := os.WriteFile(dir.Path("agents.json"), []byte("{"), 0o600); err != nil {
		t.Fatal(err)
	}
	r := OpenRoster(dir, nil)
	if r.Damage() == nil {
		t.Error("the damage is not told")
	}
	key, _ := r.Connect("cursor")
	expectAdmission(t, OpenRoster(dir, nil), "cursor", key, "proved")
	expectAdmission(t, OpenRoster(dir, nil), "codex", "", "refused")
}

func TestADisconnectionHoldsEvenIfItCannotBeStored(t *testing.T) {
	dir := home.Dir(t.TempDir())
	r := OpenRoster(dir, &events.Bus{})
	key, _ := r.Connect("codex")
	_ = os.Remove(dir.Path("agents.lock"))
	if err := os.MkdirAll(dir.Path("agents.lock", "in the way"), 0o700); err != nil {
		t.Fatal(err)
	}
	if r.Disconnect("codex") == nil {
		t.Error("the failure is not told")
	}
	r.Reload()
	expectAdmission(t, r, "codex", key, "refused")
}

func TestCommandsAtTheSameTimeLoseNoKey(t *testing.T) {
	dir := home.Dir(t.TempDir())
	var commands sync.WaitGroup
	for _, id := range clientconfig.IDs()[:5] {
		commands.Go(func() { _, _ = OpenRoster(dir, nil).Connect(id) })
	}
	commands.Wait()
	for _, id := range clientconfig.IDs()[:5] {
		if OpenRoster(dir, nil).Key(id) == "" {
			t.Errorf("%s has no key", id)
		}
	}
}
