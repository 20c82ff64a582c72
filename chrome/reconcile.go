package chrome

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"cubby/extension"
	"cubby/internal/platform/disk"
)

// Reconcile makes the instance fit the place where it is now: it migrates a format 1 record, and cuts
// the ties to the folder that the instance was moved, restored or copied from. Call it before
// writing the instance's extension or shortcut, and before each launch.
//
// An open browser's profile cannot be changed. Relocated then stays set, and a later call finishes.
func (s *Store) Reconcile(instance Instance) (Instance, error) {
	if instance.isInPlace() && !instance.Relocated {
		instance.keepSpareBrowser() // an earlier version wrote none
		return instance, nil
	}
	s.changing.Lock()
	defer s.changing.Unlock()
	reconciled, err := reconcile(instance.dir)
	if err != nil {
		return instance, err
	}
	return reconciled, nil
}

func (i Instance) isInPlace() bool { return i.Format == recordFormat && sameFile(i.Folder, i.dir) }

// reconcile starts from the record on disk. Each step is one atomic write and can be repeated, so a kill loses nothing.
func reconcile(dir string) (Instance, error) {
	instance, err := loadInstance(dir)
	if err == nil && !instance.isInPlace() {
		err = instance.recordPlace()
	}
	if err == nil && instance.Relocated && !instance.Running() {
		if err = instance.detachProfile(); err == nil {
			instance.Relocated, instance.Extension = false, ExtensionPending
			err = instance.Save()
		}
	}
	return instance, disk.Explain(err)
}

// recordPlace writes a format 2 record for the present folder.
func (i *Instance) recordPlace() error {
	origin, err := i.origin()
	if err != nil {
		return err
	}
	if origin != "" && !sameFile(origin, i.dir) {
		i.Relocated, i.Extension = true, ExtensionPending
		if i.isCopyOf(origin) {
			// The secret admits an extension and marks the shortcuts. Both stay the original's.
			i.Secret = rand.Text()
		}
	}
	i.Format, i.Folder = recordFormat, realPath(i.dir)
	return i.Save()
}

// origin returns the folder where the instance was last used, or "" if nothing tells.
func (i Instance) origin() (string, error) {
	if i.Folder != "" {
		return i.Folder, nil
	}
	for _, name := range prefsFiles {
		content, err := readPrefs(filepath.Join(i.ProfileDir(), "Default", name))
		if err != nil {
			return "", err
		}
		if path, _ := content.at("extensions", "settings", extension.ID)["path"].(string); path != "" {
			return filepath.Dir(path), nil
		}
	}
	return "", nil
}

// hasOriginalsSecret reports whether the record still holds its original's secret.
func (i Instance) hasOriginalsSecret() bool {
	origin, _ := i.origin()
	// An instance that was just removed has no folder, and would take itself for its original.
	return origin != "" && disk.Exists(i.dir) && !sameFile(origin, i.dir) && i.isCopyOf(origin)
}

// isCopyOf reports whether the original is still at origin, or among the removed ones of that data folder.
func (i Instance) isCopyOf(origin string) bool {
	places := []string{origin}
	for _, removed := range NewStore(filepath.Dir(filepath.Dir(origin))).Removed() {
		places = append(places, removed.instanceDir())
	}
	return slices.ContainsFunc(places, func(dir string) bool {
		var original struct{ Secret string }
		err := disk.ReadJSON(recordPath(dir), &original)
		// A record that cannot be read may be the original's, and a needless new secret loses only a shortcut.
		isUnreadable := dir == origin && err != nil && !errors.Is(err, fs.ErrNotExist) && disk.Exists(recordPath(dir))
		return original.Secret == i.Secret || isUnreadable
	})
}

// detachProfile takes the earlier folder out of a closed browser's profile. Chrome would load the
// extension from there, and hand a start over to the browser that the Singleton links name.
func (i Instance) detachProfile() error {
	for _, name := range prefsFiles {
		path := filepath.Join(i.ProfileDir(), "Default", name)
		content, err := readPrefs(path)
		if content.at("extensions", "settings", extension.ID) != nil {
			content.dropExtension(extension.ID)
			err = content.write(path)
		}
		if err != nil {
			return err
		}
	}
	for _, name := range []string{"SingletonLock", "SingletonSocket", "SingletonCookie"} {
		if err := disk.RemoveAll(filepath.Join(i.ProfileDir(), name)); err != nil {
			return err
		}
	}
	return nil
}

// sameFile compares identities, because one file can have several paths.
func sameFile(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}

// realPath resolves links where it can, as Chrome does with an extension's folder.
func realPath(path string) string {
	if resolved, err := disk.RealPath(path); err == nil {
		return resolved
	}
	return path
}
