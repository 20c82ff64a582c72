//go:build linux

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cubby/chrome"
)

const shopProxy = `{"instances": {"Shop": {"proxy": "127.0.0.1:9"}}}`

// tryLaunch returns the command lines with which a launch started the browser of newKilledCubby, and what Cubby said.
func (c *cubby) tryLaunch(name string) (starts, said string) {
	before := len(c.browserStarts())
	_, said = c.run("launch", name)
	return strings.Join(c.browserStarts()[before:], "\n"), said
}

func (c *cubby) expectProxy(name string, has bool) {
	c.t.Helper()
	starts, said := c.tryLaunch(name)
	for start := range strings.SplitSeq(starts, "\n") {
		if start == "" || strings.Contains(start, "--proxy-server=http://127.0.0.1:9") != has {
			c.t.Fatalf("%s should have a proxy: %v. It started with %q, and Cubby said: %s", name, has, start, said)
		}
	}
}

func TestABrowserWithAProxyNeverGoesDirect(t *testing.T) {
	t.Parallel()
	c := newKilledCubby(t)
	c.addClosedBrowser("Shop", "#1a73e8", "")
	c.addClosedBrowser("Mail", "#1a73e8", "")
	file := filepath.Join(c.home, "settings.json")
	for name, lose := range map[string]func(){
		"deleted": func() {}, "emptied": func() { c.writeSettings("") }, "cut": func() { c.writeSettings(`{"inst`) },
		"unreadable": func() { must(t, os.Mkdir(file, 0o700)) },
	} {
		t.Log(name, "along with its last good copy")
		c.writeSettings(shopProxy)
		c.start().quit()
		must(t, os.Remove(file))
		must(t, os.Remove(filepath.Join(c.home, "settings.last-good")))
		lose()
		c.start().expectProxy("Shop", true)
		c.quit()
		must(t, os.RemoveAll(file))
	}

	t.Log("a first proxy with a typo keeps the browser closed")
	c.writeSettings(`{"instances": {"Mail": {"proxy": "127.0.0.1;9"}}}`)
	starts, said := c.start().tryLaunch("Mail")
	equal(t, starts, "")
	contains(t, said, "may have a proxy", "line 1")
}

// An earlier version left a removed browser's entry in the file. Cubby's start hands it to that browser.
func TestKillsWhileAnEarlierRemovalGetsItsSettings(t *testing.T) {
	t.Parallel()
	c := newKilledCubby(t)
	id := c.addClosedBrowser("Shop", "#1a73e8", "")
	kept := filepath.Join(c.home, "removed", "2026-12-25 100000 Shop")
	must(t, os.MkdirAll(kept, 0o700))
	must(t, os.MkdirAll(c.desktop, 0o700))
	must(t, os.Rename(filepath.Join(c.home, "instances", id), filepath.Join(kept, id)))
	c.writeSettings(shopProxy)
	tried := c.killAtEachStep(killedWork{
		isStart: true,
		do: func(isDead func() bool) {
			eventually(t, "the start has ended", func() bool { return isDead() || c.readEndpoint() })
		},
		check: func(string) {
			c.addClosedBrowser("Mail", "#1a73e8", "")
			c.start().expectShopKeepsItsProxy()
		},
	})
	c.expectKilledBefore(tried, "put removed/* Shop/"+id+"/own-settings.json #1", "put settings.json #1")
}

// expectShopKeepsItsProxy gives the removed Shop's name to Mail for a while, and then restores Shop.
func (c *cubby) expectShopKeepsItsProxy() {
	c.t.Helper()
	c.mustRun("rename", "Mail", "Shop")
	c.mustRun("rename", "Shop", "Mail")
	c.mustRun("restore", "Shop")
	c.expectProxy("Shop", true)
	lacks(c.t, readFile(c.t, filepath.Join(c.home, "settings.json")), "Mail")
}

func TestKillsDuringARemovalAndARestore(t *testing.T) {
	t.Parallel()
	c := newKilledCubby(t)
	dir := "instances/" + c.addClosedBrowser("Shop", "#1a73e8", "")
	c.addClosedBrowser("Mail", "#1a73e8", "")
	c.writeSettings(shopProxy)
	must(t, os.MkdirAll(c.desktop, 0o700))
	c.start().awaitExtensions()
	c.quit()
	tried := c.killAtEachStep(killedWork{
		do: func(func() bool) {
			_ = c.order("remove", args{"name": "Shop"}) && c.order("restore", args{"name": "Shop"})
		},
		check: func(string) {
			if c.start(); exists(filepath.Join(c.home, dir)) {
				c.expectProxy("Shop", true)
			} else {
				c.expectShopKeepsItsProxy()
			}
		},
	})
	own := "put " + dir + "/own-settings.json"
	c.expectKilledBefore(tried, own+" #1", "put settings.json #1", "put "+dir+" #1", "put settings.json #2", own+" #2")
}

func TestARepairedEdgeStaysEdge(t *testing.T) {
	t.Parallel()
	c := newCubby(t, "CUBBY_BROWSER=")
	for _, program := range []string{"google-chrome", "microsoft-edge"} {
		writeFile(t, filepath.Join(c.root, "bin", program), "#!/bin/sh\necho "+program+" >>\"$TEST_BROWSER_LOG\"\nexit 1\n")
	}
	c.env = append(c.env, "PATH="+filepath.Join(c.root, "bin"))
	recordOf := func(name string) string {
		return filepath.Join(c.home, "instances", chrome.IDOf(name), "instance.json")
	}
	for _, name := range []string{"Known", "Unknown"} {
		c.addClosedBrowser(name, "#1a73e8", "")
		writeFile(t, recordOf(name), strings.Replace(readFile(t, recordOf(name)), "chromium", "edge", 1))
	}
	writeFile(t, recordOf("Unknown"), "\x00")
	c.start()
	writeFile(t, recordOf("Known"), "\x00")
	c.mustRun("repair", "Known")
	starts, _ := c.tryLaunch("Known")
	contains(t, starts, "microsoft-edge")
	_, said := c.run("repair", "Unknown")
	contains(t, said, "--browser edge")
	c.mustRun("repair", "Unknown", "--browser", "edge")
	starts, _ = c.tryLaunch("Unknown")
	contains(t, starts, "microsoft-edge")
}
