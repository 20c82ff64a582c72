//go:build linux

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cubby/internal/owner"
)

func TestTheWindowSaysWhatHolds(t *testing.T) {
	t.Parallel()
	c, _ := newWindowCubby(t)
	gone := c.addClosedBrowser("Old shop", owner.Colors()[0], "")
	c.addClosedBrowser("Bank", owner.Colors()[1], "")
	c.writeActivity(gone, "Old shop")
	writeFile(t, filepath.Join(c.root, "bin", "zenity"), "#!/bin/sh\nexit 5\n")
	w := c.start().openWindow()
	file := filepath.Join(c.home, "settings.json")
	enter := func(name, text string) {
		w.fill(name, text)
		w.press("Enter")
	}

	t.Log("a folder has to be one, and may have quotes; the message names what is still unsaved")
	w.click("Settings")
	enter("Allowed folders", filepath.Join(c.root, "nowhere"))
	w.sees("No folder")
	enter("Allowed folders", filepath.Join(c.root, "bin", "zenity"))
	w.sees("is a file")
	w.fill("Port", "4711")
	enter("Allowed folders", `"`+filepath.Join(c.root, "bin")+`"`)
	w.sees("Saved: Allowed folders.\nNot saved yet: Port.")
	contains(t, readFile(t, file), fmt.Sprintf("%q", filepath.Join(c.root, "bin")))
	lacks(t, readFile(t, file), "nowhere")
	w.fill("Logins they may copy", "例子.测试")
	w.await(`!document.activeElement.nextElementSibling.hidden`)
	w.press("Tab", "Enter")
	w.awaitFile(file, "xn--fsqu00a")
	w.sees("Saved: Logins")
	w.awaitField("Logins they may copy", "例子.测试")

	t.Log("a mistake quotes no key, and goes with its language")
	enter("Browsers open for tasks", "many")
	w.sees("Type a whole number")
	lacks(t, w.text(), "maxOpenForRuns")
	w.click("Choose a folder…")
	w.sees("could not be shown")
	c.writeSettings(`{"language": "zh-CN"}`)
	w.sees("设置")
	equal(t, w.eval(`document.querySelectorAll(".mistake, .toast").length`), any(0.0))
	c.writeSettings(`{"language": "en"}`)

	t.Log("without the system's dialog, a backup's path is typed")
	zip := filepath.Join(c.root, "old.zip")
	writeFile(t, filepath.Join(c.home, "instances", gone, "cubby"+gone, "Default", "Preferences"), "{}")
	w.visit("browsers/" + gone)
	w.click("Back up…")
	enter("Full path of the zip file", zip)
	w.awaitDialogsEnd()
	c.mustRun("remove", "Old shop")
	w.click("Settings")
	w.click("Import…")
	w.fill("Name", "Copy")
	enter("Full path of the zip file", `"`+zip+`"`)
	w.awaitDialogsEnd()
	w.awaitBrowser("Copy", is("closed"))

	t.Log("the record can be filtered by a removed browser")
	w.click("Activity")
	w.choose("Browser", "Bank")
	w.seesNo("Merge")
	w.choose("Browser", "Old shop (removed)")
	w.sees("Merge")
	equal(t, w.eval(`document.querySelectorAll(".entry [title]").length`), any(0.0))

	t.Log("connecting a client does not install it")
	w.click("Agents")
	w.click("Connect: Codex")
	w.sees("Set up, but not found on this computer")
	w.click("Disconnect: Codex")
	w.sees("Codex is disconnected")
	lacks(t, w.text(), "Installed")

	t.Log("a window that was reloaded while Cubby was off is replaced")
	devToolsPort := filepath.Join(c.home, "window", "cubbywindow", "DevToolsActivePort")
	c.quit()
	w.sees("Cubby is not running")
	w.call("Page.reload", args{}, nil)
	w.await(`!document.querySelector("#app")`)
	must(t, os.Remove(devToolsPort))
	c.env = append(c.env, fmt.Sprint("CUBBY_PORT=", c.Port))
	c.start()
	c.attachWindow().sees("Bank")
}

func TestSchedulesAndScreensWithThirtyBrowsers(t *testing.T) {
	t.Parallel()
	c, _ := newWindowCubby(t)
	must(t, os.Mkdir(filepath.Join(c.root, ".codex"), 0o700))
	var id, name string
	for i := range 30 {
		name = fmt.Sprintf("%s – %d", []string{"Shenzhen Bright Horizon Cross-Border Trading Ltd", "深圳市光明远景跨境电子商务贸易有限公司旗舰店"}[i%2], i+1)
		id = c.addClosedBrowser(name, owner.Colors()[i%len(owner.Colors())], "")
	}
	c.writeActivity(id, name)
	w := c.start().openWindow()
	c.mustRun("allow", "codex", name)
	w.inspectScreens("30", tightLook, "tasks", "agents", "activity", "settings")
	c.writeTaskFile("Count", "Counts the orders", args{"tool": "control_navigate", "arguments": args{"url": "about:blank"}})
	c.mustRun("group", name, "shops")
	w.click("Tasks")
	for _, repeat := range []string{"Daily", "Monday to Friday"} {
		w.click("Schedule…: Count")
		w.choose("Repeat", repeat)
		w.choose("Where", "The group “shops” (1)")
		w.tabTo("Time")
		w.press("ArrowDown") // 09:00 becomes 08:00, and then 07:00
		hour := fmt.Sprint(w.eval("document.activeElement.value"))
		w.click("Save")
		w.awaitDialogsEnd()
		w.sees(repeat + " at " + hour)
		equal(t, strings.HasPrefix(hour, "09"), false)
	}
	w.adopt(tightLook)
	for at, dialog := range []string{"runTask", "scheduleTask"} {
		w.eval(`import("/window/assets/screens/runform.js").then(form => form.` + dialog + `({name: "Count", parameters: ["text"]}))`)
		w.await(`!!document.querySelector("dialog[open]")`)
		w.eval(`(list => { list.value = "ticked"; list.dispatchEvent(new Event("change")) })([...document.querySelectorAll("dialog select")].at(-1))`)
		w.await(`!!document.querySelector("dialog .chips")`)
		w.inspect(fmt.Sprint("dialog", at), tightLook)
		w.press("Escape")
		w.awaitDialogsEnd()
	}

	t.Log("a run's starter and its errors follow the language")
	w.adopt(look{"en", "light", 800})
	c.mustRun("pause")
	w.click("Run…: Count")
	w.choose("Where", "The group “shops” (1)")
	w.click("Run")
	w.sees("Agents are paused in this browser")
	w.sees("· You")
	w.adopt(look{"zh-CN", "dark", 800})
	w.sees("· 你")
	w.eval(`document.querySelector("details.message").open = true`)
	w.inspect("paused", look{"zh-CN", "dark", 800})
	lacks(t, w.text(), "paused")
}
