package chrome

import (
	"context"
	"encoding/json"
	"path/filepath"
	"time"

	"cubby/extension"
)

// disabledByUser is the bit of Chromium's DISABLE_USER_ACTION, from disable_reason.h.
const disabledByUser = 1

const lastWritesWait = 3 * time.Second

// ExtensionIsSwitchedOff reports whether the person has switched Cubby's extension off in this browser.
// An open browser writes that to its profile within about ten seconds.
func (i Instance) ExtensionIsSwitchedOff() bool {
	// A browser that has just closed may still be writing it.
	ctx, cancel := context.WithTimeout(context.Background(), lastWritesWait)
	defer cancel()
	_ = poll(ctx, func() (bool, error) { return i.Running() || !i.hasProcesses(), nil })
	for _, name := range prefsFiles {
		content, _ := readPrefs(filepath.Join(i.ProfileDir(), "Default", name))
		// Older browsers keep the reasons as the bits of one number, and newer ones as a list.
		stored := content.at("extensions", "settings", extension.ID)["disable_reasons"]
		reasons, isList := stored.([]any)
		if !isList {
			reasons = []any{stored}
		}
		for _, reason := range reasons {
			number, _ := reason.(json.Number)
			if bits, _ := number.Int64(); bits&disabledByUser != 0 {
				return true
			}
		}
	}
	return false
}
