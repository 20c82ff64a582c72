package chrome

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
)

const startSetting = "session.restore_on_startup"

// The values of the browser's "On startup" setting. Those that restore the tabs keep session cookies too.
const (
	startWithLastSession        = 1
	startWithNewTab             = 5
	startWithLastSessionAndURLs = 6
)

// StaysSignedIn reports whether the browser's own setting is "Continue where you left off".
func (i Instance) StaysSignedIn() bool {
	// Where the setting is protected from tampering, the last file is the one that counts.
	for _, name := range slices.Backward(prefsFiles) {
		content, _ := readPrefs(i.inProfile(name)) // the browser could not read it either
		if stored, ok := content.at("session")["restore_on_startup"].(json.Number); ok {
			value, _ := stored.Int64()
			return value == startWithLastSession || value == startWithLastSessionAndURLs
		}
	}
	return false
}

// SignInDiffers reports whether the browser's own setting is not the one that StaySignedIn asks for.
func (l Launch) SignInDiffers() bool {
	return l.StaySignedIn != nil && *l.StaySignedIn != l.Instance.StaysSignedIn()
}

// ApplySignIn gives a closed browser the setting that StaySignedIn asks for, in one headless run.
func (l Launch) ApplySignIn(ctx context.Context) error {
	return l.runHidden(ctx, l.setSignIn)
}

// setSignIn does what a click on the settings page does. Windows would reset a value that was written into Preferences.
func (l Launch) setSignIn(ctx context.Context, browser *pipe) error {
	// A file that says "stay" proves nothing, since the browser may have reset the setting and not saved that yet.
	if l.StaySignedIn == nil || !*l.StaySignedIn && !l.SignInDiffers() {
		return nil
	}
	change := fmt.Sprintf(`chrome.settingsPrivate.setPref(%q, %d)`, startSetting, startWithNewTab)
	if *l.StaySignedIn {
		change = fmt.Sprintf(`chrome.settingsPrivate.getPref(%[1]q).then(pref => pref?.value === %[2]d || chrome.settingsPrivate.setPref(%[1]q, %[3]d))`,
			startSetting, startWithLastSessionAndURLs, startWithLastSession)
	}
	ctx, cancel := context.WithTimeout(ctx, setupDeadline/2) // the extension's set-up may follow
	defer cancel()
	page, err := openWithAPI(ctx, browser, "chrome://settings", "chrome.settingsPrivate")
	if err != nil {
		return err
	}
	defer func() { _ = browser.call(page, "Page.close", nil, nil) }() // it would go on loading, which takes seconds of CPU
	isSet, err := browser.holds(page, change)
	if err == nil && !isSet {
		err = errors.New("the start-up setting was refused; a policy may fix it")
	}
	return err
}
