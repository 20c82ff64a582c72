//go:build linux

package e2e

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"cubby/chrome"
)

// newSignedInCubby has the data folder and the desktop that a release left: 0.1.0 for format 1, and 0.2.0 for format 2.
// The browser Work is signed in as ada, and Paused, which is paused, as lin.
//
// The samples are promises, and are never regenerated. The released program made each with real Chromium, in /home/ada.
// Then each profile was cut down to its preferences, its cookies and the extension's state, and Paused lost the extension's files.
// Chromium caps a cookie's life only when it is set, so the stored ones were made three years older and given until 2200.
func newSignedInCubby(t *testing.T, format int) *cubby {
	t.Helper()
	c := newCubby(t)
	must(t, exec.Command("tar", "-xzf", fmt.Sprintf("testdata/signed-in-format-%d.tar.gz", format), "-C", c.root).Run())
	must(t, os.Rename(filepath.Join(c.root, "Cubby"), c.home))
	must(t, os.Rename(filepath.Join(c.root, "Desktop"), c.desktop))
	// With the paths that it has here, Cubby does not take the folder for one that was moved.
	here := strings.NewReplacer("/home/ada/Cubby", c.home, "/home/ada", c.root)
	for _, record := range c.records() {
		equal(t, record.Format, format)
		preferences, _ := filepath.Glob(filepath.Join(record.dir, "cubby*", "Default", "*Preferences"))
		for _, file := range append(preferences, filepath.Join(record.dir, "instance.json")) {
			writeFile(t, file, here.Replace(readFile(t, file)))
		}
	}
	return c
}

// openAsLeft opens a sample's browser without Cubby, as one that stayed open when its release was quit.
// It returns once that release's extension runs, and looks for its Cubby.
func (c *cubby) openAsLeft(name string) {
	c.t.Helper()
	dir, former := c.record(name).dir, newSite(c.t)
	var hasLooked atomic.Bool
	former.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) {
		hasLooked.Store(true)
		w.WriteHeader(http.StatusNotFound)
	})
	config, port := filepath.Join(dir, "extension", "config.json"), former.URL[strings.LastIndex(former.URL, ":")+1:]
	writeFile(c.t, config, regexp.MustCompile(`"port": \d+`).ReplaceAllString(readFile(c.t, config), `"port": `+port))
	browser := exec.Command(repoPath("scripts", "test-browser.sh"), "--user-data-dir="+filepath.Join(dir, "cubby"+chrome.IDOf(name)),
		"--profile-directory=Default", "--no-first-run", "--silent-debugger-extension-api", "about:blank")
	browser.Env = c.env
	must(c.t, browser.Start())
	go func() { _ = browser.Wait() }()
	eventually(c.t, "the released extension looks for Cubby", hasLooked.Load)
}

func TestLoginsOfEachReleaseSurviveTheUpdate(t *testing.T) {
	t.Parallel()
	for _, format := range []int{1, 2} {
		t.Run(fmt.Sprint("format ", format), func(t *testing.T) {
			t.Parallel()
			c, s := newSignedInCubby(t, format), newSite(t)
			token := strings.TrimSpace(readFile(t, filepath.Join(c.home, "token")))
			c.openAsLeft("Work")

			general := c.start().agent("stdio")
			equal(t, c.Token, token)
			equal(t, [2]int{c.record("Work").Format, c.record("Paused").Format}, [2]int{2, 2})
			general.in("Work").awaitTrue("true")
			s.expectUser(general.in("Work"), "ada")
			equal(t, len(general.in("Work").call("control_screenshot", nil).images), 1)
			general.in("Paused").fail("local_launch", nil, "paused")
			c.mustRun("resume", "Paused")
			s.expectUser(launch(general, "Paused"), "lin")
			equal(t, len(c.browserStarts()), 2) // neither browser was set up again
		})
	}
}
