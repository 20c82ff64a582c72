package chrome

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"cubby/internal/fault"
	"cubby/internal/platform/disk"
)

// encryptedBookmarks names the encrypted twin of each plain file of bookmarks. Chromium is moving to those in stages:
// it writes both, then prefers the encrypted one, and at last deletes the plain one.
var encryptedBookmarks = map[string]string{"Bookmarks": "EncryptedBookmarks2", "AccountBookmarks": "EncryptedAccountBookmarks2"}

// preferPlainBookmarks takes the encrypted twins out of a profile that has come from elsewhere, where their key may not open.
// The browser reads the plain file only if its twin is missing, and would otherwise show no bookmarks.
func preferPlainBookmarks(profile string) error {
	for plain, encrypted := range encryptedBookmarks {
		if info, err := os.Stat(filepath.Join(profile, plain)); err != nil || info.Size() == 0 {
			continue // the twin is all there is
		}
		if err := disk.RemoveAll(filepath.Join(profile, encrypted)); err != nil {
			return err
		}
	}
	return nil
}

// HasOnlyEncryptedBookmarks reports whether the browser has bookmarks that open only with its key.
func (i Instance) HasOnlyEncryptedBookmarks() bool {
	for plain, encrypted := range encryptedBookmarks {
		if disk.Exists(i.inProfile(encrypted)) && !disk.Exists(i.inProfile(plain)) {
			return true
		}
	}
	return false
}

// CopyBookmarks gives a new instance the bookmarks of another, which may be open: the browser replaces that file in one step.
func (i Instance) CopyBookmarks(from Instance) error {
	data, err := disk.Read(from.inProfile("Bookmarks"))
	if errors.Is(err, fs.ErrNotExist) {
		return i.copyEncryptedBookmarks(from)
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

// copyEncryptedBookmarks passes the file on unread, with the key as the system has wrapped it for this user.
func (i Instance) copyEncryptedBookmarks(from Instance) error {
	name := encryptedBookmarks["Bookmarks"]
	data, err := disk.Read(from.inProfile(name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	source, err := readPrefs(filepath.Join(from.ProfileDir(), "Local State"))
	if key, own := source.at("os_crypt"), filepath.Join(i.ProfileDir(), "Local State"); key != nil {
		err = rewritePrefs(own, own, func(state prefs) { state["os_crypt"] = key })
	}
	if err != nil {
		return err
	}
	return disk.Write(i.inProfile(name), data, disk.Private)
}
