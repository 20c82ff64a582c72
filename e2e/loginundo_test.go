//go:build linux

package e2e

import (
	"html"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestThePersonUndoesACopyThatReplacedALogin(t *testing.T) {
	t.Parallel()
	screen, err := startDisplay(t.Cleanup)
	must(t, err)
	c, tray := startWithTray(t, append(cookieSite(t), withDevTools+" --ignore-certificate-errors", "DISPLAY="+screen)...)
	general := c.agent("sse")
	ann, _ := general.open("Ann", "about:blank")
	bo, opened := general.open("Bo", "about:blank")
	cookiesAt(ann, "chatgpt.com/", "session=MARKann; HttpOnly; Max-Age=999", "team=MARKann; Domain=chatgpt.com", "theme=dark")
	cookiesAt(bo, "chatgpt.com/", "session=MARKbo; HttpOnly; Max-Age=999", "team=MARKbo", "theme=dark", "part=MARKbo; Secure; SameSite=None; Partitioned")
	const bos = "part=MARKbo session=MARKbo team=MARKbo theme=dark"
	copyLogin := func(want [3]int) {
		t.Helper()
		raw := general.call("control_loginState_copy", args{"sourceIsolationName": "Ann", "targetIsolationName": "Bo"}).raw
		var got struct{ Copied, Replaced, Kept int }
		decode(t, raw, &got)
		equal(t, [3]int{got.Copied, got.Replaced, got.Kept}, want)
		lacks(t, raw, "MARK")
	}

	copyLogin([3]int{3, 1, 2})
	c.awaitShown(html.EscapeString(`test replaced the login of chatgpt.com, openai.com in "Bo" with that of "Ann"`))
	contains(t, cookiesAt(bo, "chatgpt.com/", "later=MARKann"), "session=MARKann")

	t.Log("the menu undoes it, after a repeat of the call and a restart of the worker")
	copyLogin([3]int{3, 0, 3})
	devToolsOf(t, opened).stopWorker()
	bo.awaitTrue("true")
	tray.click("Bo", "Undo the login copy")
	c.awaitShown(`"Bo" has its earlier cookies again`)
	equal(t, cookiesAt(bo, "chatgpt.com/"), bos)
	bo.holds("!document.cookie.includes('session') && (await cookieStore.get('part')).partitioned")

	t.Log("the window undoes two copies, the later first, after a restart of Cubby")
	copyLogin([3]int{3, 1, 2})
	cookiesAt(ann, "chatgpt.com/", "session=MARKcy; HttpOnly")
	copyLogin([3]int{3, 1, 2})
	c.quit()
	general = c.start().agent("sse")
	bo = general.in("Bo")
	w := c.openWindow()
	w.sees("test replaced the login of chatgpt.com, openai.com in “Bo” with that of “Ann”.")
	w.photograph("replaced")
	undo := func() {
		w.click("Undo: Bo")
		w.click("Undo")
		w.awaitDialogsEnd()
	}
	undo()
	contains(t, cookiesAt(bo, "chatgpt.com/"), "session=MARKann")
	w.click("Hide: Bo")
	w.seesNo("Replaced logins")
	w.click("Bo")
	w.sees("Replaced logins")
	w.photograph("browser")
	undo()
	w.seesNo("Replaced logins")
	equal(t, cookiesAt(bo, "chatgpt.com/"), bos)

	t.Log("the offer ends with the browser")
	copyLogin([3]int{3, 1, 2})
	w.sees("Replaced logins")
	bo.call("local_close", nil)
	w.seesNo("Replaced logins")
	bo.call("local_launch", nil)
	w.awaitBrowser("Bo", is("connected"))
	lacks(t, c.mustRun("list", "--json"), "loginCopy")

	t.Log("no value is in a file of Cubby's, or in the extension's storage")
	lacks(t, readFile(t, filepath.Join(c.root, "shown")), "MARK")
	inProfile := regexp.MustCompile(`/instances/\w+/cubby\w+/`)
	must(t, filepath.WalkDir(c.home, func(path string, entry fs.DirEntry, _ error) error {
		// The browser's own history has the addresses by which this test set the cookies.
		isTheBrowsers := inProfile.MatchString(path) && !strings.Contains(path, "Extension")
		if entry != nil && entry.Type().IsRegular() && !isTheBrowsers {
			if content, _ := os.ReadFile(path); strings.Contains(string(content), "MARKbo") || strings.Contains(string(content), "MARKann") {
				t.Errorf("%s has a cookie's value", path)
			}
		}
		return nil
	}))
}
