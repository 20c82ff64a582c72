package chrome

import (
	"fmt"
	"path/filepath"
	"testing"

	"cubby/extension"
	"cubby/internal/platform/disk"
)

func TestOnlyThePersonsSwitchCountsAsOff(t *testing.T) {
	for reasons, want := range map[string]bool{"[1]": true, "[4, 1]": true, "5": true, "[]": false, "[4]": false, "0": false, "null": false, "{": false} {
		for _, file := range prefsFiles {
			instance := Instance{dir: t.TempDir()}
			content := fmt.Sprintf(`{"extensions": {"settings": {%q: {"disable_reasons": %s}}}}`, extension.ID, reasons)
			if err := disk.Ensure(filepath.Join(instance.ProfileDir(), "Default", file), []byte(content), disk.Private); err != nil {
				t.Fatal(err)
			}
			equal(t, reasons+" in "+file, instance.ExtensionIsSwitchedOff(), want)
		}
	}
}
