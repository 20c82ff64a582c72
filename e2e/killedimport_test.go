//go:build linux

package e2e

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// newKilledCubby has a browser that notes its command line and exits, so that a shortcut is quick to try.
func newKilledCubby(t *testing.T) *cubby {
	c := newCubby(t)
	c.env = append(c.env, "CUBBY_BROWSER="+writeFile(t, filepath.Join(c.root, "browser"), "#!/bin/sh\necho \"$*\" >>\"$TEST_BROWSER_LOG\"\nexit 1\n"))
	return c
}

// awaitMoment looks far more often than eventually, for a kill that has to come at once.
func awaitMoment(hasCome func() bool) {
	for end := time.Now().Add(patience); !hasCome() && time.Now().Before(end); {
		time.Sleep(50 * time.Microsecond)
	}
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
	c, random := newKilledCubby(t), rand.New(rand.NewPCG(7, 7))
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
		c.expectShortcuts("Work", name)
		lacks(t, record.raw, "needsShortcut") // or one that the person deletes would come back
		contains(t, c.tryShortcut(name), "--proxy-server=", "127.0.0.1:9")
	}
	var absent, whole int
	for round := range scaled(3, 100) {
		name := fmt.Sprint("Copy ", round)
		isThere := func() bool { return len(entries(filepath.Join(c.home, "instances"))) > 1 }
		moments := []func() bool{
			func() bool { return len(entries(staging)) > 0 },
			func() bool { return strings.Contains(readFile(t, filepath.Join(c.home, "settings.json")), name) },
			isThere,
		}
		importing := c.command("import", "backup.zip", name)
		must(t, importing.Start())
		// The kill comes while it unpacks, once its settings are saved, or once it has appeared.
		awaitMoment(func() bool { return moments[round%len(moments)]() || isThere() })
		time.Sleep(time.Duration(random.IntN(1+round/len(moments)*100)) * time.Microsecond)
		c.kill()
		wasReported := importing.Wait() == nil

		listed := c.start().agent("http").call("local_instances", nil)
		equal(t, listed.Problems, nil)
		equal(t, len(listed.Instances), len(c.records()))
		eventually(t, "what was unpacked has gone", func() bool { return len(entries(staging)) == 0 })
		if isThere() || wasReported {
			whole++
		} else {
			absent++
			c.expectShortcuts("Work")
			c.mustRun("import", "backup.zip", name)
		}
		equal(t, len(c.records()), 2)
		expectWhole(name)
		c.mustRun("remove", name)
		must(t, os.RemoveAll(filepath.Join(c.home, "removed")))
	}
	equal(t, fingerprint(t, dataOf(original)), untouched)
	t.Logf("%d killed imports were not there, and %d were all there", absent, whole)
	atLeast(t, "imports that were all there", whole, 1)
	// On a loaded machine, each of a few kills may come too late.
	atLeast(t, "imports that were not there", absent, scaled(0, 1))
}
