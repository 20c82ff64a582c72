package chrome

import (
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func TestARepairNeverGuessesTheKindOfBrowser(t *testing.T) {
	t.Setenv("CUBBY_BROWSER", "")
	lastBrowser, _ := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder().String(`C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe`)
	for name, c := range map[string]struct {
		record, given, want string
		profile             map[string]string
		hasSpare            bool
	}{
		"the record's remains": {record: `{"browser": {"kind": "edge", "path": ""}, "col`, want: "edge"},
		"the spare copy":       {hasSpare: true, want: "edge"},
		"the last start":       {profile: map[string]string{"Last Browser": lastBrowser}, want: "edge"},
		"its own preferences":  {profile: map[string]string{"Local State": `{"brave": {}}`}, want: "brave"},
		"the person":           {given: "chromium", hasSpare: true, want: "chromium"},
		"nothing":              {},
	} {
		store := NewStore(t.TempDir())
		damaged, err := store.Create(t.Context(), Blueprint{Name: "Work", Browser: Browser{Kind: "edge"}})
		must(t, err)
		put(t, damaged.dir, map[string]string{"instance.json": c.record})
		put(t, damaged.ProfileDir(), c.profile)
		if !c.hasSpare {
			must(t, os.Remove(damaged.spareBrowserPath()))
		}
		repaired, err := store.Repair(Blueprint{Name: "Work", Browser: Browser{Kind: c.given}})
		if repaired.Browser.Kind != c.want || c.want == "" && !strings.Contains(err.Error(), "--browser") {
			t.Errorf("%s gave %+v and %v", name, repaired.Browser, err)
		} else if err == nil && repaired.Downloads != damaged.Downloads {
			t.Errorf("%s lost the download folder: %q", name, repaired.Downloads)
		}
	}
}
