//go:build linux

package e2e

import (
	"bufio"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/godbus/dbus/v5"
)

// panel is a Linux desktop's tray, on a session bus of its own.
type panel struct {
	t      testing.TB
	bus    *dbus.Conn
	sender chan string
	menu   dbus.BusObject
}

func (p *panel) RegisterStatusNotifierItem(sender dbus.Sender, _ string) *dbus.Error {
	p.sender <- string(sender)
	return nil
}

// startWithTray runs `cubby` before the desktop has a tray, and then gives it one.
func startWithTray(t *testing.T, env ...string) (*cubby, *panel) {
	daemon := exec.Command("dbus-daemon", "--session", "--nofork", "--print-address")
	output, _ := daemon.StdoutPipe()
	must(t, daemon.Start())
	t.Cleanup(func() { _, _ = daemon.Process.Kill(), daemon.Wait() })
	address, _, err := bufio.NewReader(output).ReadLine()
	must(t, err)

	c := newCubby(t, env...)
	// The desktop's helpers write down what they are asked to show.
	for _, helper := range []string{"notify-send", "xdg-open", "zenity"} {
		writeFile(t, filepath.Join(c.root, "bin", helper), "#!/bin/sh\necho \"$@\" >>\"$HOME/shown\"\n")
	}
	writeFile(t, filepath.Join(c.root, "shown"), "")
	c.env[0] = "PATH=" + filepath.Join(c.root, "bin") + ":" + strings.TrimPrefix(c.env[0], "PATH=")
	c.server = c.command("--background")
	c.server.Env = append(c.server.Env, "DBUS_SESSION_BUS_ADDRESS="+string(address))
	must(t, c.server.Start())
	eventually(t, "Cubby serves without a tray", c.readEndpoint)

	p := &panel{t: t, sender: make(chan string, 10)}
	p.bus, err = dbus.Connect(string(address))
	must(t, err)
	t.Cleanup(func() { _ = p.bus.Close() })
	must(t, p.bus.Export(p, "/StatusNotifierWatcher", "org.kde.StatusNotifierWatcher"))
	_, err = p.bus.RequestName("org.kde.StatusNotifierWatcher", 0)
	must(t, err)
	eventually(t, "the icon is added", func() bool { return len(p.sender) > 0 })
	p.menu = p.bus.Object(<-p.sender, "/StatusNotifierItem/menu")
	return c, p
}

type menuRow struct {
	id       int32
	title    string
	children []menuRow
}

// decodeRow reads a node of a dbusmenu layout, without its separators and hidden rows.
func decodeRow(node []any) (row menuRow, isShown bool) {
	properties := node[1].(map[string]dbus.Variant)
	row.id = node[0].(int32)
	row.title, _ = properties["label"].Value().(string)
	for _, child := range node[2].([]dbus.Variant) {
		if inner, isShown := decodeRow(child.Value().([]any)); isShown {
			row.children = append(row.children, inner)
		}
	}
	return row, row.title != "" && properties["visible"].Value() != false
}

func (row menuRow) titles() (titles []string) {
	for _, child := range row.children {
		titles = append(titles, child.title)
	}
	return titles
}

// find waits for the row whose titles, from the top down, begin like these.
func (p *panel) find(path ...string) (row menuRow) {
	p.t.Helper()
	isFound := comesTrue(func() bool {
		body := p.menu.Call("com.canonical.dbusmenu.GetLayout", 0, int32(0), int32(-1), []string{}).Body
		if len(body) < 2 {
			return false
		}
		row, _ = decodeRow(body[1].([]any))
		for _, title := range path {
			at := slices.IndexFunc(row.children, func(child menuRow) bool { return strings.HasPrefix(child.title, title) })
			if at < 0 {
				return false
			}
			row = row.children[at]
		}
		return true
	})
	if !isFound {
		p.t.Fatalf("the menu has no %q, but %q", path, row.titles())
	}
	return row
}

func (p *panel) click(path ...string) {
	p.t.Helper()
	_ = p.menu.Call("com.canonical.dbusmenu.Event", 0, p.find(path...).id, "clicked", dbus.MakeVariant(""), uint32(0))
}

func (c *cubby) awaitShown(text string) {
	c.t.Helper()
	eventually(c.t, "the person is shown "+text, func() bool { return strings.Contains(readFile(c.t, filepath.Join(c.root, "shown")), text) })
}

func TestLinuxTray(t *testing.T) {
	t.Parallel()
	c, tray := startWithTray(t)
	tray.find("No browsers yet")
	a, created := c.agent("sse").open("a_b", "about:blank")
	tray.click("a__b — connected, heartbeat", "Open profile folder")
	c.awaitShown(created.ProfileDir)
	titles := map[string]bool{}
	eventually(t, "the heartbeat's age moves in an open menu", func() bool {
		if len(titles) < 2 {
			_ = tray.menu.Call("com.canonical.dbusmenu.Event", 0, int32(0), "opened", dbus.MakeVariant(""), uint32(0))
		}
		titles[tray.find("a__b").title] = true
		return len(titles) > 4
	})
	checkMenuLists(t, tray, "a__b")
	tray.click("a__b", "Remove")
	c.awaitShown("Close it first")
	tray.click("a__b", "Close")
	tray.find("a__b — closed")
	a.fail("control_tabs", nil, "not_connected", "closed")
	tray.click("a__b", "Open")
	tray.find("a__b — connected")
	tray.click("a__b", "Set up extension")
	c.awaitShown("is set up and connected")
	if starts := c.browserStarts(); len(starts) != 4 {
		t.Fatalf("want 4 browser starts, got:\n%s\n%s", strings.Join(starts, "\n"), c.log())
	}
	tray.click("More", "Refresh desktop shortcuts")
	c.awaitShown("Shortcuts on the desktop: 1")
	tray.click("More", "Open logs")
	c.awaitShown(filepath.Join(c.home, "logs"))
	tray.click("More", "About")
	c.awaitShown(c.url("/mcp"))
	tray.click("More", "Check for problems")
	c.awaitShown("doctor.html")
	tray.click("Open Cubby")
	eventually(t, "the window's browser runs", func() bool { return len(c.processes("cubbywindow")) > 0 })
	contains(t, c.mustRun(), "already running")
	equal(t, len(c.browserStarts()), 5)
	tray.click("Quit")
	must(t, c.server.Wait())
	atLeast(t, "browser processes after Quit", len(c.processes(created.ProfileDir)), 1)
}
