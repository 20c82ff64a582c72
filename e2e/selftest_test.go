//go:build linux

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func expectAllWorked(t *testing.T, report string) {
	t.Helper()
	if strings.Count(report, "It worked") != 9 {
		t.Fatal(report)
	}
}

func TestSelfTest(t *testing.T) {
	t.Parallel()
	temporary := t.TempDir()
	c := newCubby(t, "TMPDIR="+temporary)
	report := c.mustRun("selftest")
	expectAllWorked(t, report)
	lacks(t, report, temporary, c.root, "127.0.0.1")
	left, _ := filepath.Glob(filepath.Join(temporary, "cubby*"))
	equal(t, fmt.Sprint(left, exists(c.home), exists(c.desktop), exists(filepath.Join(c.root, "Downloads"))), "[] false false false")

	broken := writeFile(t, filepath.Join(c.root, "broken"), "#!/bin/sh\nexit 1\n")
	must(t, os.Chmod(broken, 0o755))
	c.env = append(c.env, "CUBBY_BROWSER="+broken)
	code, report := c.run("selftest")
	equal(t, code, 1)
	contains(t, report, "FAILED", "browser_failed")
	lacks(t, report, c.root, "Clicking")
}

func TestWindowsSelfTest(t *testing.T) {
	p := newPC(t)
	expectAllWorked(t, p.mustRun("selftest"))
	links, _ := filepath.Glob(filepath.Join(p.desktop, "*"))
	equal(t, len(links), 0)

	p.exec(wine, "reg", "add", `HKLM\SOFTWARE\Policies\Google\Chrome`, "/v", "UserDataDir", "/d", `C:\One`, "/f")
	starts := len(p.browserStarts())
	p.doubleClick(p.exe())
	p.awaitCubby().fail("local_create", args{"isolationName": "Work", "defaultUrl": "about:blank"}, "browser_failed", "UserDataDir makes Chrome")
	_, report := p.run("doctor")
	contains(t, report, "UserDataDir")
	_, refusal := p.run("open")
	contains(t, refusal, "UserDataDir would open Cubby's window")
	equal(t, len(p.browserStarts()), starts)
}

func TestANewBrowserHasTheBrowsersOwnSizeAndAPlaceOfItsOwn(t *testing.T) {
	t.Parallel()
	general := startCubby(t, "TEST_BROWSER_SIZE=own").agent("sse")
	first, _ := general.create("First", "about:blank")
	second, _ := general.create("Second", "about:blank")
	second.awaitTrue("outerWidth > 1000 && outerHeight > 900")
	atLeast(t, "the second window's distance from the first", second.eval("screenX").(float64)-first.eval("screenX").(float64), 20)
}
