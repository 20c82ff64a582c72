package chrome

import (
	"strings"
	"testing"

	"cubby/internal/platform/disk"
)

func TestEncryptedBookmarksGoOnlyWhereThePlainOnesAreThere(t *testing.T) {
	files := map[string]string{"Default/Bookmarks": `{"roots":{}}`, "Default/EncryptedBookmarks2": "v20", "Default/EncryptedAccountBookmarks2": "v20"}
	source := t.TempDir()
	put(t, source, files)
	put(t, source, map[string]string{"Local State": `{"profile":{"info_cache":{"Default":{"name":"Me"}}}}`, "Default/Preferences": "{}"})
	store := NewStore(t.TempDir())
	copied, err := store.Create(t.Context(), Blueprint{Name: "Copy", DefaultURL: "about:blank", Source: &ProfileCopy{UserData: source, Profile: "Default", DropExtension: "ours"}})
	must(t, err)
	unpack := func(dir string) error {
		put(t, dir, files)
		return nil
	}
	imported, err := store.Import(t.Context(), Blueprint{Name: "Import", DefaultURL: "about:blank"}, unpack, func(*Instance) error { return nil })
	must(t, err)
	for _, instance := range []Instance{copied, imported} {
		equal(t, "the twin of a plain file stays", disk.Exists(instance.inProfile("EncryptedBookmarks2")), false)
		equal(t, "the only file", read(t, instance.inProfile("EncryptedAccountBookmarks2")), "v20")
		equal(t, "it needs its key", instance.HasOnlyEncryptedBookmarks(), true)
	}
	equal(t, "the source", read(t, source, "Default/EncryptedBookmarks2"), "v20")
}

func TestADuplicateGetsEncryptedBookmarksWithTheirKey(t *testing.T) {
	store := NewStore(t.TempDir())
	from, sealed, plain := create(t, store, "From"), create(t, store, "Sealed"), create(t, store, "Plain")
	put(t, from.ProfileDir(), map[string]string{"Local State": `{"os_crypt":{"encrypted_key":"wrapped"},"other":1}`, "Default/EncryptedBookmarks2": "v10"})
	must(t, sealed.CopyBookmarks(from))
	equal(t, "the bookmarks", read(t, sealed.inProfile("EncryptedBookmarks2")), "v10")
	if state := read(t, sealed.ProfileDir(), "Local State"); !strings.Contains(state, "wrapped") || !strings.Contains(state, "background_mode") || strings.Contains(state, "other") {
		t.Errorf("the state is %s", state)
	}

	put(t, from.ProfileDir(), map[string]string{"Default/Bookmarks": `{"roots":{}}`})
	must(t, plain.CopyBookmarks(from))
	equal(t, "a needless twin", disk.Exists(plain.inProfile("EncryptedBookmarks2")), false)
	equal(t, "a needless key", strings.Contains(read(t, plain.ProfileDir(), "Local State"), "wrapped"), false)
}
