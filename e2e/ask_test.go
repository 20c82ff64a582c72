//go:build linux

package e2e

import (
	"path/filepath"
	"testing"
)

// hasHighlight looks on a screen for the highlight's colour over white.
func hasHighlight(screen string) bool {
	picture := pictureOf(screen, "root")
	if picture == nil {
		return false
	}
	count := 0
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			if r, g, b, _ := picture.At(x, y).RGBA(); r>>8 > 250 && g>>8/10 == 21 && b>>8 > 135 && b>>8 < 145 {
				count++
			}
		}
	}
	return count > 10_000
}

const codePage = `<title>Sign in</title><div style="height:3000px"></div><div id=code style="width:200px;height:200px">A code</div><p id=state></p>`

func TestAskingThePerson(t *testing.T) {
	t.Parallel()
	screen, err := startDisplay(t.Cleanup)
	must(t, err)
	c, tray := startWithTray(t, withDevTools, "DISPLAY="+screen)
	s := newSite(t)
	a, created := c.agent("sse").open("Work", s.page(`<iframe style="width:500px;height:300px" src="`+crossSite(s.page(codePage))+`"></iframe>`))
	tabID := a.call("control_wait", args{"until": "text", "value": "A code"}).Tab.ID
	other := a.call("control_tab", args{"action": "open", "url": s.page("Mail")}).Tab.ID
	a = a.with(args{"tabId": tabID})
	c.mustRun("read-only", "Work", "on")

	t.Log("a request shows as text, outlasts its call, and holds up no other")
	question := args{"message": "<b>扫码</b>\n$&", "selector": "iframe >>> #code", "timeoutMs": 0}
	a.fail("control_ask", args{"message": "Look", "selector": "#none"}, "element_not_found")
	a.fail("control_batch", args{"steps": []args{{"tool": "ask", "arguments": args{"message": "Look"}}}}, "invalid_argument", "of its own")
	equal(t, a.call("control_ask", question).raw, `{"answer":"waiting"}`)
	c.awaitShown("needs you in Work: “&lt;b&gt;扫码&lt;/b&gt; $&amp;”")
	delete(question, "timeoutMs")
	answered := a.later("control_ask", question)
	contains(t, a.call("control_page", args{"format": "outline"}).Text, "A code")
	tray.find("Needs you: ", "      Answer")
	row := tray.find("Needs you: ")
	contains(t, tray.find().titles()[0], "in Work")
	equal(t, len(row.children), 6)
	contains(t, row.children[1].title, "“<b>扫码</b> $&”")

	t.Log("a click brings up its tab with the element highlighted")
	eventually(t, "the element is highlighted", func() bool {
		tray.click("Needs you: ", "      Show me") // the colour lasts only a few seconds
		return hasHighlight(screen)
	})
	for _, tab := range a.in("Work").call("control_tabs", nil).Tabs {
		equal(t, tab.Active, tab.ID != other)
	}
	tray.click("Needs you: ", "      Decline")
	equal(t, answered().raw, `{"answer":"declined","by":"person"}`)

	t.Log("the popup answers with a comment, which is kept until the agent asks again")
	question = args{"message": "<i>Sign in</i>", "timeoutMs": 0}
	a.call("control_ask", question)
	d := devToolsOf(t, created)
	popup := d.openPopup()
	d.awaitValue(popup, `document.querySelector("blockquote")?.textContent`, "<i>Sign in</i>")
	d.awaitValue(popup, badgeText, "?")
	photograph(t, screen, "popup", "root")
	// The popup is a tab of its own here, so the agent's tab is brought in front of it.
	d.evaluate(popup, `document.querySelector(".show").click()`)
	eventually(t, "the popup names the agent of the tab in front", func() bool {
		a.call("control_page", nil)
		return d.evaluate(popup, `chrome.storage.session.set({drawn: Date.now()}), document.querySelector("#agents").innerText`) == "Working in this tab: test"
	})
	d.evaluate(popup, `document.querySelector("input").value = "用了备用账号"; document.querySelector(".done").click()`)
	d.awaitValue(popup, `document.querySelectorAll("section").length`, 0.0)
	equal(t, a.call("control_ask", question).raw, `{"answer":"done","by":"person","comment":"用了备用账号"}`)

	t.Log("a condition ends it while the tab stays free, and one that holds already troubles nobody")
	c.mustRun("read-only", "Work", "off")
	question = args{"message": "Scan", "until": "text", "value": "Welcome"}
	answered = a.later("control_ask", question)
	tray.find("Needs you: ")
	a.call("control_navigate", args{"url": "chrome://version"})
	a.visit(s.page("Welcome"))
	equal(t, answered().raw, `{"answer":"done","by":"condition"}`)
	question["message"] = "Unseen"
	equal(t, a.call("control_ask", question).raw, `{"answer":"done","by":"condition"}`)

	t.Log("closing the browser withdraws its requests")
	answered = a.later("control_ask", args{"message": "Last"})
	c.awaitShown("“Last”")
	lacks(t, readFile(t, filepath.Join(c.root, "shown")), "Unseen")
	c.mustRun("close", "Work")
	equal(t, answered().Error.Code, "not_connected")
	eventually(t, "the row has gone", func() bool { return tray.find().titles()[0] == menuStart[0] })
}
