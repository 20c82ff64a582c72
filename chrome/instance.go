package chrome

import (
	"encoding/json"
	"errors"
	"fmt"
	"image/color"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"cubby/internal/fault"
	"cubby/internal/platform/disk"
)

const recordFormat = 2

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
	// Note is what the person wrote about this browser.
	Note string `json:"note,omitempty"`
	// Groups are those that the person has put this browser in.
	Groups []string `json:"groups,omitempty"`
	// Recolored is set until the browser has started with a colour that the person chose.
	Recolored bool `json:"recolored,omitempty"`
	// FormerName is set while the settings and the shortcut have yet to follow a rename.
	FormerName string `json:"formerName,omitempty"`
	// NeedsShortcut is set while an imported browser has yet to get its shortcut.
	NeedsShortcut bool `json:"needsShortcut,omitempty"`
	// Folder is where the instance was when it was last reconciled. It reveals a move or a copy.
	Folder string `json:"folder,omitempty"`
	// Relocated is set while the profile still points at an earlier folder's extension.
	Relocated bool `json:"relocated,omitempty"`
	// Unopened is set until a new browser has first started.
	Unopened bool `json:"unopened,omitempty"`
	// Downloads is the folder that the browser was given for its downloads. The person may have chosen another since.
	Downloads string `json:"downloads,omitempty"`

	dir string
}

// ID is the name of the instance's folder. A rename does not change it.
func (i Instance) ID() string {
	if i.dir == "" {
		return IDOf(i.Name)
	}
	return filepath.Base(i.dir)
}

const profilePrefix = "cubby"

// ProfileDir is the browser's user data folder. The Windows taskbar groups by the
// ASCII letters of its base name, so that is short and unique.
func (i Instance) ProfileDir() string { return filepath.Join(i.dir, profilePrefix+i.ID()) }

// ExtensionDir is the folder from which the browser loads Cubby's extension.
func (i Instance) ExtensionDir() string { return filepath.Join(i.dir, "extension") }

// GuidePath is where the page with the manual steps goes.
func (i Instance) GuidePath() string { return filepath.Join(i.dir, "guide.html") }

// AccountsPath is the file of the browser's account checks.
func (i Instance) AccountsPath() string { return filepath.Join(i.dir, "accounts.json") }

// AccountsPath is that of the instance with this ID, whose record need not be read for it.
func (s *Store) AccountsPath(id string) string { return Instance{dir: s.dirOf(id)}.AccountsPath() }

// MidwayPath is the file of the batches that were held in their middle, in the instance with this ID.
func (s *Store) MidwayPath(id string) string { return filepath.Join(s.dirOf(id), "midway.json") }

// Tint is the colour of the window frame and the icons.
func (i Instance) Tint() color.NRGBA {
	tint := color.NRGBA{A: 0xff}
	_, _ = fmt.Sscanf(i.Color, "#%02x%02x%02x", &tint.R, &tint.G, &tint.B) // a bad value gives black
	return tint
}

// Save writes the record. It fails for an instance whose folder has gone, and never brings that back.
func (i Instance) Save() error {
	if _, err := os.Stat(i.dir); err != nil {
		return disk.Explain(err)
	}
	if err := disk.WriteJSON(recordPath(i.dir), i); err != nil {
		return disk.Explain(err)
	}
	i.keepSpareBrowser()
	// Only a repair needs the spare name, so failing to write it fails nothing.
	if i.ID() != IDOf(i.Name) || disk.Exists(spareNamePath(i.dir)) {
		_ = disk.Ensure(spareNamePath(i.dir), []byte(i.Name), disk.Private)
	}
	return nil
}

func recordPath(dir string) string { return filepath.Join(dir, "instance.json") }

// spareNamePath is a second copy of a name that the ID does not tell, for when the record is damaged.
func spareNamePath(dir string) string { return filepath.Join(dir, "name.txt") }

// mayBeNamed reports whether the instance in dir, whose record cannot be used, may have this name.
func mayBeNamed(dir, name string) bool {
	var record struct{ Name string }
	if disk.ReadJSON(recordPath(dir), &record) == nil && sameName(record.Name, name) {
		return true
	}
	if spare, err := disk.Read(spareNamePath(dir)); err == nil && CheckName(string(spare)) == nil {
		return sameName(string(spare), name)
	}
	return filepath.Base(dir) == IDOf(name)
}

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
	misplaced := instance.Format == 1 && IDOf(instance.Name) != instance.ID()
	if err != nil || instance.Format < 1 || CheckName(instance.Name) != nil || misplaced || instance.Secret == "" {
		return Instance{}, fault.New(fault.Storage, "The record %s is damaged; the profile beside it is untouched. In a terminal, run: cubby repair NAME", path)
	}
	return instance, nil
}

// Palette lists colours that differ at a glance and carry white text.
func Palette() []string {
	return []string{
		"#2563eb", "#dc2626", "#16a34a", "#9333ea", "#ea580c", "#0d9488",
		"#db2777", "#a16207", "#475569", "#4d7c0f", "#0284c7", "#7f1d1d",
	}
}

func leastUsedColor(others []Instance) string {
	palette := Palette()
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
