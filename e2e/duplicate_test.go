//go:build linux

package e2e

import (
	"path/filepath"
	"strings"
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
			if len(c.start().records()) > 1 || wasReported {
				whole++
			} else {
				absent++
				c.mustRun("duplicate", "Work", "Copy")
			}
			contains(t, c.mustRun("mode", "Copy"), "read-only")
			contains(t, readFile(t, bookmarksOf(chrome.IDOf("Copy"))), "Orders")
			equal(t, strings.Count(readFile(t, filepath.Join(c.home, "settings.json")), "127.0.0.1:9"), 2)
		},
	})
	atLeast(t, "duplicates that were all there", whole, 2)
	atLeast(t, "duplicates that were not there", absent, 2)
}
