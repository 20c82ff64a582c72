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
	"syscall"
	"testing"
	"time"
)

func TestKillsLeaveNothingHalfDone(t *testing.T) {
	t.Parallel()
	c, random := newCubby(t), rand.New(rand.NewPCG(6, 6))
	for i := range 40 {
		writeFile(t, filepath.Join(c.sourceData(), "Default", "data", fmt.Sprint(i)), strings.Repeat("x", 500_000))
	}
	source := fingerprint(t, c.sourceData())
	// Every create below may be killed, so this instance is the one that is sure to go through all the kills.
	first, _ := c.start().agent("http").open("First", "about:blank")
	first.call("local_close", nil)
	c.kill()
	finished := []string{"First"}
	for round := range scaled(12, 100) {
		a, name := c.start().agent("http"), fmt.Sprint("n", round)
		listed := a.call("local_instances", nil)
		equal(t, listed.Problems, nil)
		var names []string
		for _, instance := range listed.Instances {
			names = append(names, instance.IsolationName)
			copied, _ := os.ReadDir(filepath.Join(instance.ProfileDir, "Default", "data"))
			if instance.SourceProfileName != "" {
				equal(t, len(copied), 40)
			} else {
				readFile(t, filepath.Join(instance.ProfileDir, "Local State"))
			}
		}
		for _, name := range finished {
			if !slices.Contains(names, name) {
				t.Fatalf("%s was finished, but only %q are listed in round %d", name, names, round)
			}
		}
		finished = names
		lacks(t, c.mustRun("list"), "damaged")
		eventually(t, "the leftovers have gone", func() bool {
			return !slices.ContainsFunc(slices.Concat(entries(c.home), entries(c.desktop)), func(name string) bool { return strings.HasSuffix(name, ".tmp") }) &&
				len(entries(filepath.Join(c.home, "staging"))) == 0
		})

		span := 60 * time.Millisecond
		switch request := (args{"isolationName": name, "defaultUrl": "about:blank"}); round % 4 {
		case 0:
			a.later("local_create", request)
			span = 2500 * time.Millisecond
		case 1:
			a.with(request).later("local_create", args{"sourceProfileName": "Default"})
			c.windowAPI().approve()
		case 2:
			must(t, os.RemoveAll(c.desktop))
			a.later("local_materialize", nil)
		case 3:
			// A pause of one instance rewrites the state, and leaves the creates of later rounds free.
			go func(port int, token string) {
				for len(names) > 0 && command(port, token, "pause", `{"name": "`+names[0]+`"}`) == `{"result":{}}`+"\n" {
					continue
				}
			}(c.Port, c.ownerToken())
		}
		time.Sleep(time.Duration(random.Int64N(int64(span))))
		c.kill()
		eventually(t, "no set-up browser is left", func() bool { return len(c.processes("--remote-debugging-pipe")) == 0 })
		c.killBrowsers()
	}
	equal(t, fingerprint(t, c.sourceData()), source)
	a := c.start().agent("http")
	t.Logf("| %s | %d kills at random times, between which %d browsers were finished |", t.Name(), scaled(12, 100), len(finished))
	for _, name := range finished[max(len(finished)-scaled(2, 10), 0):] {
		c.mustRun("resume", name)
		contains(t, a.in(name).call("local_launch", nil).raw, `"connected":true`)
		c.killBrowsers()
	}
}

func entries(dir string) (names []string) {
	found, _ := os.ReadDir(dir)
	for _, entry := range found {
		names = append(names, entry.Name())
	}
	return names
}

func TestAFullDiskAndAReadOnlyFolder(t *testing.T) {
	t.Parallel()
	c := newCubby(t)
	writeFile(t, filepath.Join(c.sourceData(), "Default", "large"), strings.Repeat("x", 3<<20))
	writeFile(t, filepath.Join(c.home, "staging", ".keep"), "")
	must(t, os.MkdirAll(c.desktop, 0o755))
	request := args{"isolationName": "Work", "defaultUrl": "about:blank", "sourceProfileName": "Default"}
	// Each fault is a mount that this Cubby alone sees.
	withMount := func(options, path string) agent {
		c.kill()
		c.program = []string{"unshare", "-rm", "sh", "-c", `mount -t tmpfs -o "$1" none "$2" && shift 2 && exec "$@"`, "sh", options, path, binary}
		return c.start().agent("http")
	}
	for options, cause := range map[string]string{"size=1m": "disk is full", "ro": "read-only file system"} {
		a := withMount(options, filepath.Join(c.home, "staging"))
		contains(t, a.callApproved("local_create", request).raw, `"storage"`, cause)
		equal(t, a.call("local_instances", nil).raw, `{"instances":[]}`)
	}
	a := withMount("ro", c.desktop)
	created := a.callApproved("local_create", request)
	equal(t, len(readFile(t, filepath.Join(created.ProfileDir, "Default", "large"))), 3<<20)
	contains(t, created.Shortcut+strings.Join(created.Notes, " "), "shortcut was not written")
	a.fail("local_materialize", nil, "storage", "writable")
	c.program = []string{binary}
}

func TestDamageIsRepaired(t *testing.T) {
	t.Parallel()
	c, s := startCubby(t), newSite(t)
	a, created := c.agent("sse").open("Work", "about:blank")
	s.signIn(a, "ada")
	record := filepath.Join(filepath.Dir(created.ProfileDir), "instance.json")
	for _, damage := range []func(){
		func() { must(t, os.RemoveAll(created.Extension.Path)) },
		func() {
			writeFile(t, record, "\x00\x00")
			a.fail("local_create", args{"defaultUrl": s.URL}, "storage", "damaged", "cubby repair")
			contains(t, c.mustRun("list"), "damaged")
			c.mustRun("repair", "Work")
		},
	} {
		a.call("local_close", nil)
		damage()
		if !a.call("local_launch", nil).Extension.Connected {
			t.Fatalf("not connected:\n%s", c.log())
		}
		s.expectUser(a, "ada")
	}
	c.quit()
	writeFile(t, filepath.Join(c.home, "control.json"), "{")
	c.start().agent("sse").in("Work").fail("control_tabs", nil, "paused")
}

func TestAnOutdatedExtensionSaysSo(t *testing.T) {
	t.Parallel()
	c := startCubby(t, withDevTools)
	a, created := c.agent("sse").open("Work", "about:blank")
	writeFile(t, filepath.Join(created.Extension.Path, "worker", "build.js"), `export const BUILD = "older";`)
	d := devToolsOf(t, created)
	d.evaluate(d.worker(), "void setTimeout(() => chrome.runtime.reload())")
	eventually(t, "the call says why it fails", func() bool { return strings.Contains(a.try("control_tabs", nil).raw, "outdated") })
	a.awaitTrue("true")
}

func TestTheExtensionObeysNoOtherListener(t *testing.T) {
	t.Parallel()
	c, s := startCubby(t), newSite(t)
	_, created := c.agent("sse").open("Work", s.page(""))
	var config struct{ Secret string }
	decode(t, readFile(t, filepath.Join(created.Extension.Path, "config.json")), &config)
	c.quit()
	impostor := holdPort(t, c.Port)
	eventually(t, "the extension has tried three times", func() bool { return impostor.sockets.Load() >= 3 })
	equal(t, impostor.sawSecret.Load(), false)
	lacks(t, fmt.Sprint(impostor.hello.Load()), config.Secret)
	c.start().agent("sse").in("Work").eval("report('from Cubby')")
	s.expect("from Cubby")
}

func TestAPageCannotReachCubby(t *testing.T) {
	a, s := openPage(t, "")
	address := shared.url("/t/" + shared.Token)
	equal(t, a.eval(fmt.Sprintf(`Promise.all([
		fetch(%q + '/sse').then(() => 'read', () => 'refused'),
		new Promise(done => Object.assign(new WebSocket(%q), {onopen: () => done('open'), onerror: () => done('refused')})),
		typeof chrome.runtime,
	]).then(String)`, address, strings.Replace(shared.url("/extension"), "http", "ws", 1))), "refused,refused,undefined")
	// A form may post to any site, and unlike a fetch it shows the answer.
	a.visit(s.page(`<form method=post action="` + address + `/command/pause"><button>Pause</button></form>`))
	a.click("button")
	d := devToolsOf(t, a.call("local_create", args{"defaultUrl": s.URL}))
	d.awaitValue(d.find("/command/pause"), `document.body?.innerText.includes("Web pages may not call Cubby")`, true)
}

func TestAHugeResultIsCutOffInTheBrowser(t *testing.T) {
	a, _ := openPage(t, "")
	since := a.connectedAt()
	for _, expression := range []string{"'x'.repeat(400e6)", "Array(3e6).fill('x'.repeat(200))", "({a: 'x'.repeat(400e6)})", "new Uint8Array(300e6)"} {
		huge := a.call("control_exec", args{"expression": expression}).raw
		contains(t, huge, `"truncated":true`, "slices")
		atMost(t, "bytes in the reply", len(huge), 40_000)
	}
	atMost(t, "bytes in the failure", len(a.fail("control_exec", args{"expression": "throw 'x'.repeat(400e6)"}, "script_error").raw), 40_000)
	equal(t, a.connectedAt(), since)
}

func TestACallToASuspendedBrowserNeverActsLate(t *testing.T) {
	t.Parallel()
	c, s := startCubby(t), newSite(t)
	a, _ := c.agent("sse").open("Work", "about:blank")
	a.visit(s.page(""))
	freeze(t, c.processes()...)
	a.fail("control_exec", args{"expression": "report('late')"}, "timeout", "asleep")
	c.signalBrowser(syscall.SIGCONT)
	a.awaitTrue("true")
	a.eval("report('now')")
	s.expect("now")
}

// The sample is a promise: every later release has to open it whole. It is never regenerated.
func TestADataFolderOfFormat1(t *testing.T) {
	t.Parallel()
	c := newCubby(t)
	must(t, exec.Command("cp", "-r", "testdata/format-1", c.home).Run())
	general := c.start().agent("sse")
	equal(t, c.Token, "FORMATONESAMPLETOKEN234567")
	listed := general.call("local_instances", nil)
	equal(t, fmt.Sprint(len(listed.Instances), listed.Problems, listed.Instances[0].SourceProfileName, listed.Instances[1].DefaultURL), "2 []Profile 2about:blank")
	general.in("paused").fail("local_launch", nil, "paused")
	a := general.in("工作")
	launched := a.call("local_launch", nil)
	equal(t, launched.Extension.Connected, true)
	equal(t, readFile(t, filepath.Join(launched.ProfileDir, "Default", "marker")), "kept\n")
	contains(t, c.browserStarts()[1], "--lang=en")
	a.fail("control_exec", args{"expression": "1"}, "forbidden", "read-only")
	contains(t, c.mustRun("activity"), "example.com")

	must(t, os.Rename(filepath.Join(c.home, "desktop"), c.desktop))
	general.call("local_materialize", nil)
	equal(t, entries(c.desktop), []string{"Paused (Cubby).desktop", "工作 (Cubby).desktop"})
}
