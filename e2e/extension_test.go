//go:build linux

package e2e

import (
	"net/url"
	"testing"
	"time"

	"cubby/extension"
)

const (
	popupState = `document.querySelector("header")?.innerText.replace(/\s+/g, " ")`
	badgeText  = `chrome.action.getBadgeText({})`
)

func TestBadgePopupAndAStoppedWorker(t *testing.T) {
	t.Parallel()
	c, s := startCubby(t, withDevTools), newSite(t)
	a, created := c.agent("sse").open("<b>工作", s.page("<button onclick=report('click')>Go</button>"))
	a = a.with(args{"tabId": a.call("control_tabs", nil).Tabs[0].ID})
	a.click("button")
	d := devToolsOf(t, created)
	first := a.connectedAt()
	d.stopWorker()
	eventually(t, "the worker has reconnected", func() bool { return a.connectedAt() != first && a.connectedAt() != "" })
	equal(t, a.click("button").Input, "real")
	s.expect("click", "click")

	popup := d.openPopup()
	d.awaitValue(popup, popupState, "<b>工作 Connected")
	d.awaitValue(popup, badgeText, "<b")
	c.quit()
	d.awaitValue(popup, popupState, "<b>工作 Not connected")
	d.awaitValue(popup, badgeText, "×")
}

func (a agent) connectedAt() string {
	for _, connection := range (agent{t: a.t, session: a.session}).call("control_connections", nil).Connections {
		return connection.ConnectedAt
	}
	return ""
}

// Chrome stops a worker after 30 s without activity.
func TestAnIdleExtensionStaysConnected(t *testing.T) {
	t.Parallel()
	general := startCubby(t).agent("sse")
	a, _ := general.open("Idle", "about:blank")
	first := a.connectedAt()
	start, err := time.Parse(time.RFC3339, first)
	must(t, err)
	for _, age := range []time.Duration{15 * time.Second, 35 * time.Second} {
		eventually(t, "the next heartbeat has come", func() bool {
			time.Sleep(time.Second)
			beat, _ := time.Parse(time.RFC3339, general.call("control_connections", nil).Connections[0].LastHeartbeatAt)
			return beat.Sub(start) > age
		})
	}
	equal(t, a.connectedAt(), first)
	equal(t, a.eval("1"), 1.0)
}

func TestNoPageReachesTheExtensionsSecret(t *testing.T) {
	a, s := openPage(t, "")
	d := devToolsOf(t, a.call("local_create", args{"defaultUrl": s.URL}))
	const shownFrames = `chrome.runtime.getContexts({contextTypes: ["TAB"]}).then(JSON.stringify)`
	config := extension.Origin + "/config.json"
	for _, from := range []string{s.page(""), "chrome://version"} {
		for _, address := range []string{"about:blank", "data:text/html,<body>", s.page("<body>")} {
			a.call("control_navigate", args{"url": from})
			a.visit(address)
			equal(t, a.eval("fetch('"+config+"').then(() => 'read', () => 'refused')"), "refused")
			// A frame would show it to a screenshot.
			a.eval(`new Promise(onload => document.body.append(Object.assign(document.createElement('iframe'), {onload, src: '` + config + `'})))`)
			equal(t, d.evaluate(d.worker(), shownFrames), any("[]"))
		}
	}
	start := a.eval("location.href")
	endpoint := url.URL{Scheme: "file", Path: shared.home + "/endpoint.json"}
	for address, code := range map[string]string{config: "invalid_argument", "view-source:" + config: "invalid_argument", endpoint.String(): "forbidden"} {
		a.fail("control_navigate", args{"url": address}, code)
		equal(t, a.eval("location.href"), start)
	}
}
