//go:build linux

package e2e

import (
	"fmt"
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cubby/chrome"
	"cubby/extension"
)

// addFormat1Instance writes an instance whose extension was installed while the data folder was at origin.
func addFormat1Instance(t *testing.T, home, origin, name string) {
	id := chrome.IDOf(name)
	dir := filepath.Join(home, "instances", id)
	writeFile(t, filepath.Join(dir, "instance.json"), fmt.Sprintf(`{"format": 1, "name": %q, "secret": %[1]q, "extension": "installed"}`, name))
	writeFile(t, filepath.Join(dir, "cubby"+id, "Default", "marker"), "kept\n")
	writeFile(t, filepath.Join(dir, "cubby"+id, "Default", "Preferences"),
		fmt.Sprintf(`{"extensions":{"settings":{%q:{"path":%q}}},"mine":1}`, extension.ID, filepath.Join(origin, "instances", id, "extension")))
}

func TestKillsDuringAMigration(t *testing.T) {
	t.Parallel()
	c := newKilledCubby(t)
	original := filepath.Join(c.root, "original")
	copyFolder(t, "testdata/format-1", c.home)
	must(t, os.Rename(filepath.Join(c.home, "desktop"), c.desktop))
	addFormat1Instance(t, c.home, c.home, "own")
	addFormat1Instance(t, c.home, original, "copied")
	addFormat1Instance(t, original, original, "copied")
	const records = 4
	// Writing an extension takes most of a round, so only 工作 is left without one.
	for _, name := range []string{"own", "copied", "Paused"} {
		must(t, extension.Write(filepath.Join(c.record(name).dir, "extension"), extension.Config{}, color.NRGBA{}))
	}
	untouched, killedWith := fingerprint(t, original), map[int]bool{}
	migrated := func() (count int) {
		for _, record := range c.records() {
			count += record.Format - 1
		}
		return count
	}
	awaitStart := func(isDead func() bool) {
		isMended := func(name string) bool {
			return strings.Contains(readFile(t, filepath.Join(c.desktop, name+" (Cubby).desktop")), binary)
		}
		eventually(t, "the start has ended", func() bool { return isDead() || c.readEndpoint() && isMended("Paused") && isMended("工作") })
		c.run("quit") // it waits for the last repairs
	}
	check := func(step string) {
		if step != "" {
			killedWith[migrated()] = true
		}
		general := c.start().agent("http")
		listed := general.call("local_instances", nil)
		equal(t, fmt.Sprint(len(listed.Instances), listed.Problems, migrated()), fmt.Sprint(records, " [] ", records))
		for _, instance := range listed.Instances {
			name, profile := instance.IsolationName, filepath.Join(instance.ProfileDir, "Default")
			equal(t, readFile(t, filepath.Join(profile, "marker")), "kept\n")
			switch {
			case strings.HasPrefix(name, "own"):
				equal(t, c.record(name).Secret, name)
				contains(t, readFile(t, filepath.Join(profile, "Preferences")), extension.ID)
			case strings.HasPrefix(name, "copied"):
				lacks(t, c.record(name).Secret, name)
				equal(t, readFile(t, filepath.Join(profile, "Preferences")), `{"extensions":{"settings":{}},"mine":1}`)
			}
		}
		general.in("Paused").fail("local_launch", nil, "paused")
		general.in("工作").fail("control_exec", args{"expression": "1"}, "forbidden", "read-only")
		equal(t, c.Token, "FORMATONESAMPLETOKEN234567")
		c.expectShortcuts("Paused", "工作")
		if step == "" || strings.Contains(step, "Paused") {
			c.tryShortcut("Paused")
		}
	}
	tried := c.killAtEachStep(killedWork{isStart: true, do: awaitStart, check: check})
	equal(t, fingerprint(t, original), untouched)
	equal(t, len(killedWith), records+1) // with none of the records migrated, with one, and so on
	copied := "put instances/" + chrome.IDOf("copied")
	c.expectKilledBefore(tried, "put control.json #1", "put control.last-good #1", "put desktop/Paused (Cubby).desktop #1",
		copied+"/cubby"+chrome.IDOf("copied")+"/Default/Preferences #1", copied+"/instance.json #2")
}

// The sample is a promise: every later release has to open it whole. It is never regenerated.
// It holds a renamed browser, one whose rename from "Draft" was interrupted, and a removed one.
func TestADataFolderOfFormat2(t *testing.T) {
	t.Parallel()
	c := newCubby(t)
	copyFolder(t, "testdata/format-2", c.home)
	must(t, os.Rename(filepath.Join(c.home, "desktop"), c.desktop))
	general := c.start().agent("sse")
	equal(t, c.Token, "FORMATTWOSAMPLETOKEN234567")
	general.in("Old").fail("local_launch", nil, "unknown_instance")
	c.mustRun("restore", "Old")
	listed := general.call("local_instances", nil)
	equal(t, fmt.Sprint(len(listed.Instances), listed.Problems, listed.Instances[2].Note), "3 []Ada 的邮箱")
	for _, instance := range listed.Instances {
		equal(t, readFile(t, filepath.Join(instance.ProfileDir, "Default", "marker")), "kept "+instance.IsolationName+"\n")
	}
	general.in("Old").fail("local_launch", nil, "paused")
	general.in("Work").fail("local_launch", nil, "paused")
	launch(general, "工作").fail("control_exec", args{"expression": "1"}, "forbidden", "read-only")
	contains(t, c.browserStarts()[1], "--lang=en")
	contains(t, readFile(t, filepath.Join(c.home, "settings.json")), `"Work": {"proxy"`)
	contains(t, c.mustRun("activity"), "example.com")
	general.call("local_materialize", nil)
	equal(t, entries(c.desktop), []string{"Old (Cubby).desktop", "Work (Cubby).desktop", "工作 (Cubby).desktop"})

	t.Log("a backup that version 0.2.0 made of 工作")
	imported := c.mustRun("import", repoPath("e2e", "testdata", "backup-0.2.zip"), "Copy", "--json")
	contains(t, imported, `"mode":"read-only"`, `"sites":["example.com"]`, "Ada 的邮箱", "--lang")
	equal(t, readFile(t, filepath.Join(c.record("Copy").dir, "cubby"+chrome.IDOf("Copy"), "Default", "marker")), "kept 工作\n")
}
