//go:build linux

package e2e

import (
	"path/filepath"
	"testing"

	"cubby/chrome"
)

func TestKillsDuringADuplicate(t *testing.T) {
	t.Parallel()
	c := newKilledCubby(t)
	bookmarksOf := func(id string) string {
		return filepath.Join(c.home, "instances", id, "cubby"+id, "Default", "Bookmarks")
	}
	writeFile(t, bookmarksOf(c.addClosedBrowser("Work", "#1a73e8", "")), `{"roots": "Orders"}`)
	c.writeSettings(`{"instances": {"Work": {"proxy": "127.0.0.1:9"}}}`)
	c.start().agent("http").call("local_materialize", nil)
	c.mustRun("mode", "Work", "read-only")
	c.awaitExtensions()
	c.quit()
	var absent, whole int
	var wasReported bool
	c.killAtEachStep(killedWork{
		do: func(func() bool) { wasReported = c.order("duplicate", args{"name": "Work", "text": "Copy"}) },
		check: func(string) {
			a := c.start().agent("http")
			listed := a.call("local_instances", nil)
			equal(t, listed.Problems, nil)
			if len(listed.Instances) > 1 || wasReported {
				whole++
			} else {
				absent++
				c.mustRun("duplicate", "Work", "Copy")
			}
			a.in("Copy").fail("control_exec", args{"expression": "1"}, "forbidden", "read-only")
			contains(t, readFile(t, bookmarksOf(chrome.IDOf("Copy"))), "Orders")
			contains(t, c.tryShortcut("Copy"), "--proxy-server=", "127.0.0.1:9")
		},
	})
	atLeast(t, "duplicates that were all there", whole, 2)
	atLeast(t, "duplicates that were not there", absent, 2)
}
