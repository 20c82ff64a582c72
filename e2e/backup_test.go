//go:build linux

package e2e

import (
	"archive/zip"
	"bufio"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// allBytesOf returns a zip as it is on disk, followed by each of its files unpacked.
func allBytesOf(t *testing.T, path string) string {
	zipped, err := zip.OpenReader(path)
	must(t, err)
	defer func() { _ = zipped.Close() }()
	all := []string{readFile(t, path)}
	for _, file := range zipped.File {
		content, err := fs.ReadFile(zipped, file.Name)
		must(t, err)
		all = append(all, string(content))
	}
	return strings.ReplaceAll(strings.Join(all, "\n"), "\x00", "") // without its zeros, UTF-16 reads as ASCII
}

// resetOnArrival stands in for Windows, where a browser drops "Continue where you left off" from a profile
// of another computer as it starts. That happens at the first start after the returned function is called.
func (c *cubby) resetOnArrival() (arrive func()) {
	mark := filepath.Join(c.root, "arrived")
	browser := writeFile(c.t, filepath.Join(c.root, "resetting-browser"), fmt.Sprintf(`#!/bin/sh
for arg; do case $arg in --user-data-dir=*)
	rm %q 2>/dev/null && sed -i 's/"restore_on_startup":1/"restore_on_startup":5/' "${arg#*=}"/Default/*Preferences
esac; done
exec %q "$@"
`, mark, repoPath("scripts", "test-browser.sh")))
	must(c.t, os.Chmod(browser, 0o755))
	c.env = append(c.env, "CUBBY_BROWSER="+browser)
	return func() { writeFile(c.t, mark, "") }
}

func TestALoginSurvivesBackupAndImport(t *testing.T) {
	t.Parallel()
	c, s := newCubby(t), newSite(t)
	c.writeSettings(`{"instances": {"Work": {"flags": ["--proxy-note=me:hunter2"]}}}`)
	arrive := c.resetOnArrival()
	general := c.start().agent("http")
	work, created := general.open("Work", "about:blank")
	s.signIn(work, "ada")
	work.eval(`localStorage.draft = "kept-draft"`)
	_, output := c.run("backup", "Work", "备份.zip")
	contains(t, output, "Close it first")
	c.mustRun("close", "Work")
	contains(t, c.mustRun("backup", "Work", "备份.zip"), "another computer")

	var config, ownerFile struct{ Secret, Token string }
	decode(t, readFile(t, filepath.Join(created.Extension.Path, "config.json")), &config)
	decode(t, readFile(t, filepath.Join(c.home, "owner.json")), &ownerFile)
	all := allBytesOf(t, filepath.Join(c.root, "备份.zip"))
	for what, secret := range map[string]string{"secret": config.Secret, "owner's token": ownerFile.Token, "token": c.Token, "password": "hunter2"} {
		if strings.Contains(all, secret) {
			t.Errorf("the backup holds the %s", what)
		}
	}
	equal(t, strings.Contains(all, "kept-draft"), true)

	t.Log("beside its original, it connects as itself")
	_, output = c.run("import", "备份.zip")
	contains(t, output, "exists already")
	contains(t, c.mustRun("import", "备份.zip", "Copy"), "another computer", "--proxy-note")
	connections := watchConnections(general)
	arrive()
	c.clickShortcut("Copy")
	eventually(t, "the copy is connected", func() bool { return len(general.connected()) > 0 })
	s.expectUser(general.in("Copy"), "ada")
	lacks(t, strings.Join(connections(), ""), "Work")
	c.mustRun("close", "Copy")
	copied := c.record("Copy").dir
	contains(t, readFile(t, filepath.Join(copied, "cubby"+filepath.Base(copied), "Default", "Preferences")), `"restore_on_startup":1`)

	t.Log("it comes back after its original has gone")
	c.mustRun("remove", "Work")
	must(t, os.RemoveAll(filepath.Join(c.home, "removed")))
	c.mustRun("import", "备份.zip")
	c.mustRun("launch", "Work")
	s.expectUser(work, "ada")
	equal(t, work.eval("localStorage.draft"), "kept-draft")
}

func TestAnInterruptedBackupLeavesNothing(t *testing.T) {
	t.Parallel()
	c := newCubby(t)
	copyFolder(t, "testdata/format-2", c.home)
	record := c.start().records()[0]
	// Files that are all hole take no room, and a long time to pack.
	for i := range 1024 {
		must(t, os.Truncate(writeFile(t, filepath.Join(record.dir, "cubby"+filepath.Base(record.dir), fmt.Sprint("hole", i)), ""), 20<<20))
	}
	folder := t.TempDir()
	interrupt := func(how func(command *os.Process)) string {
		command := c.command("backup", record.Name, filepath.Join(folder, "backup.zip"))
		pipe, err := command.StderrPipe()
		must(t, err)
		must(t, command.Start())
		output := bufio.NewReader(pipe)
		progress, _ := output.ReadString('\n')
		contains(t, progress, "% of 2048")
		how(command.Process)
		rest, _ := io.ReadAll(output)
		equal(t, command.Wait() != nil, true)
		equal(t, entries(folder), nil)
		return string(rest)
	}
	contains(t, interrupt(func(command *os.Process) { _ = command.Signal(syscall.SIGINT) }), "cancelled, and nothing was changed")
	interrupt(func(*os.Process) { c.kill() })
}
