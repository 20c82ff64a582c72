package chrome

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cubby/internal/fault"
	"cubby/internal/platform/disk"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func put(t *testing.T, root string, files map[string]string) {
	t.Helper()
	for name, content := range files {
		must(t, disk.Ensure(filepath.Join(root, name), []byte(content), 0o644))
	}
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	must(t, err)
	return string(data)
}

func create(t *testing.T, store *Store, name string) Instance {
	t.Helper()
	instance, err := store.Create(context.Background(), Blueprint{Name: name, DefaultURL: "about:blank"})
	must(t, err)
	return instance
}

func TestOddNamesGetTheirOwnFolderAndShortcut(t *testing.T) {
	root, desktopDir := filepath.Join(t.TempDir(), "数据 & 100%"), t.TempDir()
	t.Setenv("CUBBY_DESKTOP", desktopDir)
	store, desktop := NewStore(root), &Desktop{Command: []string{os.Args[0], "launch"}}
	theirs := "Work (Cubby)" + shortcutExtension
	put(t, desktopDir, map[string]string{theirs: "the user's own"})

	names := []string{"工作", "Work", "a/b", "a:b", "..", "CON", "-x", `"%PATH%" \`}
	colors := map[string]bool{}
	for _, name := range names {
		instance := create(t, store, name)
		colors[instance.Color] = true
		if filepath.Dir(filepath.Dir(instance.ProfileDir())) != filepath.Join(root, "instances") {
			t.Errorf("%q lives in %s", name, instance.ProfileDir())
		}
		first, err := desktop.Write(instance)
		must(t, err)
		if again, err := desktop.Write(instance); again != first || filepath.Dir(first) != desktopDir {
			t.Errorf("%q has the shortcuts %s and %s (%v)", name, first, again, err)
		}
	}
	instances, problems := store.List()
	files, _ := os.ReadDir(desktopDir)
	if len(instances) != len(names) || problems != nil || len(files) != len(names)+1 || len(colors) != len(names) {
		t.Fatalf("%d instances, %d colours, the problems %v and the files %v", len(instances), len(colors), problems, files)
	}
	for _, instance := range instances {
		must(t, desktop.Remove(instance))
	}
	if files, _ = os.ReadDir(desktopDir); len(files) != 1 || read(t, desktopDir, theirs) != "the user's own" {
		t.Errorf("the desktop has %v", files)
	}
}

func TestBadRecordsHideNoOtherInstance(t *testing.T) {
	store := NewStore(t.TempDir())
	damaged, newer := create(t, store, "Damaged"), create(t, store, "Newer")
	create(t, store, "Whole")
	put(t, damaged.dir, map[string]string{"instance.json": `{"format": 1, "na`})
	put(t, newer.dir, map[string]string{"instance.json": `{"format": 3, "name": {}}`})

	instances, problems := store.List()
	all := errors.Join(problems...).Error()
	if len(instances) != 1 || !strings.Contains(all, "is damaged") || !strings.Contains(all, "newer Cubby") {
		t.Fatalf("listed %v with the problems %v", instances, problems)
	}
	for _, name := range []string{"Newer", "Whole", "Absent"} {
		if _, err := store.Repair(Blueprint{Name: name, Browser: Browser{Kind: "chrome"}}); err == nil {
			t.Errorf("%s was repaired", name)
		}
	}
	repaired, err := store.Repair(Blueprint{Name: "damaged", Browser: Browser{Kind: "chrome"}})
	must(t, err)
	if instances, _ = store.List(); len(instances) != 2 || repaired.ProfileDir() != damaged.ProfileDir() || !disk.Exists(filepath.Join(damaged.ProfileDir(), "Local State")) {
		t.Errorf("after the repair: %v", instances)
	}
	if read(t, newer.dir, "instance.json") != `{"format": 3, "name": {}}` {
		t.Error("the newer record was touched")
	}
}

func sourceProfile(t *testing.T) *ProfileCopy {
	source := &ProfileCopy{UserData: t.TempDir(), Profile: "Profile 2", DropExtension: "ours"}
	put(t, source.UserData, map[string]string{
		"Local State":                          `{"os_crypt": {"key": "k"}, "big": 13390000000000000001, "profile": {"info_cache": {"Default": {"name": "A"}, "Profile 2": {"name": "工作"}}}}`,
		"Default/Bookmarks":                    "other",
		"Profile 2/Bookmarks":                  "mine",
		"Profile 2/Network/Cookies":            strings.Repeat("c", 3<<20),
		"Profile 2/Secure Preferences":         `{"extensions": {"settings": {"ours": {}, "theirs": {}}}}`,
		"Profile 2/Cache/data":                 "x",
		"Profile 2/Service Worker/data":        "x",
		"Profile 2/Local Storage/leveldb/LOCK": "",
		"Profile 2/Extensions/theirs/Cache/a":  "code",
	})
	return source
}

func TestCopyTakesOneProfileWithoutItsCaches(t *testing.T) {
	source := sourceProfile(t)
	var done, total int64
	source.Progress = func(d, t int64) { done, total = d, t }
	instance, err := NewStore(t.TempDir()).Create(context.Background(), Blueprint{Name: "Copy", Source: source})
	must(t, err)
	for path, want := range map[string]string{
		"Default/Bookmarks":                 "mine",
		"Default/Extensions/theirs/Cache/a": "code",
		"Default/Secure Preferences":        `{"extensions":{"settings":{"theirs":{}}}}`,
		"Local State": `{"background_mode":{"enabled":false},"big":13390000000000000001,"os_crypt":{"key":"k"},` +
			`"profile":{"info_cache":{"Default":{"name":"工作"}},"last_active_profiles":["Default"],"last_used":"Default","profiles_order":["Default"]}}`,
	} {
		if got := read(t, instance.ProfileDir(), path); got != want {
			t.Errorf("%s holds %s", path, got)
		}
	}
	for _, path := range []string{"Default/Cache", "Default/Service Worker", "Default/Local Storage/leveldb/LOCK", "Profile 2"} {
		if disk.Exists(filepath.Join(instance.ProfileDir(), path)) {
			t.Errorf("%s was copied", path)
		}
	}
	if done != total || total < 3<<20 {
		t.Errorf("progress ended at %d of %d", done, total)
	}
}

func TestInterruptedCopyLeavesNothingAndARetryCopies(t *testing.T) {
	for name, interrupt := range map[string]func(source *ProfileCopy, cancel func()){
		"cancelled": func(_ *ProfileCopy, cancel func()) { cancel() },
		"unreadable": func(source *ProfileCopy, _ func()) {
			_ = os.Remove(filepath.Join(source.UserData, "Profile 2", "Secure Preferences"))
		},
	} {
		t.Run(name, func(t *testing.T) {
			store, source := NewStore(t.TempDir()), sourceProfile(t)
			ctx, cancel := context.WithCancel(context.Background())
			defer cancel()
			source.Progress = func(int64, int64) { interrupt(source, cancel) }
			_, err := store.Create(ctx, Blueprint{Name: "Copy", Source: source})
			instances, problems := store.List()
			if !fault.Is(err, fault.Cancelled) && !fault.Is(err, fault.Storage) || instances != nil || problems != nil || len(store.Leftovers()) > 0 {
				t.Fatalf("%v left %v, %v and %v", err, instances, problems, store.Leftovers())
			}
			source.Progress = nil
			instance, err := store.Create(context.Background(), Blueprint{Name: "Copy", Source: source})
			must(t, err)
			if len(read(t, instance.ProfileDir(), "Default/Network/Cookies")) != 3<<20 {
				t.Error("the retry did not copy")
			}
		})
	}
}
