//go:build linux

package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// storedRecord is an instance.json.
type storedRecord struct {
	raw, dir                       string
	Format                         int
	Name, FormerName, Note, Secret string
}

func (c *cubby) records() (all []storedRecord) {
	c.t.Helper()
	for _, id := range entries(filepath.Join(c.home, "instances")) {
		record := storedRecord{dir: filepath.Join(c.home, "instances", id)}
		record.raw = readFile(c.t, filepath.Join(record.dir, "instance.json"))
		decode(c.t, record.raw, &record)
		all = append(all, record)
	}
	return all
}

func (c *cubby) record(name string) storedRecord {
	c.t.Helper()
	all := c.records()
	index := slices.IndexFunc(all, func(record storedRecord) bool { return record.Name == name })
	if index < 0 {
		c.t.Fatalf("no record is named %q among %v", name, all)
	}
	return all[index]
}

// copyFolder copies as a person would, with links as links. It starts again if an open browser deletes a file meanwhile.
func copyFolder(t testing.TB, from, to string) {
	t.Helper()
	eventually(t, from+" is copied", func() bool {
		must(t, os.RemoveAll(to))
		return exec.Command("cp", "-a", from, to).Run() == nil
	})
}

// launch opens a browser and requires its connection.
func launch(general agent, name string) agent {
	general.t.Helper()
	if launched := general.in(name).call("local_launch", nil); !launched.Extension.Connected {
		general.t.Fatalf("not connected: %s", launched.raw)
	}
	return general.in(name)
}

// clickShortcut starts the desktop's shortcut of this name, without the CUBBY_HOME that a desktop lacks.
func (c *cubby) clickShortcut(name string) {
	c.t.Helper()
	shortcut := exec.Command("gio", "launch", filepath.Join(c.desktop, name+" (Cubby).desktop"))
	shortcut.Env = append(slices.Clone(c.env), "CUBBY_HOME=")
	must(c.t, shortcut.Run())
}

// watchConnections returns a function that tells every browser that has been connected since.
func watchConnections(a agent) (stop func() []string) {
	done := make(chan struct{})
	var seen []string
	var watcher sync.WaitGroup
	watcher.Go(func() {
		for {
			select {
			case <-done:
				return
			case <-time.After(10 * time.Millisecond):
			}
			if r := a.try("control_connections", nil); r.Error.Code != "" || len(r.Connections) > 0 {
				seen = append(seen, r.raw)
			}
		}
	})
	stop = sync.OnceValue(func() []string {
		close(done)
		watcher.Wait()
		return seen
	})
	a.t.Cleanup(func() { stop() })
	return stop
}

func TestACopiedDataFolderBelongsToItsOwnCubby(t *testing.T) {
	t.Parallel()
	original, s := newSignedInCubby(t, 1), newSite(t)
	// Each copy is made while the browser is open, and shares the desktop.
	makeCopy := func(format int) *cubby {
		c := newCubby(t, "CUBBY_DESKTOP="+original.desktop)
		copyFolder(t, original.home, c.home)
		equal(t, c.record("Work").Format, format)
		return c
	}
	original.openAsLeft("Work")
	copies := []*cubby{makeCopy(1)}
	general := original.start().agent("http")
	general.in("Work").awaitTrue("true")
	shortcut := filepath.Join(original.desktop, "Work (Cubby).desktop")
	eventually(t, "the shortcut names this build", func() bool { return strings.Contains(readFile(t, shortcut), binary) })
	before := readFile(t, shortcut)
	copies = append(copies, makeCopy(2))

	t.Log("a copy does not take the original's open browser for its own")
	for _, c := range copies {
		work := c.start().list().Instances[1]
		equal(t, work.IsolationName+" "+work.Status, "Work closed")
		c.mustRun("close", "Work")
	}
	s.expectUser(general.in("Work"), "ada")

	t.Log("with the original's browser closed, no other stands in for it")
	original.mustRun("close", "Work")
	eventually(t, "it has disconnected", func() bool { return len(general.connected()) == 0 })
	seen := watchConnections(general)
	for i, c := range copies {
		a, user := launch(c.agent("sse"), "Work"), fmt.Sprint("copy", i)
		s.expectUser(a, "ada")
		a.visit(s.page(""))
		a.eval(`await fetch('/account', {method: 'POST', body: new URLSearchParams({user: '` + user + `'})}); 0`)
		s.expect("sign-in " + user)
		s.expectUser(a, user)
		general.in("Work").fail("control_page", nil, "not_connected")
		c.agent("http").call("local_materialize", nil)
		c.mustRun("close", "Work")
		c.mustRun("remove", "Work")
		c.mustRun("remove", "Paused")
	}
	equal(t, seen(), nil)
	s.expectUser(launch(general, "Work"), "ada")
	equal(t, entries(original.desktop), []string{"Paused (Cubby).desktop", filepath.Base(shortcut)})
	equal(t, readFile(t, shortcut), before)
}

// awaitExit requires that a Cubby ends by itself.
func awaitExit(t testing.TB, server *exec.Cmd) {
	t.Helper()
	limit := time.AfterFunc(patience, func() { _ = server.Process.Kill() })
	_ = server.Wait()
	if !limit.Stop() {
		t.Fatal("the Cubby whose folder has gone still runs")
	}
}

func TestAMovedOrRestoredDataFolder(t *testing.T) {
	t.Parallel()
	c, s := startCubby(t), newSite(t)
	a, _ := c.agent("sse").open("Work", "about:blank")
	s.signIn(a, "ada")
	closeBrowser := func() {
		c.mustRun("close", "Work")
		eventually(t, "the browser's processes have ended", func() bool { return len(c.processes()) == 0 })
	}
	closeBrowser()
	backup := filepath.Join(c.root, "backup")
	copyFolder(t, c.home, backup)
	moveTo := func(name string) {
		old := c.home
		c.home = filepath.Join(c.root, name)
		c.env = append(c.env, "CUBBY_HOME="+c.home)
		must(t, os.Rename(old, c.home))
		awaitExit(t, c.server)
		c.start()
	}

	t.Log("the folder is moved while Cubby runs")
	first := c.home
	moveTo("moved")
	equal(t, entries(first), nil)
	eventually(t, "the shortcut follows", func() bool {
		return strings.Contains(readFile(t, filepath.Join(c.desktop, "Work (Cubby).desktop")), c.home)
	})
	c.clickShortcut("Work")
	a = c.agent("sse").in("Work")
	a.awaitTrue("true")
	s.expectUser(a, "ada")

	t.Log("it is moved while the browser is open too")
	moveTo("moved again")
	s.expectUser(launch(c.agent("sse"), "Work"), "ada")
	closeBrowser()

	t.Log("a backup takes its place while Cubby runs")
	replaced := c.server
	must(t, os.Rename(c.home, filepath.Join(c.root, "discarded")))
	must(t, os.Rename(backup, c.home))
	c.start()
	awaitExit(t, replaced)
	equal(t, c.readEndpoint() && c.PID == c.server.Process.Pid, true)
	s.expectUser(launch(c.agent("sse"), "Work"), "ada")
	equal(t, entries(c.desktop), []string{"Work (Cubby).desktop"})
}
