package install

import (
	"os"
	"path/filepath"
	"testing"

	"cubby/internal/home"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestOnlyAnArchiversTemporaryFolderCountsAsInsideAZip(t *testing.T) {
	root := t.TempDir()
	temp := filepath.Join(root, "Temp")
	must(t, os.Mkdir(temp, 0o700))
	for folder, want := range map[string]bool{
		"Temp/Temp1_cubby-0.1.0-windows-amd64.zip/Cubby":                true,
		"Temp/5d1c7a0e-4b1f-4c39-9d55-2f6a41e0b7c3_cubby.ZIP.7c3/Cubby": true,
		"Temp/Rar$EXa5392.29039/Cubby":                                  true,
		"Temp/7zO4A1B2C3D":                                              true,
		"Temp/360zip$Temp/360$0/Cubby":                                  true,
		"Temp":                                                          false,
		"Temp/go-build123/exe":                                          false,
		"Temp/my.zipper/Cubby":                                          false,
		"Downloads/cubby.zip/Cubby":                                     false,
	} {
		if got := isInArchive(filepath.Join(root, folder, "cubby.exe"), temp); got != want {
			t.Errorf("%s: got %v", folder, got)
		}
	}
}

func TestAStrayCopyWritesTheInstalledProgramWhileThatExists(t *testing.T) {
	dir, installed := home.Dir(t.TempDir()), filepath.Join(t.TempDir(), "cubby.exe")
	self, err := os.Executable()
	must(t, err)
	expect := func(program string, isStray bool) {
		t.Helper()
		i, err := Of(dir)
		must(t, err)
		if got := [3]string{i.Autostart.Executable, i.Relay.Command, i.Desktop.Command[0]}; got != [3]string{program, program, program} || i.IsStray() != isStray {
			t.Fatalf("got %q and stray %v, want %q and %v", got, i.IsStray(), program, isStray)
		}
	}
	expect(self, false)
	must(t, os.WriteFile(installed, nil, 0o700))
	must(t, dir.MarkInstalled(installed))
	must(t, dir.MarkInUse())
	expect(installed, true)
	must(t, os.Remove(installed))
	expect(self, false)
	must(t, dir.MarkInstalled(self))
	expect(self, false)
}
