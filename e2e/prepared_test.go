//go:build linux

package e2e

import (
	"crypto/rand"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cubby/chrome"
	"cubby/extension"
)

// preparedBrowser returns the folder of a closed browser that Cubby has created and set up.
func preparedBrowser(t testing.TB) string {
	dir, err := builtOnce("prepared", func(dir string) error {
		c := prepareCubby(t)
		defer c.destroy()
		a, created := c.start().agent("http").create("Prepared", "about:blank")
		a.call("local_close", nil)
		eventually(t, "the browser's processes have ended", func() bool { return len(c.processes()) == 0 })
		if err := os.Rename(created.ProfileDir, filepath.Join(dir, "profile")); err != nil {
			return err
		}
		return os.Rename(filepath.Join(c.record("Prepared").dir, "instance.json"), filepath.Join(dir, "instance.json"))
	})()
	must(t, err)
	return dir
}

func editJSON(t testing.TB, from, to string, edit func(args)) {
	var content args
	decoder := json.NewDecoder(strings.NewReader(readFile(t, from)))
	decoder.UseNumber()
	must(t, decoder.Decode(&content))
	edit(content)
	data, err := json.Marshal(content)
	must(t, err)
	writeFile(t, to, string(data))
}

// addPrepared gives the data folder a copy of the prepared browser, as if Cubby had created it there.
func (c *cubby) addPrepared(name, url string) {
	prepared, id := preparedBrowser(c.t), chrome.IDOf(name)
	dir := filepath.Join(c.home, "instances", id)
	profile := filepath.Join(dir, "cubby"+id)
	must(c.t, os.MkdirAll(dir, 0o700))
	copyFolder(c.t, filepath.Join(prepared, "profile"), profile)
	// With either of these, it would not open on url.
	for _, savedTabs := range []string{"Sessions", "Sessions_Encrypted"} {
		must(c.t, os.RemoveAll(filepath.Join(profile, "Default", savedTabs)))
	}
	preferences := filepath.Join(profile, "Default", "Preferences")
	editJSON(c.t, preferences, preferences, func(prefs args) {
		prefs["extensions"].(args)["settings"].(args)[extension.ID].(args)["path"] = filepath.Join(dir, "extension")
		prefs["download"].(args)["default_directory"] = c.downloads(name)
		prefs["savefile"].(args)["default_directory"] = c.downloads(name)
	})
	editJSON(c.t, filepath.Join(prepared, "instance.json"), filepath.Join(dir, "instance.json"), func(record args) {
		record["name"], record["defaultUrl"], record["secret"] = name, url, rand.Text()
		record["folder"], record["downloads"] = dir, c.downloads(name)
	})
}

// open is create for a test whose subject is not the set-up, which takes two thirds of a create's time.
func (a agent) open(name, url string) (agent, reply) {
	a.t.Helper()
	a.cubby.addPrepared(name, url)
	own, opened := a.create(name, url)
	eventually(a.t, "the start page has loaded", func() bool {
		tabs := own.call("control_tabs", nil).Tabs
		return len(tabs) > 0 && tabs[0].URL != "" && tabs[0].Status == "complete"
	})
	return own, opened
}
