package install

import (
	"testing"

	"cubby/internal/home"
	"cubby/internal/platform/disk"
)

func TestUninstallingKeepsWhatAgentsSavedInTheDataFolder(t *testing.T) {
	dir := home.Dir(t.TempDir())
	stays := map[string]bool{dir.Path("texts", "a.csv"): true, dir.Path("screenshots", "a.png"): true, dir.Path("logs", "cubby.log"): false}
	for path := range stays {
		if err := disk.Ensure(path, []byte("content"), disk.Private); err != nil {
			t.Fatal(err)
		}
	}
	for _, err := range (Installation{dir: dir}).ClearData() {
		if err != nil {
			t.Error(err)
		}
	}
	for path, want := range stays {
		if disk.Exists(path) != want {
			t.Errorf("%s is there: %t", path, !want)
		}
		_ = disk.Remove(path) // Wine cannot remove a tree with files in it
	}
}
