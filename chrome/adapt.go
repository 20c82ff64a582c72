package chrome

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"path/filepath"

	"cubby/internal/fault"
	"cubby/internal/platform/disk"
)

// prefs is a decoded Chrome preferences file.
type prefs map[string]any

// at returns the object under a path of keys, or nil.
func (p prefs) at(keys ...string) prefs {
	for _, key := range keys {
		p, _ = p[key].(map[string]any)
	}
	return p
}

// prefsFiles are the files of a profile that may list its extensions. Which one does depends on the system.
var prefsFiles = []string{"Preferences", "Secure Preferences"}

// dropExtension makes the profile forget an extension, and the hashes that vouch for its entry.
func (p prefs) dropExtension(id string) {
	delete(p.at("extensions", "settings"), id)
	delete(p.at("protection", "macs", "extensions", "settings"), id)
	delete(p.at("protection", "macs", "extensions", "settings_encrypted_hash"), id)
}

// adapt makes the copied profile the only one of its new user data folder.
func (c ProfileCopy) adapt(userData string) error {
	err := rewritePrefs(filepath.Join(c.UserData, "Local State"), filepath.Join(userData, "Local State"), func(state prefs) {
		list := prefs{"last_used": "Default", "last_active_profiles": []string{"Default"}, "profiles_order": []string{"Default"}}
		if entry := state.at("profile", "info_cache", c.Profile); entry != nil {
			list["info_cache"] = prefs{"Default": entry}
		}
		state["profile"] = list
		state["background_mode"] = prefs{"enabled": false}
	})
	for _, name := range prefsFiles {
		if err != nil {
			break
		}
		err = rewritePrefs(filepath.Join(c.UserData, c.Profile, name), filepath.Join(userData, "Default", name), func(p prefs) {
			p.dropExtension(c.DropExtension)
			delete(p.at("profile"), "exit_type") // or the copy offers to restore its source's crash
		})
	}
	return err
}

func rewritePrefs(from, to string, edit func(prefs)) error {
	content, err := readPrefs(from)
	if err != nil || content == nil && !disk.Exists(from) {
		return err
	}
	if content == nil {
		return fault.New(fault.Storage, "Chrome's file %s is damaged. Open and close Chrome once to mend it, then try again.", from)
	}
	edit(content)
	return content.write(to)
}

// readPrefs returns nil for a file that is missing or damaged.
func readPrefs(path string) (prefs, error) {
	data, err := disk.Read(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	var content prefs
	if decoder.Decode(&content) != nil {
		return nil, nil
	}
	return content, nil
}

func (p prefs) write(path string) error {
	data, err := json.Marshal(p)
	if err != nil {
		return err
	}
	return disk.Write(path, data, disk.Private)
}
