package chrome

import (
	"context"
	"path/filepath"
	"testing"

	"cubby/internal/platform/disk"
)

func TestNoTwoBrowsersShareADownloadFolder(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	downloads, err := userDownloads()
	must(t, err)
	store, source := NewStore(t.TempDir()), t.TempDir()
	expect := func(instance Instance, name string) Instance {
		t.Helper()
		content, err := readPrefs(instance.inProfile("Preferences"))
		must(t, err)
		if got := content.at("download")["default_directory"]; got != filepath.Join(downloads, name) || disk.Exists(instance.Downloads) {
			t.Errorf("%q downloads into %v", instance.Name, got)
		}
		return instance
	}
	expect(create(t, store, "../a"), "_.._a (Cubby)")
	expect(create(t, store, "..:A"), "_.._A (Cubby 2)")
	_, err = store.Rename(expect(create(t, store, "Shop 7"), "Shop 7 (Cubby)"), "Other")
	must(t, err)
	_, err = store.Retire(expect(create(t, store, "Shop 7"), "Shop 7 (Cubby 2)"))
	must(t, err)
	expect(create(t, store, "Shop 7"), "Shop 7 (Cubby 3)")

	put(t, source, map[string]string{
		"Local State":         `{"profile": {"info_cache": {"Default": {"name": "Me"}}}}`,
		"Default/Preferences": `{"download": {"default_directory": "/mine"}}`,
	})
	copied, err := store.Create(context.Background(), Blueprint{Name: "Copy 7", Source: &ProfileCopy{UserData: source, Profile: "Default"}})
	must(t, err)
	expect(copied, "Copy 7 (Cubby)")
}
