package chrome

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cubby/internal/platform/disk"
)

func refused(t *testing.T, err error, cause string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) {
		t.Fatalf("want an error with %q, got %v", cause, err)
	}
}

func rename(t *testing.T, store *Store, from, to string) Instance {
	t.Helper()
	instance, err := store.Rename(find(t, store, from), to)
	must(t, err)
	return instance
}

func TestARenameKeepsTheFolderAndFreesTheName(t *testing.T) {
	store := NewStore(t.TempDir())
	old := createUsed(t, store, "Work", 1)
	create(t, store, "Taken")
	for name, cause := range map[string]string{" taken": "exists already", " ": "blank"} {
		_, err := store.Rename(old, name)
		refused(t, err, cause)
		_, err = store.Create(context.Background(), Blueprint{Name: name})
		refused(t, err, cause)
	}
	renamed := rename(t, store, "work", " Café ")
	equal(t, "the names", renamed.Name+renamed.FormerName, "CaféWork")
	equal(t, "the profile", renamed.ProfileDir(), old.ProfileDir())
	equal(t, "by its name", find(t, store, "CAFE\u0301"), renamed)
	equal(t, "a new browser of the old name has its ID", create(t, store, "Work").ID() == old.ID(), false)
	equal(t, "a change of case", rename(t, store, "Café", "CAFÉ").Name, "CAFÉ")
	equal(t, "an instance without a folder", Instance{Name: "Work"}.ID(), IDOf("Work"))
}

func TestADamagedRecordKeepsItsLatestName(t *testing.T) {
	store := NewStore(t.TempDir())
	create(t, store, "Old")
	renamed := rename(t, store, "Old", "New")
	put(t, renamed.dir, map[string]string{"instance.json": "\x00"})
	_, err := store.Create(context.Background(), Blueprint{Name: "new"})
	refused(t, err, "damaged")
	create(t, store, "Old")
	_, err = store.Repair(Blueprint{Name: "Old", Browser: Browser{Kind: "chrome"}})
	refused(t, err, "No damaged browser")
	_, err = store.Repair(Blueprint{Name: "New", Browser: Browser{Kind: "chrome"}})
	must(t, err)
	equal(t, "the profile", find(t, store, "New").ProfileDir(), renamed.ProfileDir())
}

func TestTheShortcutFollowsARename(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("CUBBY_DESKTOP", dir)
	store, desktop := NewStore(t.TempDir()), &Desktop{Command: []string{os.Args[0], "launch"}}
	instance := create(t, store, "Work")
	path, err := desktop.Write(instance)
	must(t, err)
	for _, name := range []string{"WORK", "Home"} {
		before := read(t, path)
		instance = rename(t, store, instance.Name, name)
		_, exists, _ := desktop.Find(instance)
		equal(t, "the former shortcut is found", exists, true)
		path, err = desktop.Write(instance)
		must(t, err)
		files, _ := os.ReadDir(dir)
		equal(t, "shortcuts", len(files), 1)
		equal(t, "the file", files[0].Name(), name+" (Cubby)"+shortcutExtension)
		// A .lnk holds its arguments as UTF-16.
		content := strings.ReplaceAll(read(t, path), "\x00", "")
		equal(t, "it launches the new name", strings.Contains(content, name) && read(t, path) != before, true)
	}
	// A kill between the new shortcut and the removal of the old leaves both.
	put(t, dir, map[string]string{"WORK (Cubby)" + shortcutExtension: read(t, path)})
	_, err = store.Retire(instance)
	must(t, err)
	must(t, desktop.Remove(instance))
	files, _ := os.ReadDir(dir)
	equal(t, "shortcuts after Remove", len(files), 0)
}

func TestTheNewestRemovedInstanceReturnsWithItsID(t *testing.T) {
	store := NewStore(t.TempDir())
	var both [2]Instance
	for i := range both {
		both[i] = createUsed(t, store, "a/b", 2)
		keep, err := store.Retire(both[i])
		must(t, err)
		newest := store.Removed()[0]
		equal(t, "the newest", newest.Name+newest.Dir, "a/b"+keep)
		equal(t, "it was removed before it was made", newest.RemovedAt.Before(both[i].CreatedAt), false)
	}
	equal(t, "they share an ID", both[0].ID() == both[1].ID(), false)
	_, err := store.Restore("Absent")
	refused(t, err, "No removed browser")
	restored, err := store.Restore("A/B")
	must(t, err)
	equal(t, "the restored one", restored, both[1])
	_, err = store.Restore("a/b")
	refused(t, err, "Rename that one")
	equal(t, "still removed", len(store.Removed()), 1)
}

func TestARestoredInstanceWhoseIDIsTakenGetsAnother(t *testing.T) {
	for _, killed := range []bool{false, true} {
		store := NewStore(t.TempDir())
		old := createUsed(t, store, "Work", 1)
		// The first release gave a new browser the ID of a removed one.
		aside := filepath.Join(store.root, "aside")
		must(t, os.Rename(old.dir, aside))
		live := createUsed(t, store, "Work", 1)
		keep := filepath.Join(store.removedDir(), "2026-01-02 030405 Work")
		must(t, os.MkdirAll(keep, 0o700))
		must(t, os.Rename(aside, filepath.Join(keep, old.ID())))
		rename(t, store, "Work", "Newer")
		if killed {
			_, err := store.idToRestore(store.Removed()[0])
			must(t, err)
		}

		restored, err := store.Restore("Work")
		must(t, err)
		expectDetached(t, restored, old)
		equal(t, "by its name", find(t, store, "Work"), restored)
		equal(t, "the other's login", read(t, find(t, store, "Newer").ProfileDir(), "Default/Cookies"), "login of "+live.Secret)
		equal(t, "the emptied folder stays", disk.Exists(keep), false)
	}
}
