// Package extension embeds Cubby's Chrome extension and writes it out for each instance.
package extension

import (
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"fmt"
	"image/color"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"cubby/assets"
	"cubby/internal/platform/disk"
)

// ID follows from the key in the manifest, and is the same from any folder.
const ID = "feiojbddmcgoelidicjjpdnofkheoelc"

// Origin is what the extension's requests carry.
const Origin = "chrome-extension://" + ID

// source is all of src but src/page and src/worker, which ship as bundles.
//
//go:embed src/*.json src/_locales src/content src/pdf src/popup src/shared
var source embed.FS

// pageScript is src/page, bundled into one function. See gen/main.go.
//
//go:generate go run ./gen
//go:embed page.bundle.js
var pageScript []byte

// worker is src/worker, bundled into one module.
//
//go:embed worker.bundle.js
var worker []byte

const (
	buildFile      = "worker/build.js"
	pageScriptFile = "page/main.js"
	workerFile     = "worker/main.js"
)

// Build identifies the embedded code. A worker reports the build that it runs.
func Build() string {
	build, _ := shipped()
	return build
}

// shipped returns the files of an extension folder by their paths, and their hash.
var shipped = sync.OnceValues(func() (string, map[string][]byte) {
	files := map[string][]byte{pageScriptFile: pageScript, workerFile: worker}
	// Reading an embedded folder cannot fail.
	_ = fs.WalkDir(source, "src", func(path string, entry fs.DirEntry, _ error) error {
		if !entry.IsDir() {
			files[strings.TrimPrefix(path, "src/")], _ = source.ReadFile(path)
		}
		return nil
	})

	hash := sha256.New()
	for _, path := range slices.Sorted(maps.Keys(files)) {
		_, _ = fmt.Fprintf(hash, "%s %d\n%s", path, len(files[path]), files[path])
	}
	build := hex.EncodeToString(hash.Sum(nil))[:16]
	files[buildFile] = fmt.Appendf(nil, "export const BUILD = %q;\n", build)
	return build, files
})

// Config is what one instance's extension needs to reach Cubby.
type Config struct {
	Instance string `json:"instance"`
	Name     string `json:"name"`
	Secret   string `json:"secret"`
	Port     int    `json:"port"`
	Language string `json:"language"`
}

type storedConfig struct {
	Config
	Build string `json:"build"`
}

func configPath(dir string) string { return filepath.Join(dir, "config.json") }

// Write makes dir a whole, current extension. Files that are already right stay untouched.
func Write(dir string, config Config, tint color.NRGBA) error {
	build, files := shipped()
	files = maps.Clone(files)
	for _, size := range []int{16, 32, 48, 128} {
		files[fmt.Sprintf("icons/%d.png", size)] = assets.Icon{Color: tint}.PNG(size)
	}
	for path, content := range files {
		if err := disk.Ensure(filepath.Join(dir, filepath.FromSlash(path)), content, 0o644); err != nil {
			return disk.Explain(err)
		}
	}
	removeOldModules(dir, files)
	// Last, because a worker that sees a new build here reloads at once.
	return disk.Explain(disk.WriteJSON(configPath(dir), storedConfig{config, build}))
}

// removeOldModules deletes the modules of earlier builds. One that stays does no harm, since nothing imports it.
func removeOldModules(dir string, current map[string][]byte) {
	_ = fs.WalkDir(os.DirFS(dir), ".", func(path string, _ fs.DirEntry, _ error) error {
		if _, isCurrent := current[path]; !isCurrent && strings.HasSuffix(path, ".js") {
			_ = os.Remove(filepath.Join(dir, filepath.FromSlash(path)))
		}
		return nil
	})
}

// Refresh is a quicker Write, which trusts the files of a folder that has the current build.
func Refresh(dir string, config Config, tint color.NRGBA) error {
	var stored storedConfig
	if disk.ReadJSON(configPath(dir), &stored) != nil || stored.Build != Build() {
		return Write(dir, config, tint)
	}
	return disk.Explain(disk.WriteJSON(configPath(dir), storedConfig{config, stored.Build}))
}
