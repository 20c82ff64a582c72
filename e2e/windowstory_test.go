//go:build linux

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

const reviewPage = `<title>Review</title><body style="margin:0;background:#fff;font:22px sans-serif">
<div style="background:#0a7d5a;color:#fff;padding:40px;height:120px;font-size:44px">Pull request 17</div>
<p style="margin:40px"><button style="font:inherit" onclick="report('merged')">Merge</button>
<input type=file onchange="this.files[0].text().then(report)">`

// showsReviewPage looks for the green of that page's heading in a thumbnail.
const showsReviewPage = `[...document.querySelectorAll("canvas")].some(canvas => {
	const [r, g, b] = canvas.getContext("2d").getImageData(canvas.width - 20, 20, 1, 1).data;
	return r < 30 && Math.abs(g - 0x7d) < 15 && Math.abs(b - 0x5a) < 15;
})`

func TestWindowStoryWithTheMouseAlone(t *testing.T) {
	t.Parallel()
	c, _ := newWindowCubby(t)
	s := newSite(t)
	must(t, os.Mkdir(filepath.Join(c.root, ".codex"), 0o700))
	w := c.start().openWindow()
	contains(t, c.browserStarts()[0], "--app=", "--disable-extensions", "--user-data-dir="+filepath.Join(c.home, "window"))

	t.Log("a new user creates three browsers")
	w.sees("Welcome to Cubby")
	for _, name := range []string{"Work", "Personal", "Browser 3"} {
		w.click("New browser")
		w.click("Create")
		w.awaitDialogsEnd()
		w.awaitBrowser(name, is("connected"))
	}
	w.sees("3 of 3 connected")

	t.Log("closes two of them at once")
	w.click("Select Personal")
	w.click("Select Browser 3")
	w.photograph("selection")
	w.click("Close")
	w.sees("1 of 3 connected")
	w.awaitBrowser("Work", is("connected"))
	w.click("Select none")

	t.Log("connects an agent, and keeps it to one browser")
	w.click("Connect an agent")
	w.click("Connect: Codex")
	w.sees("Codex now has Cubby")
	contains(t, readFile(t, filepath.Join(c.root, ".codex", "config.toml")), "--client", "codex")
	w.click("Only the ticked ones")
	w.click("Work")
	w.awaitFile(filepath.Join(c.home, "control.json"), `"codex"`)
	general := c.relay(c.codexArgs()...)
	eventually(t, "the agent has one browser", func() bool { return len(general.call("local_instances", nil).Instances) == 1 })
	general.in("Personal").fail("local_launch", nil, "unknown_instance")
	w.sees("Connected now: Codex")
	w.photograph("agents")

	t.Log("watches it work")
	w.click("Browsers")
	a := general.in("Work")
	a.visit(s.page(reviewPage))
	a.click("text=Merge")
	s.expect("merged")
	w.sees("Codex clicked “Merge” on 127.0.0.1")
	w.await(showsReviewPage)

	t.Log("answers its request")
	answered := a.later("control_ask", args{"message": "<b>Approve</b> the sign-in on your phone."})
	w.sees("<b>Approve</b> the sign-in")
	w.sees("Codex asks in Work")
	w.sees("Codex is waiting for your help")
	w.photograph("request")
	w.click("Done")
	equal(t, answered().raw, `{"answer":"done","by":"person"}`)
	w.seesNo("Needs you")
	w.await(`document.querySelector("main").contains(document.activeElement)`)

	t.Log("allows a folder for an upload")
	report := writeFile(t, filepath.Join(c.root, "报告", "report.txt"), "the figures")
	upload := args{"selector": "input", "paths": []string{report}}
	a.fail("control_upload", upload, "forbidden")
	w.click("Settings")
	w.sees("Allowed folders")
	w.eval(`window.asked = []; { const own = fetch; window.fetch = (url, init) => (asked.push(url), own(url, init)) }`)
	c.pick(filepath.Dir(report))
	w.click("Choose a folder…")
	w.sees(filepath.Dir(report))
	a.call("control_upload", upload)
	s.expect("the figures")
	w.click("Activity")
	w.sees("Codex clicked “Merge” on " + s.Listener.Addr().String() + " in Work")
	w.sees("Codex tried to upload files")
	w.photograph("activity")
	asked := fmt.Sprint(w.eval("asked"))
	contains(t, asked, "save-settings")
	lacks(t, asked, "thumbnail") // these screens show none

	t.Log("and gets back a browser that they removed")
	w.click("Browsers")
	w.click("Personal")
	w.click("Remove…")
	w.click("Remove")
	w.sees("1 of 2 connected")
	equal(t, len(c.list().Instances), 2)
	w.click("Settings")
	w.click("Restore: Personal")
	w.sees("A browser that you remove waits here")
	w.await(`document.querySelector("main").contains(document.activeElement)`)
	w.awaitBrowser("Personal", is("closed"))
}
