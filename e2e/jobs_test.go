//go:build linux

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// buildForWindows builds a stand-in for another Windows program.
func buildForWindows(t *testing.T, source, target, output string) {
	t.Helper()
	build := exec.Command("go", "build", "-trimpath", "-ldflags", "-s -w -H=windowsgui", "-o", output, target)
	build.Dir, build.Env = source, append(os.Environ(), "CGO_ENABLED=0", "GOOS=windows", "GOARCH=amd64")
	if text, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, text)
	}
}

// stdioAgent is an agent that runs a Windows program as its server.
func (p pc) stdioAgent(command ...string) (agent, *exec.Cmd) {
	p.t.Helper()
	cmd := exec.Command(wine, command...)
	cmd.Env = p.env
	return connect(p.t, "test", &mcp.CommandTransport{Command: cmd, TerminateDuration: patience}, nil), cmd
}

func TestWindowsCubbyOutlivesTheAgentThatStartedIt(t *testing.T) {
	p, s := newPC(t), newSite(t)
	parent := filepath.Join(p.drive, "agent.exe")
	buildForWindows(t, repoPath(), "./e2e/wine/agent", parent)
	inJobs := func(kinds string, work func(agent)) {
		t.Helper()
		a, cmd := p.stdioAgent(parent, kinds, `C:\My Apps\cubby.exe`, "stdio")
		work(a)
		_ = a.session.Close()
		equal(t, cmd.ProcessState.ExitCode(), 0) // only the end of its job gives the parent this code
	}

	t.Log("where a job cannot be left, even an outer one, the relay starts no Cubby")
	for _, kinds := range []string{"closed", "closed,open"} {
		inJobs(kinds, func(a agent) {
			a.fail("local_instances", nil, "not_running", "start Cubby first")
			eventually(t, "no Cubby runs", func() bool { return len(p.runningCubbies()) == 0 })
		})
	}

	t.Log("where it can be left, Cubby and its browser stay, and serve any agent")
	inJobs("open", func(a agent) {
		work, _ := a.create("Work", "about:blank")
		work.visit(s.page("start"))
		work.eval("window.mark = 'kept'")
	})
	inJobs("closed", func(a agent) { a.in("Work").eval("report(window.mark)") })
	s.expect("kept")
}
