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
	for _, name := range []string{"Preferences", "Secure Preferences"} {
		if err != nil {
			break
		}
		err = rewritePrefs(filepath.Join(c.UserData, c.Profile, name), filepath.Join(userData, "Default", name), func(p prefs) {
			delete(p.at("extensions", "settings"), c.DropExtension)
			delete(p.at("protection", "macs", "extensions", "settings"), c.DropExtension)
			delete(p.at("profile"), "exit_type") // or the copy offers to restore its source's crash
		})
	}
	return err
}

func rewritePrefs(from, to string, edit func(prefs)) error {
	data, err := disk.Read(from)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	var content prefs
	if err := decoder.Decode(&content); err != nil || content == nil {
		return fault.New(fault.Storage, "Chrome's file %s is damaged. Open and close Chrome once to mend it, then try again.", from)
	}
	edit(content)
	if data, err = json.Marshal(content); err != nil {
		return err
	}
	return disk.Write(to, data, disk.Private)
}
