//go:build linux

package e2e

import (
	"net/http"
	"strings"
	"testing"
)

// ownScreen gives a browser on a display of its own, where the test can press the person's keys.
func ownScreen(t *testing.T) (a agent, s *site, screen string, opened reply) {
	t.Parallel()
	screen, err := startDisplay(t.Cleanup)
	must(t, err)
	s = newSite(t)
	s.serveCases()
	a, opened = startCubby(t, "DISPLAY="+screen, withDevTools).agent("sse").open("Work", "about:blank")
	return a.with(args{"tabId": a.call("control_tabs", nil).Tabs[0].ID}), s, screen, opened
}

func TestTheBoxOfAnAppLinkIsNamedUntilItCloses(t *testing.T) {
	a, s, screen, opened := ownScreen(t)
	a.visit(s.URL + "/cases/app-link.html")
	openBox := func() {
		equal(t, a.click("a").Prompt.Kind, "appLink")
		eventually(t, "the box is open", func() bool { return strings.Contains(a.call("control_page", nil).Prompt.Message, "reload") })
	}
	openBox()
	photograph(t, screen, "box", "root")
	equal(t, a.fail("control_click", args{"selector": "button"}, "dialog_open", "Nothing was done", "another program").Prompt.Kind, "appLink")
	equal(t, a.call("control_tab", args{"action": "reload"}).Prompt.Kind, "")
	a.click("button")
	s.expect("shipped")

	t.Log("the person cancels it")
	openBox()
	eventually(t, "the box has gone", func() bool {
		xdotool(screen, "key", "Escape")
		return a.call("control_page", nil).Prompt.Kind == ""
	})
	a.click("button")
	s.expect("shipped")

	t.Log("a new worker knows nothing of the box, and finds it by the click that it swallows")
	openBox()
	devToolsOf(t, opened).stopWorker()
	eventually(t, "the new worker answers", func() bool { r := a.try("control_page", nil); return r.Error.Code+r.Prompt.Kind == "" })
	equal(t, a.click("button").Prompt.Kind, "box")
	a.visit(s.URL + "/cases/app-link.html")
	a.click("button")
	s.expect("shipped")
}

func TestBlockedPopUpsAreNamed(t *testing.T) {
	a, s := openCase(t, "popup-blocked.html")
	s.HandleFunc("/ok", func(w http.ResponseWriter, _ *http.Request) { writeHTML(w, "Label") })
	page := a.with(args{"tabId": a.call("control_page", nil).TabID})
	clicked := page.click("text=Open all labels")
	equal(t, len(clicked.OpenedTabs), 1)
	equal(t, clicked.Prompt.Kind, "popups")
	contains(t, clicked.Prompt.Message, s.URL+"/ok?2", s.URL+"/ok?3")
	lacks(t, clicked.Prompt.Message, "/ok?1")
	for _, label := range []string{"/ok?2", "/ok?3"} {
		contains(t, page.call("control_page", nil).Prompt.Message, label)
		a.call("control_tab", args{"action": "open", "url": s.URL + label})
	}
	equal(t, page.call("control_page", nil).Prompt.Kind, "")

	t.Log("one that comes after the click's reply")
	s.runBetweenCalls(page, "open('/ok?late'); open('/ok?later')")
	contains(t, page.awaitPrompt("popups").Prompt.Message, "/ok?later")
}

func TestAFormIsNeverSentAgain(t *testing.T) {
	a, s, screen, opened := ownScreen(t)
	s.HandleFunc("POST /got", func(w http.ResponseWriter, _ *http.Request) {
		s.record("order")
		w.Header().Set("Cache-Control", "no-store")
		writeHTML(w, "Thank you")
	})
	refused := func(action string) {
		t.Helper()
		equal(t, a.fail("control_tab", args{"action": action}, "navigation_failed", "send the form again").Prompt.Kind, "")
		xdotool(screen, "key", "Return")
	}
	a.visit(s.URL + "/cases/repost.html")
	a.click("button")
	s.expect("order")
	refused("reload")

	t.Log("Cubby has not seen the form go")
	d := devToolsOf(t, opened)
	d.evaluate(d.worker(), `chrome.storage.local.get(null).then(all => chrome.storage.local.remove(Object.keys(all).filter(key => key.startsWith("formAnswer:"))))`)
	d.stopWorker()
	eventually(t, "the new worker answers", func() bool { return a.try("control_page", nil).Error.Code == "" })
	refused("reload")
	photograph(t, screen, "closed", "root")

	a.visit(s.page("Later"))
	refused("back")
	refused("reload")
	a.call("control_tab", args{"action": "back"})
	refused("forward")
	a.call("control_tab", args{"action": "forward"})
	a.call("control_tab", args{"action": "reload"})
	a.eval("report('end')")
	s.expect("end")

	t.Log("a form that is answered by a redirect leaves an ordinary page")
	s.signIn(a, "ada")
	a.call("control_tab", args{"action": "reload"})
}

func TestTheBoxesOfAPagesFunctionsAreNamed(t *testing.T) {
	a, s := openPage(t, "")
	for _, box := range []struct{ kind, script string }{
		{"passkey", "navigator.credentials.get({publicKey: {challenge: new Uint8Array(16)}})"},
		{"screen", "navigator.mediaDevices.getDisplayMedia()"},
		{"device", "navigator.serial.requestPort()"},
		{"permission", "queryLocalFonts()"},
	} {
		// A passkey needs a host with a name.
		a.visit(crossSite(s.page(`<button id=ask onclick="` + box.script + `">Ask</button> <button id=next onclick="report('next')">Next</button>`)))
		a.click("#ask")
		a.awaitPrompt(box.kind)
		equal(t, a.call("control_tab", args{"action": "reload"}).Prompt.Kind, "")
		if r := a.click("#next"); r.Unconfirmed || strings.Contains(r.raw, "prompt") {
			t.Fatal(r.raw)
		}
		s.expect("next")
	}
}
