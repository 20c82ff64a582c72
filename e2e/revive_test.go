//go:build linux

package e2e

import (
	"strings"
	"syscall"
	"testing"
)

const extensionProcess = "--extension-process"

func TestAKilledExtensionComesBack(t *testing.T) {
	t.Parallel()
	c, s := startCubby(t), newSite(t)
	a, _ := c.agent("sse").open("Work", "about:blank")
	s.signIn(a, "ada")
	a.visit(s.page(`<input><button onclick="report(document.querySelector('input').value)">Send</button>`))
	a.fill("input", "a draft")
	for range 2 {
		before := strings.Count(c.log(), "connected=true")
		atLeast(t, "the extension's processes", len(c.processes(extensionProcess)), 1)
		c.signalBrowser(syscall.SIGKILL, extensionProcess)
		eventually(t, "it has connected again", func() bool { return strings.Count(c.log(), "connected=true") > before })
		equal(t, a.click("button").Input, "real")
		s.expect("a draft")
	}
	equal(t, len(a.call("control_tabs", nil).Tabs), 1)
	s.expectUser(a, "ada")
	equal(t, len(c.browserStarts()), 1)
}

func TestThePageOfALaunchOpensOnceAndIsTheCallersOwn(t *testing.T) {
	t.Parallel()
	c, s := startCubby(t, withDevTools), newSite(t)
	c.addPrepared("Work", "about:blank")
	a, other := c.agent("sse").in("Work"), c.agent("sse").in("Work")
	launched := a.call("local_launch", args{"url": s.page(`<script>report('first')</script><button onclick="report('clicked')">Go</button>`)})
	s.expect("first")
	other.visit(s.page("Another agent's page"))
	a.click("button")
	s.expect("clicked")

	t.Log("the worker answers only after a pause")
	d := devToolsOf(t, launched)
	worker := d.attach(d.worker())
	worker.call("Debugger.enable", nil, nil)
	worker.call("Runtime.evaluate", args{"expression": `{ const { parse } = JSON; JSON.parse = (text) => { if (text.includes('"call"')) debugger; return parse(text) } }`}, nil)
	launch := a.later("local_launch", args{"url": s.page("<script>report('paused')</script>")})
	for event := (struct{ Method string }{}); event.Method != "Debugger.paused"; {
		must(t, worker.socket.ReadJSON(&event))
	}
	c.mustRun("pause")
	equal(t, launch().Error.Code, "paused")
	contains(t, launch().Error.Message, "was not opened")
	worker.close()
	c.mustRun("resume")
	a.call("local_launch", args{"url": s.page("<script>report('last')</script>")})
	s.expect("last")
	equal(t, len(c.browserStarts()), 1)

	a.call("local_close", nil)
	equal(t, len(c.processes()), 0)
}
