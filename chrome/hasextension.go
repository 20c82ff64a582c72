package chrome

import (
	"encoding/json"

	"cubby/extension"
)

// unpackedLocation is Chromium's ManifestLocation::kUnpacked, which the browser loads at each start.
const unpackedLocation = "4"

// HasExtension reports whether the profile lists this folder's extension as one that the browser will load.
// That tells a browser that is slow to start from one that has lost its extension.
func (i Instance) HasExtension() bool {
	isListed := false
	for _, name := range prefsFiles {
		content, _ := readPrefs(i.inProfile(name))
		entry := content.at("extensions", "settings", extension.ID)
		switch reasons := entry["disable_reasons"].(type) {
		case []any:
			if len(reasons) > 0 {
				return false
			}
		case json.Number:
			if reasons != "0" {
				return false
			}
		}
		path, _ := entry["path"].(string)
		isListed = isListed || entry["location"] == json.Number(unpackedLocation) && realPath(path) == realPath(i.ExtensionDir())
	}
	return isListed
}
