//go:build linux

package e2e

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"
)

func setClipboard(t testing.TB, screen, text string) {
	t.Helper()
	cmd := exec.Command("xclip", "-display", screen, "-selection", "clipboard")
	cmd.Stdin = strings.NewReader(text)
	must(t, cmd.Run())
	eventually(t, "the clipboard is set", func() bool { return clipboard(screen) == text })
}

func clipboard(screen string) string { return selection(screen, "clipboard") }

func selection(screen, name string) string {
	text, _ := exec.Command("timeout", "5", "xclip", "-display", screen, "-selection", name, "-o").Output()
	return string(text)
}

// clickOnExtensionsPage clicks with the real mouse, once the element shows. Each part of the path is in the shadow root of the one before.
func (d devTools) clickOnExtensionsPage(screen string, path ...string) {
	d.t.Helper()
	element := `document.querySelector("extensions-manager")`
	for _, selector := range path {
		element += fmt.Sprintf("?.shadowRoot?.querySelector(%q)", selector)
	}
	var place string
	eventually(d.t, path[len(path)-1]+" is at rest", func() bool {
		before := place
		place, _ = d.evaluate(d.find("chrome://extensions/"), `new Promise(requestAnimationFrame).then(() => `+element+`?.getBoundingClientRect()).then(box =>
			box?.width && [screenX + box.x + box.width / 2, screenY + outerHeight - innerHeight + box.y + box.height / 2].map(Math.round).join(" "))`).(string)
		return place != "" && place == before
	})
	x, y, _ := strings.Cut(place, " ")
	d.clickAsPerson(screen, d.find("chrome://extensions/"), x, y)
}

// loadUnpackedByHand follows the guide with mouse and keyboard. It uses the DevTools only to look.
func loadUnpackedByHand(t *testing.T, d devTools, screen, folder string) {
	t.Helper()
	page := d.find("chrome://extensions/")
	eventually(t, "the extensions page is in front", func() bool {
		xdotool(screen, "key", "ctrl+1")
		return d.evaluate(page, `document.visibilityState === "visible" && document.hasFocus()`) == true
	})
	d.clickOnExtensionsPage(screen, "extensions-toolbar", "#devMode")
	d.awaitValue(page, `(drawer => drawer.hasAttribute("expanded") && !drawer.getAnimations({subtree: true}).length)(
		document.querySelector("extensions-manager").shadowRoot.querySelector("extensions-toolbar").shadowRoot.querySelector("#devDrawer"))`, true)
	d.clickOnExtensionsPage(screen, "extensions-toolbar", "#loadUnpacked")
	findChooser := func() string { return xdotool(screen, "search", "--onlyvisible", "--name", "extension directory") }
	eventually(t, "Load unpacked opens the folder chooser", func() bool { return findChooser() != "" })
	chooser := findChooser()
	xdotool(screen, "windowactivate", "--sync", chooser, "windowsize", "--sync", chooser, "900", "600", "key", "ctrl+l")
	setClipboard(t, screen, folder)
	eventually(t, "the chooser's field holds the folder", func() bool {
		// What is selected is X's primary selection.
		isThere := strings.TrimSuffix(selection(screen, "primary"), "/") == folder
		if !isThere {
			xdotool(screen, "key", "--delay", "50", "ctrl+a", "ctrl+v", "ctrl+a")
		}
		return isThere
	})
	eventually(t, "the chooser closes", func() bool {
		xdotool(screen, "mousemove", "--window", chooser, "850", "577", "click", "1")
		return findChooser() == ""
	})
}
