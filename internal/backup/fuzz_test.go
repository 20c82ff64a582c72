package backup

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cubby/internal/fault"
)

// tryImport requires a clear refusal, or else only plain files. unpack itself looks for any outside the profile.
func tryImport(t *testing.T, dir string, data []byte) (files map[string]string, isTaken bool) {
	files, err := unpack(t, dir, data)
	if err != nil && !fault.Is(err, fault.InvalidArgument) && !fault.Is(err, fault.Storage) {
		t.Fatal(err)
	}
	for name := range files {
		info, err := os.Lstat(filepath.Join(dir, "a", "b", "c", "d", name))
		if err != nil || !info.Mode().IsRegular() || !filepath.IsLocal(name) || strings.ContainsAny(name, `\:`) {
			t.Fatalf("%q was written", name)
		}
	}
	return files, err == nil
}

func FuzzZip(f *testing.F) {
	f.Add(backupWith(f))
	f.Add(backupWith(f, file("profile/../../x", "x"), file("profile/a/", "")))
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, data []byte) { tryImport(t, dir, data) })
}

// Random bytes seldom pass a zip's checksums, so this one packs what it is given.
func FuzzEntries(f *testing.F) {
	for _, path := range []string{"profile/a", "profile/../../x", `profile\..\x`, "./profile/nul", "profile/\xb9\x5c..", "profile/Default", manifestName} {
		f.Add(path, uint32(0), manifestText)
	}
	f.Add("profile/link", uint32(0o120777<<16), manifestText)
	f.Add("profile/a", uint32(0), `{"cubbyBackup": 1, "sites": ["a.test"], "readOnly": true, "paused": 1}`)
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, path string, attributes uint32, manifest string) {
		const madeOnUnix = 3 << 8
		entry := file(path[:min(len(path), 1<<15)], "given")
		entry.CreatorVersion, entry.ExternalAttrs = madeOnUnix, attributes
		files, isTaken := tryImport(t, dir, pack(t, file(manifestName, manifest), file("profile/Default/Cookies", "cookies"), entry))
		maps.DeleteFunc(files, func(_, content string) bool { return content == "given" })
		if isTaken && !maps.Equal(files, map[string]string{"Default/Cookies": "cookies"}) {
			t.Errorf("the entry has changed another: %q", files)
		}
	})
}
