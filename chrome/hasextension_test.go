package chrome

import (
	"fmt"
	"testing"

	"cubby/extension"
	"cubby/internal/platform/disk"
)

func TestOnlyAnExtensionThatWillLoadCounts(t *testing.T) {
	for entry, want := range map[string]bool{
		`"location": 4, "path": %q`:                              true,
		`"location": 4, "path": %q, "disable_reasons": []`:       true,
		`"location": 4, "path": %q, "disable_reasons": 0`:        true,
		`"location": 4, "path": %q, "disable_reasons": [65536]`:  false,
		`"location": 4, "path": %q, "disable_reasons": 4`:        false,
		`"location": 8, "path": %q`:                              false,
		`"location": 4, "path": "/elsewhere", "former_path": %q`: false,
	} {
		instance := Instance{dir: t.TempDir()}
		content := fmt.Sprintf(`{"extensions": {"settings": {%q: {`+entry+`}}}}`, extension.ID, instance.ExtensionDir())
		if err := disk.Ensure(instance.inProfile("Secure Preferences"), []byte(content), disk.Private); err != nil {
			t.Fatal(err)
		}
		equal(t, entry, instance.HasExtension(), want)
	}
}
