package chrome

import (
	"encoding/json"
	"errors"
	"fmt"
	"image/color"
	"io/fs"
	"path/filepath"
	"time"

	"cubby/internal/fault"
	"cubby/internal/platform/disk"
)

const recordFormat = 1

// ExtensionState is what Cubby last learned about the extension in an instance.
type ExtensionState string

// The states of the extension.
const (
	ExtensionPending   ExtensionState = "pending"   // the next start runs the set-up
	ExtensionInstalled ExtensionState = "installed" // it has connected
	ExtensionManual    ExtensionState = "manual"    // the set-up failed, and the person has the steps
)

// Instance is one isolated browser. Its JSON form is the record on disk.
type Instance struct {
	Format        int            `json:"format"`
	Name          string         `json:"name"`
	DefaultURL    string         `json:"defaultUrl"`
	SourceProfile string         `json:"sourceProfileName,omitempty"`
	Browser       Browser        `json:"browser"`
	Color         string         `json:"color"`
	Secret        string         `json:"secret"`
	Extension     ExtensionState `json:"extension"`
	CreatedAt     time.Time      `json:"createdAt"`

	dir string
}

// ID names the instance's folder.
func (i Instance) ID() string { return IDOf(i.Name) }

// ProfileDir is the browser's user data folder. The Windows taskbar groups by the
// ASCII letters of its base name, so that is short and unique.
func (i Instance) ProfileDir() string { return filepath.Join(i.dir, "cubby"+i.ID()) }

// ExtensionDir is the folder from which the browser loads Cubby's extension.
func (i Instance) ExtensionDir() string { return filepath.Join(i.dir, "extension") }

// GuidePath is where the page with the manual steps goes.
func (i Instance) GuidePath() string { return filepath.Join(i.dir, "guide.html") }

// Tint is the colour of the window frame and the icons.
func (i Instance) Tint() color.NRGBA {
	tint := color.NRGBA{A: 0xff}
	_, _ = fmt.Sscanf(i.Color, "#%02x%02x%02x", &tint.R, &tint.G, &tint.B) // a bad value gives black
	return tint
}

// Save writes the record.
func (i Instance) Save() error { return disk.Explain(disk.WriteJSON(recordPath(i.dir), i)) }

func recordPath(dir string) string { return filepath.Join(dir, "instance.json") }

func loadInstance(dir string) (Instance, error) {
	path := recordPath(dir)
	data, err := disk.Read(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Instance{}, disk.Explain(err)
	}
	instance := Instance{dir: dir}
	err = json.Unmarshal(data, &instance)
	if instance.Format > recordFormat {
		return Instance{}, fault.New(fault.Storage, "%s was written by a newer Cubby and is left alone. Update Cubby to use this browser.", path)
	}
	if err != nil || instance.Format < 1 || CheckName(instance.Name) != nil || instance.ID() != filepath.Base(dir) || instance.Secret == "" {
		return Instance{}, fault.New(fault.Storage, "The record %s is damaged; the profile beside it is untouched. Restore the file from a backup, or run: cubby repair NAME", path)
	}
	return instance, nil
}

// leastUsedColor picks from colours that differ at a glance and carry white text.
func leastUsedColor(others []Instance) string {
	palette := []string{
		"#2563eb", "#dc2626", "#16a34a", "#9333ea", "#ea580c", "#0d9488",
		"#db2777", "#a16207", "#475569", "#4d7c0f", "#0284c7", "#7f1d1d",
	}
	uses := map[string]int{}
	for _, other := range others {
		uses[other.Color]++
	}
	best := palette[0]
	for _, candidate := range palette {
		if uses[candidate] < uses[best] {
			best = candidate
		}
	}
	return best
}
