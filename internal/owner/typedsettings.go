package owner

import (
	"encoding/json"
	"os"
	"slices"

	"cubby/internal/fault"
	"cubby/internal/policy"
	"cubby/internal/settings"
)

// fitTyped turns a list as the person typed it into what the file holds, and refuses an item that cannot work.
func (o *Owner) fitTyped(change *settings.Change) error {
	var items []string
	if json.Unmarshal(change.Value, &items) != nil || len(items) == 0 {
		return nil // saving says what is wrong with it
	}
	switch change.Key {
	case "loginDomains":
		sites, err := policy.ParseSites(items)
		if err != nil {
			return err
		}
		change.Value, _ = json.Marshal(sites)
	case "allowedFolders":
		// A folder that is listed already may be on a drive that is unplugged now.
		listed := o.c.Settings.Current().AllowedFolders
		for _, folder := range items {
			if err := checkFolder(folder); err != nil && !slices.Contains(listed, folder) {
				return err
			}
		}
	}
	return nil
}

func checkFolder(path string) error {
	if err := checkFullPath(path); err != nil {
		return err
	}
	if info, err := os.Stat(path); err != nil {
		return fault.New(fault.InvalidArgument, "No folder %q was found, so nothing was saved. Check its spelling, or create it first.", path)
	} else if !info.IsDir() {
		return fault.New(fault.InvalidArgument, "%q is a file, so nothing was saved. Give the folder that holds it.", path)
	}
	return nil
}
