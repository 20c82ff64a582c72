//go:build !windows

package wsl

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"cubby/internal/fault"
	"cubby/internal/platform/disk"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func standIn(t *testing.T, files ...string) (root string) {
	root = t.TempDir()
	script, _ := filepath.Abs("testdata/wsl.sh")
	t.Setenv("CUBBY_WSL", script)
	t.Setenv("TEST_WSL", root)
	for _, file := range files {
		must(t, disk.Ensure(filepath.Join(root, file), []byte("x"), 0o644))
	}
	return root
}

func TestListsAreReadFromUTF16(t *testing.T) {
	standIn(t, "homes/Debian/a", "homes/docker-desktop/.running", "homes/我的 Ubuntu/.running")
	installed, err := Installed(t.Context())
	must(t, err)
	running, err := Running(t.Context())
	if !slices.Equal(installed, []Distribution{"Debian", "我的 Ubuntu"}) || !slices.Equal(running, installed[1:]) {
		t.Error(installed, running, err)
	}
}

func TestAStubOrAHangIsAFailureAndNoDistribution(t *testing.T) {
	standIn(t, "stub")
	if all, err := Installed(t.Context()); all != nil || err == nil || !strings.Contains(err.Error(), "(未安装适用于 Linux 的 Windows 子系统。)") {
		t.Error(all, err)
	}
	standIn(t, "hang")
	defer func(usual time.Duration) { patience = usual }(patience)
	patience = 50 * time.Millisecond
	if _, err := Distribution("Ubuntu").Home(t.Context()); !fault.Is(err, fault.Timeout) {
		t.Error(err)
	}
}

func TestAFileKeepsItsModeAndItsLink(t *testing.T) {
	home := filepath.Join(standIn(t, "homes/U/real", "homes/U/fixed", "homes/U/twin"), "homes", "U")
	at := func(name string) string { return filepath.Join(home, name) }
	files, link, data := Distribution("U").Files(t.Context()), at("it's $(a) `link`"), []byte("\xff\xfe{\x00</cubby>\r\n")
	must(t, errors.Join(os.Chmod(at("real"), 0o640), os.Chmod(at("fixed"), 0o444), os.Symlink("real", link), os.Symlink("gone", at("dangling")), os.Link(at("twin"), at("other"))))
	must(t, files.Replace(link, at("backup"), []byte("x"), data))
	got, err := files.Read(at("real"))
	backup, _ := os.ReadFile(at("backup"))
	if info, _ := os.Stat(at("real")); err != nil || !slices.Equal(got, data) || string(backup) != "x" || info.Mode() != 0o640 {
		t.Errorf("%q with the mode %v and the backup %q (%v)", got, info.Mode(), backup, err)
	}
	for name, want := range map[string]string{"real": "changed just now", "fixed": "read-only", "twin": "hard link", "dangling": "is missing"} {
		err := files.Replace(at(name), at("backup"), []byte("x"), []byte("new"))
		if now, _ := os.ReadFile(at(name)); err == nil || !strings.Contains(err.Error(), want) || string(now) == "new" {
			t.Errorf("%s holds %q: %v", name, now, err)
		}
	}
	if _, err := files.Read(at("none")); !errors.Is(err, fs.ErrNotExist) {
		t.Error(err)
	}
	// A failure inside a script must not pass for an empty file.
	if _, err := files.Read(home); err == nil {
		t.Error("a folder was read")
	}
}

func TestADistributionThatStartsNoWindowsProgramSaysSo(t *testing.T) {
	standIn(t, "homes/U/a", "my drives/c/cubby.exe")
	if _, _, err := Distribution("U").Reach(t.Context(), `C:\cubby.exe`); err == nil || !strings.Contains(err.Error(), "[interop]") {
		t.Error(err)
	}
}
