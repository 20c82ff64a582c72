package chrome

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"cubby/internal/platform/disk"
)

// tabFolders are the folders of a profile that hold its open tabs and their sessionStorage.
var tabFolders = []string{"Sessions", "Sessions_Encrypted", "Session Storage"}

func (i Instance) inProfile(parts ...string) string {
	return filepath.Join(append([]string{i.ProfileDir(), "Default"}, parts...)...)
}

const tabsAside = "Cubby tabs"

// setTabsAside hides the saved tabs from a hidden run, which would load them and then save its own in their place.
func (i Instance) setTabsAside() error {
	if err := i.putTabsBack(); err != nil {
		return err
	}
	if err := os.MkdirAll(i.inProfile(tabsAside), 0o700); err != nil {
		return err
	}
	for _, name := range tabFolders {
		err := disk.Rename(i.inProfile(name), i.inProfile(tabsAside, name))
		if errors.Is(err, fs.ErrNotExist) {
			err = os.Mkdir(i.inProfile(tabsAside, name), 0o700) // it replaces what the run leaves
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// putTabsBack undoes setTabsAside once the browser has ended. It can be repeated, so a kill loses nothing.
func (i Instance) putTabsBack() error {
	if !disk.Exists(i.inProfile(tabsAside)) {
		return nil
	}
	if err := i.awaitExit(); err != nil {
		return err
	}
	for _, name := range tabFolders {
		if !disk.Exists(i.inProfile(tabsAside, name)) {
			continue
		}
		if err := disk.RemoveFolder(i.inProfile(name)); err != nil {
			return err
		}
		if err := disk.Rename(i.inProfile(tabsAside, name), i.inProfile(name)); err != nil {
			return err
		}
	}
	return disk.RemoveFolder(i.inProfile(tabsAside))
}

// sessionFiles lists the files of the saved tabs, the latest last.
func (i Instance) sessionFiles() (paths []string) {
	for _, folder := range []string{"Sessions_Encrypted", "Sessions"} {
		names, _ := fs.Glob(os.DirFS(i.inProfile(folder)), "Session_*")
		for _, name := range names {
			paths = append(paths, i.inProfile(folder, name))
		}
	}
	return paths
}

// hasSavedTabs takes a session file that it cannot read for one with tabs.
func (i Instance) hasSavedTabs() bool {
	saved, ok := i.savedSession()
	return saved.hasTabs || !ok && saved.path != ""
}

// hadTabOn reports whether a tab of the last session was on url.
func (i Instance) hadTabOn(url string) bool {
	saved, _ := i.savedSession()
	return bytes.Contains(saved.content, []byte(url))
}
