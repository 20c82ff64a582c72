package chrome

import (
	"context"
	"os"
	"path/filepath"
	"time"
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

// LastVisit is when the browser with this user data folder last wrote its history, or zero if it never has.
func LastVisit(profileDir string) time.Time {
	info, err := os.Stat(filepath.Join(profileDir, "Default", "History"))
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}
