//go:build linux

package e2e

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cubby/internal/owner"
)

func TestWindowForms(t *testing.T) {
	t.Parallel()
	c, _ := newWindowCubby(t)
	id := c.addClosedBrowser("Work", owner.Colors()[0], "")
	c.addClosedBrowser("Shop", owner.Colors()[1], "Ada 的账号")
	c.writeActivity(id, "Work")
	c.writeSettings("{\n  // my own words\n  \"loginDomains\": [],\n}\n")
	settings := filepath.Join(c.home, "settings.json")
	w := c.start().openWindow()

	t.Log("the keyboard alone searches, pauses and edits")
	w.tabTo("Search names and notes")
	w.write("ADA")
	w.await(`document.querySelectorAll(".card").length === 1`)
	w.tabTo("Select Shop")
	w.press(" ")
	w.tabTo("Pause")
	w.press("Enter")
	w.awaitBrowser("Shop", func(b listedBrowser) bool { return b.Paused })
	w.awaitBrowser("Work", func(b listedBrowser) bool { return !b.Paused })
	w.click("Search names and notes")
	w.press("Escape")
	w.tabTo("Work")
	w.press("Enter")
	w.await(`document.activeElement.matches("h1") && document.activeElement.innerText === "Work"`)
	w.tabTo("Name")
	w.write("shop")
	w.press("Enter")
	w.await(`!!document.activeElement.ariaInvalid && !!document.activeElement.form.querySelector("[role=alert]")`)
	w.awaitField("Name", "shop")
	w.write("Office")
	w.press("Enter")
	w.await(`document.querySelector("h1").innerText === "Office"`)
	w.tabTo("Colour 1")
	w.press("ArrowRight")
	w.choose("Mode", "Read-only")
	w.awaitBrowser("Office", func(b listedBrowser) bool { return b.ID == id && b.Color == owner.Colors()[1] && b.ReadOnly })
	w.tabTo("Remove…")
	w.press("Enter")
	w.await(`document.activeElement.innerText === "Cancel"`)
	w.press("Escape")
	w.await(`document.activeElement.innerText === "Remove…"`)

	t.Log("a mistake stands beside its field, and what was typed outlasts a change from elsewhere")
	w.save("Proxy", "nonsense")
	w.await(`document.activeElement.form.querySelector("[role=alert]")?.innerText.includes("proxy") === true`)
	c.mustRun("read-only", "Office", "off")
	w.awaitField("Mode", "full")
	w.awaitField("Proxy", "nonsense")
	w.photograph("mistake")
	w.save("Proxy", "socks5://127.0.0.1:1080")
	w.awaitFile(settings, "socks5://127.0.0.1:1080")
	w.save("Extra flags", "--lang=en\n--mute-audio")
	w.awaitFile(settings, `"--mute-audio"`)
	w.click("Stay signed in")
	w.awaitFile(settings, `"staySignedIn": true`)
	w.save("Note", "Billing")
	w.save("Start page", "example.com")
	w.save("Allowed sites", "example.com，gitea.example")
	w.awaitBrowser("Office", func(b listedBrowser) bool {
		return b.Note == "Billing" && b.DefaultURL == "https://example.com" && slices.Equal(b.Sites, []string{"example.com", "gitea.example"})
	})
	w.save("Allowed sites", "")
	w.awaitBrowser("Office", func(b listedBrowser) bool { return b.Sites == nil })

	t.Log("the activity has its filters")
	w.click("All its activity")
	w.sees("<img src=x onerror=alert(1)>")
	w.tabTo("Outcome")
	w.press("ArrowDown")
	w.await(`document.querySelectorAll(".entry").length === 2`)
	w.tabTo("Browser")
	w.press("ArrowDown")
	w.sees("No call fits")

	t.Log("a backup comes back as another browser")
	writeFile(t, filepath.Join(c.home, "instances", id, "cubby"+id, "Default", "Bookmarks"), "my bookmarks")
	c.pick(filepath.Join(c.root, "备份.zip"))
	w.click("Browsers")
	w.click("Office")
	w.click("Back up…")
	w.sees("The backup is in")
	w.click("Settings")
	w.click("Import…")
	w.click("Import")
	w.await(`!!document.querySelector("dialog [role=alert]")`)
	w.photograph("import")
	w.click("Name")
	w.write("Copy")
	w.click("Import")
	w.awaitBrowser("Copy", func(b listedBrowser) bool {
		return readFile(t, filepath.Join(c.home, "instances", b.ID, "cubby"+b.ID, "Default", "Bookmarks")) == "my bookmarks"
	})

	t.Log("settings go both ways, and the file keeps its comments")
	w.save("Logins they may copy", "example.com")
	w.awaitFile(settings, `["example.com"]`)
	w.click("Give way to me")
	w.awaitFile(settings, `"yieldToPerson": false`)
	w.save("Port", "4711")
	w.awaitFile(settings, `"port": 4711`)
	contains(t, readFile(t, settings), "// my own words")
	c.writeSettings(`{"port": 4712}`)
	w.awaitField("Port", "4712")
	w.awaitField("Give way to me", true)
	c.writeSettings(`{"port": "wrong"}`)
	w.sees("line 1")
	w.await(`/^settings.json.*Failed$/s.test(document.querySelector(".findings li")?.innerText)`)
	w.click("Start at login")
	eventually(t, "Cubby starts at login", func() bool { return c.mustRun("autostart", "status") == "on\n" })
	w.click("Pause all agents")
	w.awaitBrowser("Copy", func(b listedBrowser) bool { return b.Paused })
	c.mustRun("resume")
	w.awaitField("Pause all agents", false)

	t.Log("the token is copied and replaced, but never shown")
	w.click("Agents")
	old := c.Token
	w.click("Make a new token…")
	w.click("Make a new token")
	w.sees("The old tokens no longer work")
	eventually(t, "the token is another", func() bool { return c.readEndpoint() && c.Token != old })
	w.call("Browser.grantPermissions", args{"permissions": []string{"clipboardReadWrite", "clipboardSanitizedWrite"}}, nil)
	w.click("Copy")
	w.await(`navigator.clipboard.readText().then(text => text.includes("Bearer"))`)
	copied := bearerToken.FindStringSubmatch(fmt.Sprint(w.eval(`navigator.clipboard.readText()`)))[1]
	c.agentWith(copied, "http").call("local_instances", nil)
	lacks(t, w.text(), c.Token, copied)

	t.Log("the self-test shows its findings, and they are copied with the checks")
	w.click("Settings")
	w.click("Run the self-test…")
	w.click("Start")
	w.awaitDialogsEnd()
	equal(t, strings.Count(w.text(), "It worked"), 9)
	w.click("Copy the report")
	w.await(`navigator.clipboard.readText().then(text => /Failed\tsettings.json.*OK\tClicking/s.test(text))`)
	w.photograph("selftest")
}

// takePort listens on the port of a Cubby that has quit. It answers as Cubby might, and records each request.
func takePort(s *site, port int) *httptest.Server {
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		request, _ := httputil.DumpRequest(r, true)
		s.record(string(request))
		_, _ = w.Write([]byte(`{"run": "another", "proof": "00"}`))
	}))
	must(s.t, server.Listener.Close())
	var err error
	server.Listener, err = net.Listen("tcp4", fmt.Sprint("127.0.0.1:", port))
	must(s.t, err)
	server.Start()
	return server
}

func TestWindowOpensOnceAndOutlastsCubby(t *testing.T) {
	t.Parallel()
	c, screen := newWindowCubby(t)
	s := newSite(t)
	c.addClosedBrowser("Work", owner.Colors()[0], "")
	c.start()
	c.env = append(c.env, fmt.Sprint("CUBBY_PORT=", c.Port))

	t.Log("a printed address works once")
	address := strings.TrimSpace(c.mustRun("open", "--print"))
	for _, want := range []int{http.StatusOK, http.StatusForbidden} {
		response, err := http.Get(address)
		must(t, err)
		must(t, response.Body.Close())
		equal(t, response.StatusCode, want)
	}

	t.Log("a second double click opens the window, and a third raises it")
	c.mustRun("--background")
	equal(t, len(c.browserStarts()), 0)
	c.mustRun()
	w := c.attachWindow()
	frame := xdotool(screen, "search", "--sync", "--onlyvisible", "--name", "^Cubby$")
	xdotool(screen, "windowminimize", "--sync", frame)
	c.mustRun()
	eventually(t, "the window is in front", func() bool { return xdotool(screen, "getactivewindow") == frame })
	equal(t, len(c.browserStarts()), 1)

	t.Log("it says that Cubby has gone, and tells a program on Cubby's port nothing that lets it in")
	w.click("Work")
	w.click("Note")
	w.write("half a thought")
	stored := w.eval(`sessionStorage.token`)
	equal(t, w.eval(`document.cookie + localStorage.length + sessionStorage.length`), "01")
	c.kill()
	w.sees("Cubby is not running")
	w.photograph("gone")
	stranger := takePort(s, c.Port)
	eventually(t, "the window has tried the port twice", func() bool { return len(s.received()) > 1 })
	stranger.Close()
	var sessions []struct{ Key string }
	decode(t, readFile(t, filepath.Join(c.home, "window-sessions.json")), &sessions)
	lacks(t, strings.Join(s.received(), ""), "Authorization", "Cookie", "/api/", sessions[1].Key)
	w.sees("Cubby is not running")

	t.Log("it recovers when Cubby returns, with what was typed")
	c.start()
	w.seesNo("Cubby is not running")
	w.click("Save")
	w.awaitBrowser("Work", func(b listedBrowser) bool { return b.Note == "half a thought" })
	equal(t, w.eval(fmt.Sprintf(`fetch("/window/api/events", {headers: {Authorization: "Bearer %s"}}).then(r => r.status)`, stored)), 403.0)

	t.Log("a page on another port gets neither a frame nor an answer")
	address = strings.TrimSpace(c.mustRun("open", "--print"))
	d := c.windowDevTools()
	var other target
	d.request("/json/new?"+s.page(fmt.Sprintf(`<iframe src=%q onload="fetch('%[1]s', {mode: 'no-cors'}).finally(() => document.title = 'tried')"></iframe>`, address)), &other)
	d.awaitValue(other, "document.title", "tried")
	d.send(other, "Page.navigate", args{"url": address, "transitionType": "typed"})
	d.awaitValue(other, `document.querySelector(".card h2")?.innerText`, "Work")
	d.request("/json/close/"+other.ID, nil)

	t.Log("a window that shows a Cubby on another port gives way to a new one")
	c.quit()
	defer takePort(s, c.Port).Close()
	must(t, os.Remove(filepath.Join(c.home, "window", "cubbywindow", "DevToolsActivePort")))
	c.start().openWindow().sees("half a thought")
	equal(t, len(strings.Fields(xdotool(screen, "search", "--onlyvisible", "--name", "^Cubby$"))), 1)
}

func TestWindowThatCannotOpenSaysWhy(t *testing.T) {
	t.Parallel()
	c, _ := startWithTray(t, "CUBBY_BROWSER=false")
	code, output := c.run("open")
	equal(t, code, 1)
	contains(t, output, "exited at once", "cubby open --print")
	contains(t, c.mustRun(), "already running")
	c.awaitShown("Click its icon")
}
