//go:build linux

package e2e

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cubby/chrome"
)

// newKilledCubby has a browser that notes its command line and exits, so that a shortcut is quick to try.
func newKilledCubby(t *testing.T) *cubby {
	c := newCubby(t)
	c.env = append(c.env, "CUBBY_BROWSER="+writeFile(t, filepath.Join(c.root, "browser"), "#!/bin/sh\necho \"$*\" >>\"$TEST_BROWSER_LOG\"\nexit 1\n"))
	return c
}

// expectShortcuts requires that the desktop has these browsers' shortcuts and nothing else.
func (c *cubby) expectShortcuts(names ...string) {
	c.t.Helper()
	var want []string
	for _, name := range names {
		want = append(want, name+" (Cubby).desktop")
	}
	slices.Sort(want)
	comesTrue(func() bool { return slices.Equal(entries(c.desktop), want) })
	equal(c.t, entries(c.desktop), want)
}

// tryShortcut requires that a browser's shortcut starts it on its own profile, and returns the command lines.
func (c *cubby) tryShortcut(name string) string {
	c.t.Helper()
	path, before := filepath.Join(c.desktop, name+" (Cubby).desktop"), len(c.browserStarts())
	eventually(c.t, "the shortcut leads to this Cubby", func() bool { return strings.Contains(readFile(c.t, path), binary) })
	shortcut := exec.Command("gio", "launch", path)
	shortcut.Env = append(slices.Clone(c.env), "CUBBY_HOME=")
	_, err := shortcut.CombinedOutput() // the output stays open until the shortcut's command has ended
	must(c.t, err)
	starts, dir := strings.Join(c.browserStarts()[before:], "\n"), c.record(name).dir
	contains(c.t, starts, "--user-data-dir="+filepath.Join(dir, "cubby"+filepath.Base(dir)))
	return starts
}

func TestKillsDuringAnImport(t *testing.T) {
	t.Parallel()
	c := newKilledCubby(t)
	const files = 30
	dataOf := func(id string) string { return filepath.Join(c.home, "instances", id, "cubby"+id, "Default", "data") }
	content := func(i int) string { return strings.Repeat(fmt.Sprint(i, " "), 20_000) }
	original := c.addClosedBrowser("Work", "#1a73e8", "Ada's mail")
	for i := range files {
		writeFile(t, filepath.Join(dataOf(original), fmt.Sprint(i)), content(i))
	}
	c.writeSettings(`{"instances": {"Work": {"proxy": "127.0.0.1:9"}}}`)
	c.start().agent("http").call("local_materialize", nil)
	c.mustRun("read-only", "Work", "on")
	c.mustRun("sites", "Work", "example.test")
	c.mustRun("mode", "Work", "read-only", "pay.example.test")
	c.mustRun("backup", "Work", "backup.zip")
	untouched, staging := fingerprint(t, dataOf(original)), filepath.Join(c.home, "staging")

	expectWhole := func(name string) {
		t.Helper()
		record := c.record(name)
		equal(t, record.Note, "Ada's mail")
		for i := range files {
			equal(t, readFile(t, filepath.Join(dataOf(filepath.Base(record.dir)), fmt.Sprint(i))) == content(i), true)
		}
		a := c.agent("http").in(name)
		a.fail("control_exec", args{"expression": "1"}, "forbidden", "read-only")
		c.mustRun("read-only", name, "off")
		a.fail("control_navigate", args{"url": "http://other.test/"}, "forbidden", "example.test")
		a.fail("control_navigate", args{"url": "http://pay.example.test/"}, "forbidden", "pay.example.test read-only")
		c.expectShortcuts("Work", name)
		lacks(t, record.raw, "needsShortcut") // or one that the person deletes would come back
		contains(t, c.tryShortcut(name), "--proxy-server=", "127.0.0.1:9")
	}
	c.awaitExtensions()
	c.quit()
	var absent, whole int
	var wasReported bool
	tried := c.killAtEachStep(killedWork{
		do: func(func() bool) {
			wasReported = c.order("import", args{"file": filepath.Join(c.root, "backup.zip"), "name": "Copy"})
		},
		check: func(string) {
			listed := c.start().agent("http").call("local_instances", nil)
			equal(t, listed.Problems, nil)
			equal(t, len(listed.Instances), len(c.records()))
			eventually(t, "what was unpacked has gone", func() bool { return len(entries(staging)) == 0 })
			if len(listed.Instances) > 1 || wasReported {
				whole++
			} else {
				absent++
				c.expectShortcuts("Work")
				c.mustRun("import", "backup.zip", "Copy")
			}
			equal(t, len(c.records()), 2)
			expectWhole("Copy")
			equal(t, fingerprint(t, dataOf(original)), untouched)
		},
	})
	folder := "put instances/" + chrome.IDOf("Copy")
	c.expectKilledBefore(tried, "put control.json #1", "put settings.json #1", folder+" #1", "put desktop/Copy (Cubby).desktop #1", folder+"/instance.json #1")
	atLeast(t, "imports that were all there", whole, 3)
	atLeast(t, "imports that were not there", absent, 3)
}
