package chrome

import (
	"os"

	"cubby/internal/fault"
	"cubby/internal/platform/disk"
	"cubby/internal/platform/proc"
)

// AppWindow is a browser that shows one page without tabs or an address bar.
// It has a data folder of its own and no extension, so no agent reaches it.
type AppWindow struct {
	// folder has no record. It lends an instance's ways to find and close the browser.
	folder Instance
}

// AppWindowIn returns the window whose data is in dir.
func AppWindowIn(dir string) AppWindow { return AppWindow{Instance{dir: dir}} }

// Running reports whether the window's browser runs, whoever started it.
func (w AppWindow) Running() bool { return w.folder.Running() }

// AskToClose asks the window's browser to exit.
func (w AppWindow) AskToClose() { w.folder.AskToClose() }

// FindWindowBrowser returns a browser for the window, given the choice for new instances.
// A wrong choice is corrected in the window, so a path counts only where no known browser is installed.
// One that a policy ties to the person's own profile is passed over, since their extensions would reach the window.
func FindWindowBrowser(choice string) (Browser, error) {
	if (!IsKind(choice) || !IsInstalled(choice)) && IsInstalled("") {
		choice = ""
	}
	first, err := FindBrowser(choice)
	if err != nil || first.CheckDataFolder() == nil {
		return first, err
	}
	for _, p := range products {
		if other, err := FindBrowser(p.kind); err == nil && other.CheckDataFolder() == nil {
			return other, nil
		}
	}
	return Browser{}, fault.New(fault.BrowserFailed, "The policy UserDataDir would open Cubby's window in your everyday %[1]s profile, so it was not opened. Ask your administrator to lift the policy for %[1]s, or install another browser, such as Edge or Brave.", first.Title())
}

// Start opens the window on url.
func (w AppWindow) Start(browser Browser, url string) (*proc.Process, error) {
	profile := w.folder.ProfileDir()
	flags := []string{
		"--user-data-dir=" + profile, "--app=" + url, "--no-first-run", "--no-default-browser-check",
		"--disable-search-engine-choice-screen", "--hide-crash-restore-bubble",
		"--disable-extensions", "--disable-default-apps", "--disable-sync", "--no-proxy-server",
		"--disable-background-networking", "--disable-component-update",
		// Chrome keeps a size for each address, and this one is never the same.
		"--window-size=1180,780",
	}
	if os.Geteuid() == 0 {
		flags = append(flags, "--no-sandbox")
	}
	if err := os.MkdirAll(profile, 0o700); err != nil {
		return nil, disk.Explain(err)
	}
	process, err := proc.Detached(browser.Path, browser.completeFlags(flags)...)
	if err != nil {
		return nil, fault.New(fault.BrowserFailed, "The browser %s could not be started (%v). Reinstall it, or choose another in the settings.", browser.Path, err)
	}
	return process, nil
}
