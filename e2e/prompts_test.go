//go:build linux

package e2e

import (
	"net/http"
	"path/filepath"
	"strings"
	"testing"
)

// awaitPrompt reads the page until the reply names this kind of prompt, or none for "".
func (a agent) awaitPrompt(kind string) (r reply) {
	a.t.Helper()
	eventually(a.t, "the prompt is "+kind, func() bool {
		r = a.try("control_page", nil)
		return r.Prompt.Kind == kind
	})
	return r
}

// inOwnTab opens an address in a tab that closes with the test, and takes the browser's prompts with it.
func (a agent) inOwnTab(url string) agent {
	a.t.Helper()
	own := a.with(args{"tabId": a.call("control_tab", args{"action": "open", "url": url}).Tab.ID})
	a.t.Cleanup(func() { own.call("control_tab", args{"action": "close"}) })
	own.call("control_wait", args{"until": "load"})
	return own
}

func openCaseInOwnTab(t *testing.T, page string) (agent, *site) {
	a, s := openPage(t, "")
	s.serveCases()
	return a.inOwnTab(s.URL + "/cases/" + page), s
}

func TestThePrintDialogIsNamed(t *testing.T) {
	a, s := openCaseInOwnTab(t, "print.html")
	equal(t, a.click("#print").Prompt.Kind, "print")
	equal(t, a.fail("control_page", nil, "dialog_open", "print dialog", "reload").Prompt.Kind, "print")
	a.fail("control_press", args{"key": "Escape"}, "dialog_open", "print dialog")
	a.fail("control_dialog", args{"accept": false}, "invalid_argument", "print dialog")
	equal(t, a.call("control_tab", args{"action": "reload"}).Prompt.Kind, "")
	a.click("#next")
	eventually(t, "the page works again", func() bool { return strings.Contains(strings.Join(s.received(), ","), "next") })
	equal(t, strings.Count(strings.Join(s.received(), ","), "before print"), 1)
}

func TestTheSignInBoxIsNamed(t *testing.T) {
	a, s := openCaseInOwnTab(t, "basic-auth.html")
	s.HandleFunc("/auth", func(w http.ResponseWriter, r *http.Request) {
		if name, password, _ := r.BasicAuth(); name+password != "demomadeup" {
			w.Header().Set("WWW-Authenticate", `Basic realm="Stock"`)
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		writeHTML(w, "Stock")
	})
	a.eval("void fetch('/auth')")
	a.awaitPrompt("signIn")
	a.call("control_tab", args{"action": "reload"})
	equal(t, a.call("control_page", nil).Prompt.Kind, "")

	equal(t, a.click("#in").Prompt.Kind, "signIn")
	for _, failed := range []reply{
		a.fail("control_navigate", args{"url": s.URL + "/auth"}, "navigation_failed", "name and password"),
		a.fail("control_page", nil, "page_not_accessible", "name and password"),
		a.fail("control_dialog", args{"accept": true}, "invalid_argument", "name and password"),
	} {
		equal(t, failed.Prompt.Kind, "signIn")
		lacks(t, failed.raw, "Check the address")
	}
	signedIn := a.call("control_research_query", args{"url": strings.Replace(s.URL, "//", "//demo:madeup@", 1) + "/auth", "waitMs": 0})
	equal(t, signedIn.Text+signedIn.Prompt.Kind, "Stock")
}

func TestAPermissionPromptIsNamedAndNotAnswered(t *testing.T) {
	a, s := openCaseInOwnTab(t, "permission.html")
	asked := a.click("#near").Prompt
	equal(t, asked.Kind, "permission")
	contains(t, asked.Message, "geolocation")
	a.fail("control_dialog", args{"accept": true}, "invalid_argument", "geolocation")
	s.expect("asked")
	equal(t, a.click("#other").Prompt.Kind, "permission")
	s.expect("other")
	equal(t, a.eval("navigator.permissions.query({name: 'geolocation'}).then(status => status.state)"), "prompt")

	a.visit(s.page("<script>Notification.requestPermission()</script>"))
	contains(t, a.awaitPrompt("permission").Prompt.Message, "notifications")
	t.Log("a request that the browser refuses by itself asks nobody")
	a.visit(s.page(`<button onclick="navigator.geolocation.getCurrentPosition(report, error => report(error.code))">Go</button>`, "Permissions-Policy", "geolocation=()"))
	equal(t, a.click("button").Prompt.Kind, "")
	s.expect("1")
}

func TestHeldDownloadsAreNamed(t *testing.T) {
	a, s := openCaseInOwnTab(t, "many-downloads.html")
	for range 2 {
		single := a.click("#one")
		equal(t, single.Prompt.Kind+single.Download.State, "complete")
	}
	// These begin by timers, which a busy page can run after the click's reply.
	a.click("#three")
	a.awaitPrompt("downloads")
	eventually(t, "the first is saved", func() bool { return exists(filepath.Join(shared.downloads(sharedName), "part-a.csv")) })
	equal(t, exists(filepath.Join(shared.downloads(sharedName), "part-b.csv")), false)
	held := a.click("#one")
	equal(t, held.Prompt.Kind+held.Download.Path, "downloads")

	t.Log("downloads that begin as navigations")
	s.HandleFunc("/file", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Disposition", "attachment; filename=served.csv")
		_, _ = w.Write([]byte("a,b"))
	})
	b := a.inOwnTab(crossSite(s.page(`<button onclick="for (const n of [1, 2]) document.body.append(Object.assign(document.createElement('iframe'), {src: '/file?' + n}))">Two</button>`)))
	b.click("button")
	b.awaitPrompt("downloads")
}

// withOtherExtension loads an extension that adds its frame to a page, as a password manager does.
func withOtherExtension(t *testing.T) string {
	dir := t.TempDir()
	writeFile(t, filepath.Join(dir, "manifest.json"), `{"manifest_version": 3, "name": "Other", "version": "1",
		"content_scripts": [{"matches": ["http://127.0.0.1/*"], "js": ["add.js"]}],
		"web_accessible_resources": [{"resources": ["frame.html"], "matches": ["http://127.0.0.1/*"]}]}`)
	writeFile(t, filepath.Join(dir, "frame.html"), "<p>Other")
	writeFile(t, filepath.Join(dir, "add.js"), `const add = () => document.body.append(Object.assign(document.createElement('iframe'), {src: chrome.runtime.getURL('frame.html')}))
		if (location.search === '?ext') add()
		if (location.search === '?focus') addEventListener('focusin', add, {once: true})
		document.documentElement.dataset.other = 'here'`)
	return "TEST_BROWSER_FLAGS=--load-extension=" + dir
}

func TestTheFallbackWorksBesideAnotherExtensionsFrame(t *testing.T) {
	t.Parallel()
	c, s := startCubby(t, withOtherExtension(t)), newSite(t)
	s.serveCases()
	a, _ := c.agent("sse").open("Managed", "about:blank")
	page := s.URL + "/cases/foreign-frame.html"
	for range 5 {
		for _, when := range []string{"?ext", "?focus"} {
			a.visit(page)
			equal(t, a.click("#user").Input, "real")
			a.call("control_navigate", args{"url": page + when})
			a.call("control_wait", args{"until": "selector", "value": "html[data-other]"})
			for _, r := range []reply{a.fill("#user", "ann"), a.call("control_press", args{"key": "Enter"}), a.click("#go")} {
				if r.Unconfirmed {
					t.Fatal(r.raw)
				}
			}
			s.expect("submit ann", "submit ann")
			equal(t, a.eval("document.querySelectorAll('iframe').length"), 1.0)
			equal(t, len(a.call("control_screenshot", nil).images), 1)
		}
	}
	asked := a.click("#ask")
	equal(t, asked.Input+" "+asked.Dialog.Message, "scripted Delete it?")
	a.fail("control_page", nil, "dialog_open", "Delete it?")
	a.fail("control_dialog", args{"accept": true}, "page_not_accessible", "Ask the user")
	a.visit(s.page("next"))
	equal(t, a.call("control_page", nil).Text, "next")
}
