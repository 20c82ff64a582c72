//go:build linux

package e2e

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
)

const (
	appsKey        = `HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\Cubby`
	environmentKey = `HKCU\Environment`
)

// installer returns the release's installer.
func installer(t *testing.T) string {
	built, err := wineBuild()
	must(t, err)
	found, _ := filepath.Glob(filepath.Join(built, "cubby-*-amd64-setup.exe"))
	equal(t, len(found), 1)
	return found[0]
}

func (p pc) installed(name string) string {
	return filepath.Join(p.user, "AppData", "Local", "Programs", "Cubby", name)
}

func (p pc) startMenuEntry() string {
	return filepath.Join(p.user, "AppData", "Roaming", "Microsoft", "Windows", "Start Menu", "Programs", "Cubby.lnk")
}

func (p pc) windowsPath(path string) string {
	return "C:" + strings.ReplaceAll(strings.TrimPrefix(path, p.drive), "/", `\`)
}

// commandLines lists this PC's processes. Wine shows their Windows command line.
func (p pc) commandLines() (lines []string) {
	processes, _ := filepath.Glob("/proc/[0-9]*")
	for _, process := range processes {
		if env, _ := os.ReadFile(filepath.Join(process, "environ")); bytes.Contains(env, []byte("WINEPREFIX="+p.root+"/")) {
			line, _ := os.ReadFile(filepath.Join(process, "cmdline"))
			lines = append(lines, string(line))
		}
	}
	return lines
}

// runningCubbies lists the executables that were started in the background.
func (p pc) runningCubbies() (programs []string) {
	for _, line := range p.commandLines() {
		if program, _, isCubby := strings.Cut(line, "\x00--background"); isCubby {
			programs = append(programs, program)
		}
	}
	return programs
}

func shortcutTarget(link string) string {
	info, _ := exec.Command("lnkinfo", link).Output()
	found := regexp.MustCompile(`Local path\s*: (.*)`).FindSubmatch(info)
	if found == nil {
		return ""
	}
	return strings.ReplaceAll(string(found[1]), `\\`, `\`)
}

// pixels returns the red, green and blue bytes of a window's area, which is given as "WxH+X+Y".
func (p pc) pixels(window, area string) []byte {
	return capture(p.screen, window, "-crop", area, "-depth", "8", "rgb:-")
}

// passWizard opens the installer or the uninstaller, accepts its first page, and returns its window at the last page.
// meanwhile deals with what comes up after the first page.
func (p pc) passWizard(program, title string, meanwhile ...func(wizard string)) string {
	p.t.Helper()
	wasInstalled := exists(p.startMenuEntry())
	p.doubleClick(program)
	var window string
	activate := func() bool {
		// On some pages, the title ends in a space.
		window = append(append(p.windowsNamed(title), p.windowsNamed(title+" ")...), "")[0]
		return window != "" && p.x("windowactivate", window, "getactivewindow") == window
	}
	eventually(p.t, title+" shows", activate)
	p.photograph(title+" first", window)
	p.x("key", "Return")
	for _, deal := range meanwhile {
		deal(window)
	}
	eventually(p.t, "the work has begun", func() bool { return exists(p.startMenuEntry()) != wasInstalled })
	eventually(p.t, "the last page shows its blue picture", func() bool {
		pixel := p.pixels(window, "1x1+10+200")
		return len(pixel) == 3 && int(pixel[2])-int(pixel[0]) > 50
	})
	eventually(p.t, title+" has the keyboard", activate)
	p.photograph(title+" last", window)
	return window
}

// untickRun clears "Run Cubby" on the installer's last page. It clicks, since a key would depend on which control has the focus.
func (p pc) untickRun(window string) {
	p.t.Helper()
	shows := func(isTicked bool) func() bool {
		return func() bool {
			inside := p.pixels(window, "7x7+183+227")
			return len(inside) > 0 && (slices.Min(inside) < 100) == isTicked
		}
	}
	eventually(p.t, "the box is ticked", shows(true))
	p.x("mousemove", "--window", window, "225", "230", "click", "1")
	eventually(p.t, "the box is empty", shows(false))
}

// finish leaves a wizard's last page. It may have to press again, since Wine's tray takes the keyboard whenever the new Cubby shows its icon.
func (p pc) finish(wizard string) {
	p.t.Helper()
	eventually(p.t, "the wizard has closed", func() bool {
		if p.x("windowactivate", wizard, "getactivewindow") == wizard {
			p.x("key", "Return")
		}
		return p.x("getwindowpid", wizard) == ""
	})
}

// keepCalling has a relay call until stop, so that it starts Cubby as soon as that is down.
func keepCalling(a agent) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan struct{})
	go func() {
		defer close(done)
		for ctx.Err() == nil {
			if _, err := a.send(context.Background(), "control_connections", nil); err != nil {
				return
			}
		}
	}()
	return func() {
		cancel()
		<-done
	}
}

// runFirstRelease starts a stand-in for a relay of version 0.1.0, and returns its path.
func (p pc) runFirstRelease(t *testing.T) (program string, quit func()) {
	t.Helper()
	program = filepath.Join(p.drive, "Old Cubby", "cubby.exe")
	buildForWindows(t, repoPath(), "./e2e/testdata/firstrelease", program)
	relay := exec.Command(wine, program, "stdio")
	relay.Env = p.env
	input, _ := relay.StdinPipe()
	output, _ := relay.StdoutPipe()
	must(t, relay.Start())
	quit = sync.OnceFunc(func() {
		_ = input.Close()
		_ = relay.Wait()
	})
	t.Cleanup(quit)
	line, _ := bufio.NewReader(output).ReadString('\n')
	equal(t, line, "running\n")
	return p.windowsPath(program), quit
}

// retryAfter answers the installer's request to quit version 0.1.0, once too early and once after quit.
func (p pc) retryAfter(quit func(), title string) func(wizard string) {
	return func(wizard string) {
		awaitRequest := func() (request string) {
			eventually(p.t, "the installer asks", func() bool {
				others := slices.DeleteFunc(p.windowsNamed(title), func(window string) bool { return window == wizard })
				request = append(others, "")[0]
				return request != "" && p.x("windowactivate", request, "getactivewindow") == request
			})
			return request
		}
		p.answer(awaitRequest(), "Return")
		request := awaitRequest()
		p.photograph("quit first", "root")
		equal(p.t, exists(p.installed("")), false)
		quit()
		p.answer(request, "Return")
	}
}

func TestWindowsInstallerWaitsForTheFirstRelease(t *testing.T) {
	p := newPC(t)
	old, quit := p.runFirstRelease(t)
	cursor := writeFile(t, filepath.Join(p.user, ".cursor", "mcp.json"), fmt.Sprintf(`{"mcpServers": {"cubby": {"command": %q, "args": ["stdio"]}}}`, old))
	p.exec(wine, "reg", "add", runKey, "/v", "Cubby", "/d", `"`+old+`" --background`, "/f")

	t.Log("a silent installation fails, and changes nothing")
	state := func() string {
		return fmt.Sprint(fingerprint(t, p.home), readFile(t, cursor), exists(p.installed("")), exists(p.startMenuEntry()),
			p.registryValue(runKey, "Cubby"), p.registryValue(appsKey, "UninstallString"), p.registryValue(environmentKey, "Path"))
	}
	before := state()
	silent := exec.Command(wine, installer(t), "/S")
	silent.Env = p.env
	_ = silent.Run()
	equal(t, silent.ProcessState.ExitCode(), 3)
	equal(t, state(), before)

	t.Log("the wizard asks until that version has been quit, and then takes over its entries")
	wizard := p.passWizard(installer(t), "Cubby Setup", p.retryAfter(quit, "Cubby Setup"))
	p.untickRun(wizard)
	p.finish(wizard)
	program := p.windowsPath(p.installed("cubby.exe"))
	eventually(t, "the agent's entry leads to the installed Cubby", func() bool { return strings.Contains(readFile(t, cursor), strconv.Quote(program)) })
	contains(t, readFile(t, cursor), `"--client"`)
	contains(t, p.registryValue(runKey, "Cubby"), `"`+program+`" --background`)
}

func TestWindowsInstallsUpgradesAndUninstalls(t *testing.T) {
	p, s := newPC(t), newSite(t)
	unpacked, program := p.exe(), p.windowsPath(p.installed("cubby.exe"))
	folder := strings.TrimSuffix(program, `\cubby.exe`)
	// NSIS itself would cut this to 1024 characters.
	path := strings.Repeat(`%USERPROFILE%\tools;`, 150) + "last"
	p.exec(wine, "reg", "add", environmentKey, "/v", "Path", "/t", "REG_EXPAND_SZ", "/d", path, "/f")
	cursor := writeFile(t, filepath.Join(p.user, ".cursor", "mcp.json"), "{}")
	shortcut := filepath.Join(p.desktop, "Work (Cubby).lnk")
	var entry struct {
		MCPServers map[string]struct {
			Command string
			Args    []string
		}
	}
	expectInstalledInCharge := func(relays ...agent) {
		t.Helper()
		for _, relay := range relays {
			relay.in("Work").awaitTrue("true")
			s.expectUser(relay.in("Work"), "ada")
		}
		eventually(t, "the installed Cubby alone runs", func() bool { return strings.Join(p.runningCubbies(), "|") == program })
		eventually(t, "the shortcut and the agent's entry lead to it", func() bool {
			decode(t, readFile(t, cursor), &entry)
			return shortcutTarget(shortcut) == program && entry.MCPServers["cubby"].Command == program
		})
		contains(t, p.registryValue(runKey, "Cubby"), `"`+program+`" --background`)
		contains(t, p.registryValue(environmentKey, "Path"), "REG_EXPAND_SZ    "+path+";"+folder+"\r\n")
	}

	t.Log("the installer takes over from an unpacked copy, whose relay is busy")
	p.mustRun("connect", "cursor")
	p.mustRun("autostart", "on")
	old, _ := p.stdioAgent(unpacked, "stdio")
	work, _ := old.create("Work", "about:blank")
	s.signIn(work, "ada")
	equal(t, p.runningCubbies(), []string{p.windowsPath(unpacked)})
	stop := keepCalling(old)
	wizard := p.passWizard(installer(t), "Cubby Setup")
	p.untickRun(wizard)
	p.finish(wizard)
	stop()
	expectInstalledInCharge(old)
	equal(t, shortcutTarget(p.startMenuEntry()), program)
	contains(t, p.registryValue(appsKey, "UninstallString"), folder+`\uninstall-cubby.exe`)
	equal(t, entry.MCPServers["cubby"].Args[:4], []string{"stdio", "--client", "cursor", "--key"})

	t.Log("the old relay starts the installed Cubby from now on, and the unpacked copy cannot uninstall it")
	p.mustRun("quit")
	expectInstalledInCharge(old)
	code, output := p.run("uninstall")
	equal(t, code, 2)
	contains(t, output, "another copy", folder)

	t.Log("a silent upgrade replaces the program under a relay that runs it")
	fresh, _ := p.stdioAgent(program, "stdio", "--client", "cursor")
	fresh.in("Work").holds("true")
	earlier, err := os.Stat(p.installed("cubby.exe"))
	must(t, err)
	owner := readFile(t, filepath.Join(p.home, "owner.json"))
	p.exec(wine, installer(t), "/S")
	later, err := os.Stat(p.installed("cubby.exe"))
	must(t, err)
	equal(t, os.SameFile(earlier, later), false)
	lacks(t, readFile(t, filepath.Join(p.home, "owner.json")), owner) // it is new at each start
	expectInstalledInCharge(old, fresh)
	equal(t, len(p.browserStarts()), 2) // the set-up, and the browser that has been open since

	t.Log("all that was installed is signed, and has no seam for tests")
	equal(t, strings.Contains(readFile(t, p.installed("cubby.exe")), "TEST_KILL_POINTS"), false)
	for _, file := range []string{installer(t), p.installed("cubby.exe"), p.installed("cubby.com"), p.installed("uninstall-cubby.exe")} {
		report, err := exec.Command("osslsigncode", "verify", "-CAfile", filepath.Join(filepath.Dir(installer(t)), "test.pem"), "-in", file).CombinedOutput()
		contains(t, string(report), "CN=Cubby test", "Signature verification: ok")
		must(t, err)
	}

	t.Log("uninstalling leaves the profile and its open browser, and no relay starts Cubby again")
	// Version 0.2.0 kept what agents saved in the data folder.
	saved := []string{writeFile(t, filepath.Join(p.home, "texts", "a.csv"), "rows"), writeFile(t, filepath.Join(p.home, "screenshots", "a.png"), "picture")}
	stop = keepCalling(fresh)
	p.finish(p.passWizard(p.installed("uninstall-cubby.exe"), "Cubby Uninstall"))
	stop()
	fresh.fail("local_instances", nil, "not_running", "uninstalled")
	old.fail("local_instances", nil, "not_running")
	equal(t, p.runningCubbies(), nil)
	for _, gone := range []string{p.installed(""), p.startMenuEntry(), shortcut, filepath.Join(p.home, "logs"), filepath.Join(p.home, "token"), filepath.Join(p.home, "agents.json"), filepath.Join(p.home, "endpoint.json"), filepath.Join(p.user, ".cursor", "skills", "cubby")} {
		if exists(gone) {
			t.Errorf("%s is still there", gone)
		}
	}
	equal(t, readFile(t, saved[0])+" "+readFile(t, saved[1]), "rows picture")
	lacks(t, readFile(t, cursor)+p.registryValue(runKey, "Cubby")+p.registryValue(appsKey, "UninstallString"), "cubby")
	contains(t, p.registryValue(environmentKey, "Path"), "REG_EXPAND_SZ    "+path+"\r\n")

	t.Log("installing again finds the login")
	p.exec(wine, installer(t), "/S")
	fresh.in("Work").awaitTrue("true")
	s.expectUser(fresh.in("Work"), "ada")
}

func TestWindowsInstallsInChinese(t *testing.T) {
	p := newPC(t, "LC_ALL=zh_CN.UTF-8", "LOCPATH="+chineseLocale(t))
	for _, font := range []string{"SimSun", "宋体"} {
		p.exec(wine, "reg", "add", `HKCU\Software\Wine\Fonts\Replacements`, "/v", font, "/d", "Noto Sans CJK SC", "/f")
	}
	p.exec("wineserver", "-k")
	p.exec("wineserver", "-w")

	t.Log("a copy inside its zip does nothing but say so")
	inZip := writeFile(t, filepath.Join(p.user, "Temp", "Temp1_cubby.zip", "Cubby", "cubby.exe"), readFile(t, p.exe()))
	p.doubleClick(inZip)
	note := p.await("Cubby")
	p.photograph("zip", note)
	p.answer(note, "Return")
	equal(t, exists(filepath.Join(p.home, "cubby.lock")), false)

	t.Log("the installer's last page starts Cubby, and its uninstaller ends it")
	_, quit := p.runFirstRelease(t)
	p.finish(p.passWizard(installer(t), "Cubby 安装", p.retryAfter(quit, "Cubby 安装")))
	p.answer(p.await("欢迎使用 Cubby"), "Escape")
	isRunning := func() bool {
		return strings.Contains(strings.Join(p.commandLines(), "\n"), p.windowsPath(p.installed("cubby.exe")))
	}
	equal(t, isRunning(), true)
	p.finish(p.passWizard(p.installed("uninstall-cubby.exe"), "Cubby 卸载"))
	eventually(t, "Cubby has ended", func() bool { return !isRunning() })
	equal(t, exists(p.installed("")), false)
}
