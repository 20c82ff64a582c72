package chrome

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"cubby/internal/platform/disk"
)

// spareBrowserPath is a second copy of the record's browser, for when the record is damaged.
func (i Instance) spareBrowserPath() string { return filepath.Join(i.dir, "browser.json") }

func (i Instance) keepSpareBrowser() {
	data, _ := json.Marshal(i.Browser)                        // plain data
	_ = disk.Ensure(i.spareBrowserPath(), data, disk.Private) // only a repair needs it, and that can ask the person
}

var browserInRecord = regexp.MustCompile(`"browser":\s*(\{[^}]*\})`)

// formerBrowser finds the browser of an instance whose record is damaged. Another kind could not read its logins,
// so it gives the zero value where nothing tells.
func (i Instance) formerBrowser() Browser {
	var remaining, spare Browser
	remains, _ := disk.Read(recordPath(i.dir))
	if match := browserInRecord.FindSubmatch(remains); match != nil && json.Unmarshal(match[1], &remaining) == nil && remaining.isKnown() {
		return remaining
	}
	kind := i.kindInProfile()
	if disk.ReadJSON(i.spareBrowserPath(), &spare) == nil && spare.isKnown() && (kind == "" || kind == spare.product().kind) {
		return spare
	}
	if kind != "" {
		return Browser{Kind: kind}
	}
	override, _ := customBrowser(os.Getenv("CUBBY_BROWSER")) // where it is set, it opens every instance
	return override
}

func (b Browser) isKnown() bool { return IsKind(b.Kind) || b.Kind == customKind && b.Path != "" }

// kindInProfile returns the kind of browser that has left its mark in the profile, or "".
// It never gives a path to run, because a profile may have come from a backup.
func (i Instance) kindInProfile() string {
	// On Windows, each start writes the program's path into this file.
	data, _ := disk.Read(filepath.Join(i.ProfileDir(), "Last Browser"))
	path, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().String(string(data))
	path = strings.ToLower(strings.TrimRight(path, "\x00"))
	for _, p := range products {
		if strings.HasSuffix(path, `\`+p.windowsExe) && p.owns(path) {
			return p.kind
		}
	}
	state, _ := readPrefs(filepath.Join(i.ProfileDir(), "Local State"))
	for _, kind := range []string{"edge", "brave"} { // these keep their own preferences under their names
		if state.at(kind) != nil {
			return kind
		}
	}
	return ""
}

// formerDownloads returns the download folder that the profile has, or "".
func (i Instance) formerDownloads() string {
	preferences, _ := readPrefs(i.inProfile("Preferences"))
	folder, _ := preferences.at("download")["default_directory"].(string)
	return folder
}
