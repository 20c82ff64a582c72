package extension

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"image/color"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"cubby/internal/version"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// filesUnder returns the paths of a folder's files, relative to it and with slashes.
func filesUnder(t *testing.T, dir string) (paths []string) {
	t.Helper()
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			paths = append(paths, path)
		}
		return err
	}))
	return paths
}

func decodeShipped(t *testing.T, path string, into any) {
	_, files := shipped()
	if err := json.Unmarshal(files[path], into); err != nil {
		t.Fatal(path, err)
	}
}

func TestManifestGivesTheIDAndTheVersion(t *testing.T) {
	var manifest struct {
		Key     []byte
		Version string
	}
	decodeShipped(t, "manifest.json", &manifest)
	sum, id := sha256.Sum256(manifest.Key), ""
	for _, b := range sum[:16] {
		id += fmt.Sprintf("%c%c", 'a'+b>>4, 'a'+b&15)
	}
	if id != ID || manifest.Version != version.Number {
		t.Errorf("the manifest has the ID %s and the version %s", id, manifest.Version)
	}
}

func TestBothLanguagesHaveEveryMessage(t *testing.T) {
	var english, chinese map[string]any
	decodeShipped(t, "_locales/en/messages.json", &english)
	decodeShipped(t, "_locales/zh_CN/messages.json", &chinese)
	if !slices.Equal(slices.Sorted(maps.Keys(english)), slices.Sorted(maps.Keys(chinese))) {
		t.Error("the languages have different messages")
	}
}

func TestEverySourceShipsButTheBundledModules(t *testing.T) {
	want := []string{pageScriptFile, workerFile, buildFile}
	for _, path := range filesUnder(t, "src") {
		if !strings.HasPrefix(path, "page/") && !strings.HasPrefix(path, "worker/") {
			want = append(want, path)
		}
	}
	slices.Sort(want)
	_, files := shipped()
	if got := slices.Sorted(maps.Keys(files)); !slices.Equal(got, want) {
		t.Errorf("the go:embed line gives\n%q\nwant\n%q", got, want)
	}
}

// One import that Chrome cannot find keeps the whole worker from starting.
func TestEveryImportIsShipped(t *testing.T) {
	imports := regexp.MustCompile(`(?m)^(?:import|export)\b(?:[^;"]*\bfrom)? "([^"]+)";`)
	_, files := shipped()
	count := 0
	for name, content := range files {
		for _, found := range imports.FindAllSubmatch(content, -1) {
			count++
			if _, isShipped := files[path.Join(path.Dir(name), string(found[1]))]; !isShipped {
				t.Errorf("%s imports %s, which is not shipped", name, found[1])
			}
		}
	}
	if count == 0 {
		t.Error("no import was found")
	}
}

func TestWriteRepairsAFolder(t *testing.T) {
	dir := t.TempDir()
	must(t, Write(dir, Config{}, color.NRGBA{}))
	must(t, os.Remove(filepath.Join(dir, "worker", "main.js")))
	must(t, os.WriteFile(filepath.Join(dir, "manifest.json"), []byte("damaged"), 0o644))
	old := filepath.Join(dir, "worker", "of-an-earlier-build.js")
	must(t, os.WriteFile(old, nil, 0o644))

	must(t, Write(dir, Config{}, color.NRGBA{}))
	if _, err := os.Stat(old); err == nil {
		t.Error("a module of an earlier build has stayed")
	}
	_, files := shipped()
	for path, want := range files {
		if got, err := os.ReadFile(filepath.Join(dir, path)); !bytes.Equal(got, want) {
			t.Errorf("%s holds %.40q (%v), want %.40q", path, got, err, want)
		}
	}
}
