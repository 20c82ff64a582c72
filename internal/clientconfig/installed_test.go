package clientconfig

import (
	"os"
	"path/filepath"
	"testing"
)

func TestConnectingDoesNotMakeAClientInstalled(t *testing.T) {
	home := t.TempDir()
	for _, name := range Variables() {
		t.Setenv(name, "")
	}
	for _, name := range []string{"HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"} {
		t.Setenv(name, home)
	}
	for _, client := range All() {
		if client.File == "" {
			continue
		}
		for _, command := range []string{"cubby", "moved"} { // the second leaves a backup
			if _, err := client.Connect(Entry{Command: command, Args: []string{"stdio"}}); err != nil || client.InstallSkill() != nil {
				t.Fatal(client.ID, err)
			}
		}
		for _, other := range All() {
			if other.IsInstalled() {
				t.Fatalf("%s is installed after connecting %s", other.ID, client.ID)
			}
		}
	}
	codex, _ := Find("codex")
	if err := os.WriteFile(filepath.Join(codex.sign, "auth.json"), nil, 0o600); err != nil || !codex.IsInstalled() {
		t.Error("its own file does not count", err)
	}
}
