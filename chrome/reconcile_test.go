package chrome

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"cubby/extension"
	"cubby/internal/platform/disk"
)

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

func find(t *testing.T, store *Store, name string) Instance {
	t.Helper()
	instance, found, err := store.Find(name)
	must(t, err)
	equal(t, name+" is found", found, true)
	return instance
}

func reconciled(t *testing.T, store *Store, name string) Instance {
	t.Helper()
	instance, err := store.Reconcile(find(t, store, name))
	must(t, err)
	equal(t, "the record on disk", find(t, store, name), instance)
	return instance
}

// createUsed makes an instance with a login and an installed extension, in a record of this format.
func createUsed(t *testing.T, store *Store, name string, format int) Instance {
	t.Helper()
	instance := create(t, store, name)
	if instance.Extension = ExtensionInstalled; format == 1 {
		instance.Format, instance.Folder = 1, ""
	}
	must(t, instance.Save())
	path, _ := json.Marshal(instance.ExtensionDir())
	put(t, instance.ProfileDir(), map[string]string{
		"Default/Cookies":            "login of " + instance.Secret,
		"Default/Secure Preferences": `{"extensions":{"settings":{"` + extension.ID + `":{"path":` + string(path) + `},"theirs":{}}}}`,
		"SingletonSocket":            "",
	})
	return instance
}

func expectDetached(t *testing.T, now, before Instance) {
	t.Helper()
	equal(t, "the preferences", read(t, now.ProfileDir(), "Default/Secure Preferences"), `{"extensions":{"settings":{"theirs":{}}}}`)
	equal(t, "the login", read(t, now.ProfileDir(), "Default/Cookies"), "login of "+before.Secret)
	equal(t, "the extension", now.Extension, ExtensionPending)
	equal(t, "a Singleton link is left", disk.Exists(filepath.Join(now.ProfileDir(), "SingletonSocket")), false)
	equal(t, "relocated", now.Relocated, false)
}

func copyOf(t *testing.T, store *Store) *Store {
	t.Helper()
	other := NewStore(t.TempDir())
	must(t, os.CopyFS(other.root, os.DirFS(store.root)))
	return other
}

func TestAMigrationInPlaceChangesOnlyTheRecord(t *testing.T) {
	store := NewStore(t.TempDir())
	old := createUsed(t, store, "Work", 1)
	want := old
	want.Format, want.Folder = 2, realPath(old.dir)
	equal(t, "the record", reconciled(t, store, "Work"), want)
	equal(t, "the extension stays", strings.Contains(read(t, old.ProfileDir(), "Default/Secure Preferences"), extension.ID), true)
}

func TestACopyGetsItsOwnSecretAndAMoveKeepsIt(t *testing.T) {
	for format := 1; format <= 2; format++ {
		t.Setenv("CUBBY_DESKTOP", t.TempDir())
		store, desktop := NewStore(filepath.Join(t.TempDir(), "data")), &Desktop{Command: []string{os.Args[0]}}
		original := createUsed(t, store, "Work", format)
		_, err := desktop.Write(original)
		must(t, err)

		other := copyOf(t, store)
		stale := find(t, other, "Work")
		must(t, desktop.Remove(stale)) // as an uninstall does, which reconciles nothing
		copied := reconciled(t, other, "Work")
		expectDetached(t, copied, original)
		_, owns, _ := desktop.Find(copied)
		equal(t, "the copy has the secret or the shortcut", owns || copied.Secret == original.Secret, false)
		again, err := other.Reconcile(stale)
		must(t, err)
		equal(t, "a second Reconcile", again, copied)
		equal(t, "the original", find(t, store, "Work"), original)

		must(t, os.Rename(store.root, store.root+" moved"))
		moved := reconciled(t, NewStore(store.root+" moved"), "Work")
		expectDetached(t, moved, original)
		_, owns, _ = desktop.Find(moved)
		equal(t, "the moved one has the shortcut", owns, true)
		equal(t, "saving at the old place fails", original.Save() != nil && !disk.Exists(store.root), true)
	}
}

func TestAReconcileThatWasKilledIsFinished(t *testing.T) {
	store := NewStore(t.TempDir())
	original := createUsed(t, store, "Work", 1)
	other := copyOf(t, store)
	half := find(t, other, "Work")
	must(t, half.recordPlace())
	put(t, half.ProfileDir(), map[string]string{"Default/Preferences": "{damaged"})
	whole := reconciled(t, other, "Work")
	expectDetached(t, whole, original)
	equal(t, "the secret", whole.Secret, half.Secret)
}

func TestASetUpRunNeverLoadsTheEarlierFolder(t *testing.T) {
	store := NewStore(t.TempDir())
	createUsed(t, store, "Work", 2)
	half := find(t, copyOf(t, store), "Work")
	must(t, half.recordPlace())
	err := Launch{Instance: half, Browser: Browser{Path: filepath.Join(t.TempDir(), "absent")}}.InstallExtension(t.Context())
	equal(t, "a missing browser was set up", err == nil, false)
	equal(t, "the entry stays", strings.Contains(read(t, half.ProfileDir(), "Default/Secure Preferences"), extension.ID), false)
}

func TestARepairedOrRestoredCopyIsACopy(t *testing.T) {
	store := NewStore(t.TempDir())
	damaged, removed := createUsed(t, store, "Damaged", 2), createUsed(t, store, "Removed", 2)
	_, err := store.Retire(removed)
	must(t, err)
	other := copyOf(t, store)
	put(t, other.dirOf(damaged.ID()), map[string]string{"instance.json": ""})
	_, err = other.Repair(Blueprint{Name: "Damaged", Browser: Browser{Kind: "chrome"}})
	must(t, err)
	expectDetached(t, reconciled(t, other, "Damaged"), damaged)

	restored, err := other.Restore("Removed")
	must(t, err)
	expectDetached(t, restored, removed)
	equal(t, "the secret is shared", restored.Secret == removed.Secret, false)
}
