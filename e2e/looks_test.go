//go:build linux

package e2e

import (
	"bytes"
	"image/jpeg"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cubby/internal/app"
	"cubby/internal/home"
	"cubby/internal/owner"
	"cubby/internal/server"
)

// startInProcess runs Cubby inside the test, for the operations that have no command. Such a test cannot be parallel.
func (c *cubby) startInProcess() *owner.Owner {
	for _, setting := range c.env {
		name, value, _ := strings.Cut(setting, "=")
		c.t.Setenv(name, value)
	}
	must(c.t, os.MkdirAll(c.home, 0o700))
	a, err := app.New(c.t.Context(), home.Dir(c.home))
	must(c.t, err)
	stop, err := server.Start(a)
	must(c.t, err)
	c.t.Cleanup(stop)
	equal(c.t, c.readEndpoint(), true)
	return a.Owner
}

func TestThumbnailsAndColour(t *testing.T) {
	c, s := newCubby(t, withDevTools), newSite(t)
	person, work := c.startInProcess(), owner.Named{Name: "Work"}
	a, created := c.agent("http").open("Work", s.page(`<body style="background: red">`))
	d := devToolsOf(t, created)
	awaitThumbnail := func(want string) {
		t.Helper()
		eventually(t, "the thumbnail is "+want, func() bool {
			data, err := person.Thumbnail(t.Context(), work)
			must(t, err)
			if data == nil {
				return want == "missing"
			}
			picture, err := jpeg.Decode(bytes.NewReader(data))
			must(t, err)
			atMost(t, "the width", picture.Bounds().Dx(), 480)
			red, _, blue, _ := picture.At(100, 100).RGBA()
			return want == "red" && red > 4*blue || want == "blue" && blue > 4*red
		})
	}

	t.Log("it needs no debugger, and goes on while agents are paused and kept to other sites")
	awaitThumbnail("red")
	equal(t, d.evaluate(d.worker(), `chrome.tabs.query({}).then(([tab]) => chrome.debugger.sendCommand({tabId: tab.id}, "Page.enable")).then(() => "attached", () => "free")`), "free")
	a.visit(s.page(`<body style="background: blue">`))
	_, err := person.SetSites(t.Context(), owner.SiteList{Name: "Work", Hosts: []string{"other.example"}})
	must(t, err)
	a.try("control_tabs", nil)
	_, err = person.SetPauseAll(t.Context(), owner.Switch{On: true})
	must(t, err)
	awaitThumbnail("blue")
	lacks(t, readFile(t, filepath.Join(c.home, "logs", "activity.jsonl")), "thumbnail")

	t.Log("a minimised window gives none, and stays minimised")
	d.evaluate(d.worker(), `chrome.windows.getLastFocused().then(w => chrome.windows.update(w.id, {state: "minimized"}))`)
	awaitThumbnail("missing")
	d.awaitValue(d.worker(), `chrome.windows.getLastFocused().then(w => w.state)`, "minimized")

	t.Log("the frame takes a new colour at the next start")
	_, err = person.SetColor(t.Context(), owner.Text{Name: "Work", Text: "#010203"})
	must(t, err)
	_, err = person.Close(t.Context(), work)
	must(t, err)
	_, err = person.Launch(t.Context(), work)
	must(t, err)
	_, err = person.Close(t.Context(), work)
	must(t, err)
	eventually(t, "the browser has written its last", func() bool { return len(c.processes()) == 0 })
	contains(t, readFile(t, filepath.Join(created.ProfileDir, "Default", "Preferences")), `"color":-16711165`) // 0xff010203
}
