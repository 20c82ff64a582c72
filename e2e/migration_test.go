//go:build linux

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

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
	original, sample := filepath.Join(c.root, "original"), filepath.Join(c.root, "sample")
	copyFolder(t, "testdata/format-1", sample)
	const each = 3
	for i := range each {
		addFormat1Instance(t, sample, c.home, fmt.Sprint("own ", i))
		addFormat1Instance(t, sample, original, fmt.Sprint("copied ", i))
		addFormat1Instance(t, original, original, fmt.Sprint("copied ", i))
	}
	untouched, halfway := fingerprint(t, original), 0
	migrated := func() (count int) {
		for _, record := range c.records() {
			count += record.Format - 1
		}
		return count
	}
	const records = 2*each + 2
	for round := range scaled(2*(records+1), 100) {
		copyFolder(t, sample, c.home)
		copyFolder(t, filepath.Join(sample, "desktop"), c.desktop)
		c.server = c.command("serve")
		must(t, c.server.Start())
		// Each round lets one more record through. The first kills as soon as Cubby has the folder.
		awaitMoment(func() bool { return exists(filepath.Join(c.home, "cubby.lock")) && migrated() >= round%(records+1) })
		time.Sleep(time.Duration(round/(records+1)) * 300 * time.Microsecond)
		c.kill()
		if count := migrated(); count > 0 && count < records {
			halfway++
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
		if round%scaled(2*(records+1), 5) == records/2 {
			c.tryShortcut("Paused")
		}
		c.kill()
	}
	equal(t, fingerprint(t, original), untouched)
	t.Logf("%d kills came in the middle of a migration", halfway)
	atLeast(t, "kills in the middle", halfway, scaled(0, 1))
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
}
