//go:build linux

package e2e

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
)

// releasedCommit is version 0.1.0.
const releasedCommit = "55a3997"

var buildReleased = sync.OnceValues(func() (string, error) {
	dir := filepath.Join(scratch, "released")
	build := exec.Command("bash", "-ec", `set -o pipefail; mkdir "$1"; git archive "$2" | tar -x -C "$1"; cd "$1"; go build -o cubby .`, "bash", dir, releasedCommit)
	build.Dir = repoPath()
	if output, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building the released version, which needs the repository's history: %w: %s", err, output)
	}
	return filepath.Join(dir, "cubby"), nil
})

// asReleased runs work with version 0.1.0 standing for "cubby".
func (c *cubby) asReleased(work func()) {
	c.t.Helper()
	released, err := buildReleased()
	must(c.t, err)
	c.program = []string{released}
	defer func() { c.program = []string{binary} }()
	work()
}

func TestAnUpdateFromTheReleasedVersion(t *testing.T) {
	t.Parallel()
	c, s := newCubby(t), newSite(t)
	var relay agent
	c.asReleased(func() {
		c.start()
		relay = c.agent("stdio")
		for name, user := range map[string]string{"Open": "ada", "Closed": "lin"} {
			a, _ := relay.create(name, "about:blank")
			s.signIn(a, user)
		}
		c.mustRun("close", "Closed")
		c.mustRun("pause", "Closed")
		c.quit()
	})
	equal(t, c.record("Open").Format, 1)

	t.Log("the folder migrates, and the released relay carries on")
	c.start()
	equal(t, [2]int{c.record("Open").Format, c.record("Closed").Format}, [2]int{2, 2})
	relay.in("Open").awaitTrue("true")
	s.expectUser(relay.in("Open"), "ada")
	equal(t, len(relay.in("Open").call("control_screenshot", nil).images), 1)
	relay.in("Closed").fail("local_launch", nil, "paused")
	c.mustRun("resume", "Closed")
	s.expectUser(launch(relay, "Closed"), "lin")
	equal(t, len(c.browserStarts()), 5) // neither browser was set up again
	c.mustRun("close", "Closed")
	c.quit()

	t.Log("the released version serves no agent on the migrated folder, and leaves it alone")
	stored := func() []string {
		return []string{c.record("Open").raw, c.record("Closed").raw, readFile(t, filepath.Join(c.home, "control.json"))}
	}
	before := stored()
	c.asReleased(func() {
		a := c.start().agent("http")
		a.in("Open").fail("control_exec", args{"expression": "report('served')"}, "paused")
		a.in("Closed").fail("local_launch", nil, "paused")
		a.in("New").fail("local_create", args{"defaultUrl": "about:blank"}, "paused")
		for _, command := range []string{"repair", "launch"} {
			_, output := c.run(command, "Closed")
			contains(t, output, "newer Cubby")
		}
		c.quit()
	})
	equal(t, stored(), before)
	c.start()
	relay.in("Open").awaitTrue("true")
	relay.in("Open").eval("report('again')")
	s.expect("again")
}
