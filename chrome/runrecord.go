package chrome

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"cubby/internal/platform/disk"
)

// RunRecord is what runs have left in a browser. It lies in the profile, beside the saved tabs that it speaks of.
type RunRecord struct {
	Format int `json:"format"`
	// Opened says that a run has opened the browser, and nobody has taken it over.
	Opened bool `json:"opened,omitempty"`
	// OpenTabs and ClosedTabs are the ids of runs' tabs. The browser saves a tab's end seconds late, so a kill can bring back a closed one.
	OpenTabs   []int `json:"openTabs,omitempty"`
	ClosedTabs []int `json:"closedTabs,omitempty"`
	// ClosedAt is when the last of those was closed.
	ClosedAt time.Time `json:"closedAt,omitzero"`
}

// keptClosedTabs is far more than runs can close between two saves of the session.
const keptClosedTabs = 200

func (i Instance) runRecordPath() string { return i.inProfile("Cubby runs.json") }

// RunRecord is empty if runs have left nothing.
func (i Instance) RunRecord() (record RunRecord) {
	_ = disk.ReadJSON(i.runRecordPath(), &record)
	return record
}

// SaveRunRecord returns once the record is on disk.
func (i Instance) SaveRunRecord(record RunRecord) error {
	if !record.Opened && !record.hasTabs() {
		return disk.Remove(i.runRecordPath())
	}
	record.Format = 1
	return disk.WriteJSON(i.runRecordPath(), record)
}

func (r *RunRecord) hasTabs() bool { return len(r.OpenTabs)+len(r.ClosedTabs) > 0 }

// NoteOpened adds a tab.
func (r *RunRecord) NoteOpened(tab int) {
	if !slices.Contains(r.OpenTabs, tab) && !slices.Contains(r.ClosedTabs, tab) {
		r.OpenTabs = append(r.OpenTabs, tab)
	}
}

// NoteClosed marks tabs as closed.
func (r *RunRecord) NoteClosed(tabs []int) {
	r.OpenTabs = slices.DeleteFunc(r.OpenTabs, func(tab int) bool { return slices.Contains(tabs, tab) })
	r.ClosedTabs, r.ClosedAt = append(r.ClosedTabs, tabs...), time.Now()
	r.ClosedTabs = r.ClosedTabs[max(len(r.ClosedTabs)-keptClosedTabs, 0):]
}

// mayBeIn reports whether a session file that cannot be read may hold a run's tab.
func (r *RunRecord) mayBeIn(path string) bool {
	info, err := os.Stat(path)
	return err != nil || len(r.OpenTabs) > 0 || info.ModTime().Before(r.ClosedAt.Add(time.Second))
}

// dropRunTabs takes the tabs of runs out of a closed browser's saved sessions. To restore one would load its address
// a second time. It can be repeated, so a kill loses nothing.
func (i Instance) dropRunTabs() error {
	record := i.RunRecord()
	if !record.hasTabs() {
		return nil
	}
	// The browser goes back to an earlier file if the latest is unfinished.
	for _, path := range i.sessionFiles() {
		content, err := disk.Read(path)
		if err != nil {
			return err
		}
		if edited, isPlain := withTabsClosed(content, slices.Concat(record.OpenTabs, record.ClosedTabs)); isPlain {
			err = disk.Write(path, edited, disk.Private)
		} else if record.mayBeIn(path) {
			// An encrypted file cannot be edited. It is kept under a name that the browser does not read.
			err = disk.Rename(path, i.inProfile("Cubby unrestored "+strings.ToLower(filepath.Base(filepath.Dir(path)))))
		}
		if err != nil {
			return err
		}
	}
	return i.SaveRunRecord(RunRecord{Opened: record.Opened})
}
