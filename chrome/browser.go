package chrome

import (
	"os"
	"os/exec"
	"path/filepath"

	"cubby/internal/fault"
)

// Browser is an installed browser. Path is a hint for a known kind, and all there is for a custom one.
type Browser struct {
	Kind string `json:"kind"`
	Path string `json:"path"`
}

const customKind = "custom"

// product says where one kind of browser lives on each system.
type product struct {
	kind, title, scheme string
	commands            []string // on PATH, for Linux
	linuxData           string   // under the user's config folder
	linuxPolicies       string   // under /etc
	windowsExe          string
	windowsBrand        string // under Program Files and LOCALAPPDATA
	windowsPolicies     string // under SOFTWARE\Policies
	windowsAppID        string
}

// products is in order of preference.
var products = []product{
	{"chrome", "Chrome", "chrome", []string{"google-chrome", "google-chrome-stable"}, "google-chrome", "opt/chrome", "chrome.exe", `Google\Chrome`, `Google\Chrome`, "Chrome"},
	{"edge", "Edge", "edge", []string{"microsoft-edge", "microsoft-edge-stable"}, "microsoft-edge", "opt/edge", "msedge.exe", `Microsoft\Edge`, `Microsoft\Edge`, "MSEdge"},
	{"chromium", "Chromium", "chrome", []string{"chromium", "chromium-browser"}, "chromium", "chromium", "chrome.exe", `Chromium`, `Chromium`, "Chromium"},
	{"brave", "Brave", "brave", []string{"brave-browser", "brave"}, "BraveSoftware/Brave-Browser", "brave", "brave.exe", `BraveSoftware\Brave-Browser`, `BraveSoftware\Brave`, "Brave"},
}

// FindBrowser returns the browser for a new instance. The choice is a kind, the path of an
// executable, or "" for the first kind that is installed. CUBBY_BROWSER overrides it.
func FindBrowser(choice string) (Browser, error) {
	if override := os.Getenv("CUBBY_BROWSER"); override != "" {
		return customBrowser(override)
	}
	return findChosen(choice)
}

// IsInstalled reports whether a kind or a path leads to a program, whatever CUBBY_BROWSER says.
func IsInstalled(choice string) bool {
	_, err := findChosen(choice)
	return err == nil
}

func findChosen(choice string) (Browser, error) {
	isKind := choice == ""
	for _, p := range products {
		if choice != "" && choice != p.kind {
			continue
		}
		isKind = true
		for _, candidate := range p.candidates() {
			if path, err := exec.LookPath(candidate); err == nil {
				return Browser{Kind: p.kind, Path: path}, nil
			}
		}
	}
	switch {
	case !isKind:
		return customBrowser(choice)
	case choice != "":
		return Browser{}, fault.New(fault.BrowserNotFound, "The browser %q is not installed. Install it, or set CUBBY_BROWSER to its executable.", choice)
	}
	return Browser{}, fault.New(fault.BrowserNotFound, "No Chrome, Edge, Chromium or Brave was found. Install one, or set CUBBY_BROWSER to its executable.")
}

func customBrowser(executable string) (Browser, error) {
	path, err := exec.LookPath(executable)
	if err == nil {
		path, err = filepath.Abs(path)
	}
	if err != nil {
		return Browser{}, fault.New(fault.BrowserNotFound, "The browser %s is missing or cannot be run. Correct CUBBY_BROWSER, or \"browser\" in the settings.", executable)
	}
	return Browser{Kind: customKind, Path: path}, nil
}

// Locate finds this browser again. It never gives another kind, which could not read the profile's logins.
func (b Browser) Locate() (Browser, error) {
	if b.Kind == customKind {
		return FindBrowser(b.Path)
	}
	return FindBrowser(b.Kind)
}
