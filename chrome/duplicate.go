package chrome

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"cubby/internal/fault"
	"cubby/internal/platform/disk"
)

// CreateClosed makes an instance from the template that still needs its shortcut.
// prepare may change it, and is the last step before it appears.
func (s *Store) CreateClosed(ctx context.Context, plan Blueprint, prepare func(*Instance) error) (Instance, error) {
	return s.build(ctx, plan, func(instance *Instance) error {
		instance.Unopened, instance.NeedsShortcut = true, true
		if err := copyTemplate(instance.ProfileDir()); err != nil {
			return err
		}
		return prepare(instance)
	})
}

// CopyBookmarks gives a new instance the bookmarks of another, which may be open: the browser replaces that file in one step.
func (i Instance) CopyBookmarks(from Instance) error {
	data, err := disk.Read(from.inProfile("Bookmarks"))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	var file map[string]json.RawMessage
	if json.Unmarshal(data, &file) != nil {
		return fault.New(fault.Storage, "The bookmarks of %q cannot be read, so it was not duplicated. Open that browser, add a bookmark, close it, and try again.", from.Name)
	}
	delete(file, "sync_metadata") // it ties the bookmarks to the account that syncs them
	return disk.WriteJSON(i.inProfile("Bookmarks"), file)
}

// LastVisit is when the browser with this user data folder last wrote its history, or zero if it never has.
func LastVisit(profileDir string) time.Time {
	info, err := os.Stat(filepath.Join(profileDir, "Default", "History"))
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}
