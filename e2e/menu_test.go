//go:build linux

package e2e

import (
	"slices"
	"testing"
)

// Wine only draws the menu, so its tests find a row by the place of its title in these lists.
// TestLinuxTray reads the real titles, and fails when the lists are out of date.
var (
	menuStart   = []string{"Open Cubby", "MCP", "Agents", firstBrowser}
	menuEnd     = []string{"New browser…", "Connect an agent", "Copy MCP configuration", "Pause all agents", "Activity", "Start at login", "Settings", "More", "Quit"}
	moreMenu    = []string{"Manual", "Check for problems", "Refresh desktop shortcuts", "Restore a removed browser…", "Make a new token…", "Open logs", "About Cubby"}
	browserMenu = []string{"Open", "Close", lastAction, "Pause agents", "What agents may do", "Name and note…", "Change start page…", "Open profile folder", "Set up extension", "Remove…"}
)

// While a request waits, it has the first row.
const (
	rowNeedsYou          = 1
	rowAnswerWithComment = 6
)

// These stand for rows whose titles change.
const (
	firstBrowser = "(the first browser)"
	lastAction   = "(the last action)"
)

var (
	rowFirstBrowser = rowOf(firstBrowser)
	rowClose        = rowOf("Close")
	rowStartPage    = rowOf("Change start page…")
	rowRemove       = rowOf("Remove…")
	rowRestore      = rowOf("Restore a removed browser…")
	rowNewBrowser   = rowOf("New browser…")
	rowConnect      = rowOf("Connect an agent")
	rowCopyConfig   = rowOf("Copy MCP configuration")
	rowStartAtLogin = rowOf("Start at login")
	rowSettings     = rowOf("Settings")
	rowQuit         = rowOf("Quit")
)

// rowOf gives the place of a title in its menu. Rows count from 1, or from -1 at the end.
func rowOf(title string) int {
	for _, titles := range [][]string{menuStart, browserMenu, moreMenu} {
		if at := slices.Index(titles, title); at >= 0 {
			return at + 1
		}
	}
	at := slices.Index(menuEnd, title)
	if at < 0 {
		panic("the menu has no row " + title)
	}
	return at - len(menuEnd)
}

// checkMenuLists holds the lists against a tray that has one browser.
func checkMenuLists(t *testing.T, tray *panel, browser string) {
	t.Helper()
	top, inner := tray.find().titles(), tray.find(browser).titles()
	equal(t, top[0], menuStart[0])
	contains(t, top[rowFirstBrowser-1], browser)
	equal(t, top[len(menuStart):], menuEnd)
	inner[rowOf(lastAction)-1] = lastAction
	equal(t, inner, browserMenu)
	equal(t, tray.find("More").titles(), moreMenu)
}
