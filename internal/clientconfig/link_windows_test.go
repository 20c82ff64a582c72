package clientconfig

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"cubby/internal/platform/disk"
)

func TestTraeStartsAProgramWhosePathHasASpace(t *testing.T) {
	self, err := os.Executable()
	must(t, err)
	program, err := os.ReadFile(self)
	must(t, err)
	path := filepath.Join(t.TempDir(), "Ada Li (工作)", "cubby.exe")
	must(t, disk.Ensure(path, program, 0o755))
	client, err := Find("trae")
	must(t, err)
	entry := client.RelayEntry(Entry{Command: path, Args: []string{"-test.list=TestTraeStarts", "--", "a b"}}, "KEY")
	output, err := exec.Command(entry.Command, entry.Args...).Output()
	if strings.Contains(entry.Command, " ") || strings.TrimSpace(string(output)) != t.Name() {
		t.Errorf("%v printed %q (%v)", entry, output, err)
	}
}
