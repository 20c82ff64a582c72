//go:build linux

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const runKey = `HKCU\Software\Microsoft\Windows\CurrentVersion\Run`

func TestWindowsStory(t *testing.T) {
	p, s := newPC(t), newSite(t)
	const first, second = "工作 & Co", `Z "%OS%" a/b`
	connected := func(a agent, names ...string) {
		t.Helper()
		eventually(t, "the right browsers are connected", func() bool { return slices.Equal(a.connected(), names) })
	}

	t.Log("a double click welcomes, and leads to the first browser")
	p.doubleClick(p.exe())
	welcome := p.await("Welcome to Cubby")
	p.photograph("welcome", welcome)
	p.answer(welcome, "Return")
	dialog := p.await("New browser")
	p.x("key", "Return")
	p.photograph("error", dialog)
	p.answer(dialog, "Escape")
	p.choose(rowNewBrowser)
	dialog = p.await("New browser")
	p.paste(first)
	p.x("key", "Tab")
	p.paste(s.page("Hello from the start page")[len("http://"):])
	p.photograph("dialog", dialog)
	p.answer(dialog, "Return")
	a := p.awaitCubby()
	connected(a, first)
	eventually(t, "the page reads", func() bool { return a.in(first).try("control_page", nil).Text == "Hello from the start page" })
	contains(t, p.browserStarts()[0], "--remote-debugging-pipe")
	contains(t, p.registryValue(runKey, "Cubby"), `"C:\My Apps\cubby.exe" --background`)

	t.Log("an agent's browser shows in the menu, and a click there is what the agent sees")
	other, created := a.create(second, s.URL+"/account")
	s.signIn(other, "ada")
	other.eval("document.cookie = 'session=kept'")
	contains(t, readFile(t, filepath.Join(filepath.Dir(p.onDrive(created.ProfileDir)), "instance.json")), `\\Downloads\\Z _%OS%_ a_b (Cubby)"`)
	p.point(rowFirstBrowser)
	p.photograph("menu", "root")
	p.dismissMenu()
	p.choose(rowFirstBrowser, rowRemove)
	p.answer(p.await("Cubby"), "Return") // refused while it runs
	p.choose(rowFirstBrowser, rowClose)
	connected(a, first)
	p.choose(rowFirstBrowser, rowStartPage)
	dialog = p.await("Start page of " + second)
	p.paste("example.com")
	p.answer(dialog, "Return")
	equal(t, a.call("local_instances", nil).Instances[0].DefaultURL, "https://example.com")
	answered := a.in(first).later("control_ask", args{"message": "Scan & sign in"})
	p.awaitRequest(2)
	p.choose(rowNeedsYou, rowAnswerWithComment)
	dialog = p.await("Needs you")
	p.paste("好了")
	p.photograph("answer", dialog)
	p.answer(dialog, "Return")
	equal(t, answered().raw, `{"answer":"done","by":"person","comment":"好了"}`)
	p.choose(rowCopyConfig)
	eventually(t, "the configuration is copied", func() bool { return len(clipboard(p.screen)) > 100 })
	contains(t, clipboard(p.screen), p.url("/mcp"))
	contains(t, readFile(t, filepath.Join(p.home, "agents.json")), bearerToken.FindStringSubmatch(clipboard(p.screen))[1])

	t.Log("a second double click opens the window and no second Cubby, and a terminal gets output and exit codes")
	pid := p.PID
	p.exec(wine, p.exe())
	a.in(first).call("control_ask", args{"message": "Sign in", "timeoutMs": 0})
	own := p.await("Needs you (1) – Cubby") // only a window that has its session knows of the request
	p.photograph("second-click", "root")
	p.answer(own, "alt+F4")
	equal(t, p.readEndpoint(), true)
	equal(t, p.PID, pid)
	code, output := p.run("call", "control_tabs", `{"isolationName": "nobody"}`)
	equal(t, code, 1)
	contains(t, output, "unknown_instance", first)

	t.Log("Quit leaves the browsers open, and a shortcut works with Cubby off")
	p.choose(rowQuit)
	eventually(t, "Cubby has ended", func() bool { return !p.readEndpoint() })
	links, _ := filepath.Glob(filepath.Join(p.desktop, "Z*.lnk"))
	equal(t, len(links), 1)
	contains(t, created.Shortcut, filepath.Base(links[0]))
	info, _ := exec.Command("lnkinfo", links[0]).Output()
	contains(t, string(info), `cubby.exe`, "launch", `icon.ico`)
	p.doubleClick(links[0])
	a = p.awaitCubby()
	connected(a, second, first)
	a.in(second).expectTabs(s.URL + "/account")
	s.expectUser(a.in(second), "ada")
	a.in(second).holds("document.cookie === 'session=kept'")

	t.Log("after a move, Cubby repairs its entry and shortcuts, and the next login starts it")
	p.mustRun("close", second)
	p.mustRun("quit")
	must(t, os.Rename(filepath.Join(p.drive, "My Apps"), filepath.Join(p.drive, "Moved")))
	p.program[1] = filepath.Join(p.drive, "Moved", "cubby.com")
	p.doubleClick(p.exe())
	eventually(t, "the shortcut is repaired", func() bool {
		info, _ := exec.Command("lnkinfo", links[0]).Output()
		return regexp.MustCompile(`Moved\\+cubby.exe`).Match(info)
	})
	p.mustRun("quit")
	contains(t, p.registryValue(runKey, "Cubby"), `"C:\Moved\cubby.exe" --background`)
	p.exec(wine, "wineboot")
	a = p.awaitCubby()
	connected(a, first)
	equal(t, len(p.windowsNamed("Welcome to Cubby")), 0)

	t.Log("Remove asks, and keeps the profile")
	p.choose(rowFirstBrowser, rowRemove)
	question := p.await("Cubby")
	p.photograph("remove", question)
	p.answer(question, "Left", "Return")
	p.answer(p.await("Cubby"), "Return")
	equal(t, len(a.call("local_instances", nil).Instances), 1)
	kept, _ := filepath.Glob(filepath.Join(p.home, "removed", "*", "*", "cubby*", "Default", "Cookies"))
	equal(t, len(kept), 1)
	equal(t, exists(links[0]), false)

	t.Log("it comes back by Restore, and keeps its shortcut under another name")
	p.choose(rowOf("More"), rowRestore)
	dialog = p.await("Restore a browser")
	p.photograph("restore", dialog)
	p.answer(dialog, "Return")
	equal(t, exists(links[0]), true)
	eventually(t, "the menu's first row is the restored browser", func() bool {
		p.choose(rowFirstBrowser, rowOf("Name and note…"))
		dialog = p.await("Name and note")
		if p.copyField() == second {
			return true
		}
		p.answer(dialog, "Escape")
		return false
	})
	p.paste("Ada")
	p.x("key", "Tab")
	p.paste("Ada 的账号")
	p.photograph("rename", dialog)
	p.answer(dialog, "Return")
	contains(t, a.call("local_instances", nil).raw, `"isolationName":"Ada"`, `"note":"Ada 的账号"`)
	equal(t, exists(links[0]), false)
	p.doubleClick(filepath.Join(p.desktop, "Ada (Cubby).lnk"))
	connected(a, "Ada", first)
	s.expectUser(a.in("Ada"), "ada")
	p.mustRun("close", "Ada")

	equal(t, p.mustRun("autostart", "status"), "on\n")
	p.choose(rowStartAtLogin)
	eventually(t, "the entry has gone", func() bool { return p.mustRun("autostart", "status") == "off\n" })
	// Wine's log-off can stop to ask about the stand-in for Chrome, so nothing waits for its end.
	p.exec(wine, "start", "wineboot", "--end-session")
	eventually(t, "a log-off has ended Cubby cleanly", func() bool { return !p.readEndpoint() })
}

func TestWindowsInChineseAt200Percent(t *testing.T) {
	p := newPC(t, "LC_ALL=zh_CN.UTF-8", "LOCPATH="+chineseLocale(t))
	p.exec(wine, "reg", "add", `HKCU\Control Panel\Desktop`, "/v", "LogPixels", "/t", "REG_DWORD", "/d", "192", "/f")
	p.exec(wine, "reg", "add", `HKCU\Software\Wine\Fonts\Replacements`, "/v", "SimSun", "/d", "Noto Sans CJK SC", "/f")
	p.exec("wineserver", "-k")
	p.exec("wineserver", "-w")
	source := filepath.Join(p.user, "AppData", "Local", "Google", "Chrome", "User Data")
	writeFile(t, filepath.Join(source, "Local State"), `{"profile": {"info_cache": {"Profile 3": {"name": "个人"}}}}`)
	writeFile(t, filepath.Join(source, "Profile 3", "marker"), "copied")

	p.doubleClick(p.exe())
	welcome := p.await("欢迎使用 Cubby")
	p.photograph("welcome", welcome)
	p.answer(welcome, "space", "Return")
	dialog := p.await("新建浏览器")
	p.paste("工作")
	p.x("key", "Tab", "Tab", "Down")
	p.photograph("dialog", dialog)
	p.answer(dialog, "Return")
	note := p.await("Cubby")
	p.photograph("note", note)
	p.answer(note, "Return")
	equal(t, p.awaitCubby().call("local_instances", nil).Instances[0].SourceProfileName, "Profile 3")
	markers, _ := filepath.Glob(filepath.Join(p.home, "instances", "*", "cubby*", "Default", "marker"))
	equal(t, len(markers), 1)
	equal(t, p.mustRun("autostart", "status"), "off\n")
	p.point(rowFirstBrowser)
	p.photograph("menu", "root")
	p.dismissMenu()
	p.choose(rowFirstBrowser, rowOf("Name and note…"))
	dialog = p.await("名称和备注")
	p.photograph("rename", dialog)
	p.answer(dialog, "Escape")
	p.agent("sse").in("工作").call("control_ask", args{"message": strings.Repeat("请用手机扫描页面上的二维码，然后确认登录。", 6), "timeoutMs": 0})
	p.awaitRequest(1)
	p.choose(rowNeedsYou, rowAnswerWithComment)
	p.photograph("answer", p.await("需要你协助"))
}

// Wine takes its language from a locale that has to exist.
func chineseLocale(t *testing.T) string {
	dir, err := builtOnce("locale", func(dir string) error {
		return runInRepo("localedef", "-i", "zh_CN", "-f", "UTF-8", filepath.Join(dir, "zh_CN.UTF-8"))
	})()
	must(t, err)
	return dir
}

func TestWindowsServesWithoutATray(t *testing.T) {
	p := newPC(t, "DISPLAY=")
	p.doubleClick(p.exe())
	equal(t, p.awaitCubby().call("local_instances", nil).raw, `{"instances":[]}`)
	p.mustRun("quit")
}
