package browsers

import (
	"cubby/assets"
	"cubby/chrome"
	"cubby/internal/allowlist"
	"cubby/internal/lang"
	"cubby/internal/platform/disk"
)

// whyNotConnected says what the person has to do about a browser that runs without its extension.
func (s *Supervisor) whyNotConnected(instance chrome.Instance) lang.Message {
	if s.isStillStarting(instance) {
		return lang.NewMessage("%q is still starting, which takes longer on a busy computer. It will connect by itself, so try again in a moment.", instance.Name)
	}
	if instance.ExtensionIsSwitchedOff() {
		return lang.NewMessage("Cubby's extension is switched off in this browser, so agents cannot use it, and Cubby leaves it off. Only the user can switch it on again, on the page chrome://extensions.")
	}
	if instance.Extension != chrome.ExtensionManual && s.Launcher.HasExtension(instance) {
		return lang.NewMessage("Cubby's extension is installed in this browser, but has not connected. Try again in a moment. If it stays away, close the browser and open it again, or choose Set up extension in Cubby's menu.")
	}
	return manualSteps(instance)
}

func manualSteps(instance chrome.Instance) lang.Message {
	return lang.NewMessage("Cubby's extension is not connected, so agents cannot use this browser yet. In its window, open %s, turn on Developer mode, click Load unpacked and choose this folder: %s", instance.Browser.ExtensionsPage(), instance.ExtensionDir())
}

// writeGuide writes the page with the manual steps and returns its address.
func writeGuide(instance chrome.Instance) (string, error) {
	page := assets.Page{
		Language: lang.Current(),
		Title:    lang.T("Finish setting up %s", instance.Name),
		Intro:    lang.T("This browser works as it is. To let your agents use it too, add Cubby's extension once:"),
		Steps: []assets.Step{
			{Text: lang.T("Go to the Extensions tab. If there is none, paste this into the address bar:"), Copy: instance.Browser.ExtensionsPage()},
			{Text: lang.T("Turn on Developer mode, and leave it on.")},
			{Text: lang.T("Click Load unpacked, and choose this folder:"), Copy: instance.ExtensionDir()},
			{Text: lang.T("Done. Cubby's menu now shows this browser as connected, and you can close both tabs.")},
		},
	}
	return allowlist.FileURL(instance.GuidePath()), disk.Explain(disk.Ensure(instance.GuidePath(), page.HTML(), 0o644))
}
