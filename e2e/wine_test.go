//go:build linux

package e2e

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

var wine = repoPath("scripts", "wine.sh")

// wineBuild prepares a Wine prefix to copy, the release, signed for the test, its unpacked zip and the stand-in for Chrome.
// It builds the release for ARM too, which no test can run, so that a release that cannot be built fails here.
// The installers and zips are not compressed, which would take most of the build's time.
var wineBuild = builtOnce("wine", func(dir string) error {
	return runInRepo("bash", "-ec", `. scripts/lib.sh
		scripts/wine-setup.sh "$cache/wine"
		. e2e/wine/certificate.sh "$1"
		echo SetCompress off >"$1/nsisconf.nsh"
		NSISCONFDIR=$1 ZIPOPT=-0 scripts/release.sh "$1"
		(cd "$1" && sha256sum -c SHA256SUMS && unzip -q *-amd64.zip && ln -s "$cache/wine/prefix" prefix)
		GOOS=windows go build -trimpath -ldflags '-s -w -H=windowsgui' -o "$1/chrome/chrome.exe" ./e2e/wine/standin
		cp e2e/wine/chromium-wrap.sh scripts/test-browser.sh "$1/chrome"`, "bash", dir)
})

// pc is a Windows user's computer: the release, Chrome in its usual folder, and no variable of Cubby's.
type pc struct {
	*cubby
	screen, drive, user string
}

func newPC(t *testing.T, env ...string) pc {
	built, err := wineBuild()
	must(t, err)
	screen, err := startDisplay(t.Cleanup)
	must(t, err)
	c := newCubby(t)
	prefix := filepath.Join(c.root, "prefix")
	p := pc{cubby: c, screen: screen, drive: filepath.Join(prefix, "drive_c")}
	must(t, exec.Command("bash", "-ec", `"$3" "$1/prefix" "$2"; cd "$2"; mkdir -p "drive_c/Program Files/Google/Chrome"
		cp -a "$1/chrome" "drive_c/Program Files/Google/Chrome/Application"; cp -a "$1/Cubby" "drive_c/My Apps"`, "bash", built, prefix, repoPath("scripts", "wine-copy.sh")).Run())
	desktops, _ := filepath.Glob(filepath.Join(p.drive, "users", "*", "AppData"))
	p.user = filepath.Dir(desktops[0])
	c.home, c.desktop = filepath.Join(p.user, "AppData", "Local", "Cubby"), filepath.Join(p.user, "Desktop")
	c.program = []string{wine, filepath.Join(p.drive, "My Apps", "cubby.com")}
	c.env = append([]string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + c.root, "USER=" + filepath.Base(p.user), "DISPLAY=" + screen, "LC_ALL=C.UTF-8",
		"WINEPREFIX=" + prefix, "WINEDEBUG=-all", "WINEDLLOVERRIDES=mscoree,mshtml=;winemenubuilder.exe=d",
		"TEST_BROWSER_LOG=" + filepath.Join(c.root, "browser.log"), "TEST_BROWSER_LEAN=1", "TEST_BROWSER_FLAGS=--window-position=900,300 --window-size=600,500",
	}, env...)
	c.writeSettings(`{"port": 0}`)
	p.exec("wineserver", "-p")
	p.exec(wine, "cmd", "/c", "exit")
	t.Cleanup(func() {
		if t.Failed() {
			p.photograph("failure", "root")
		}
		p.exec("wineserver", "-k")
		c.program = []string{"true"}
	})
	return p
}

// exec runs a program without its output, which whatever Wine starts beside it would hold open.
func (p pc) exec(program string, args ...string) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), 2*patience)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Env = p.env
	must(p.t, cmd.Run())
}

func (p pc) doubleClick(path string) { p.exec(wine, "start", "/unix", path) }

func (p pc) exe() string { return strings.TrimSuffix(p.program[1], ".com") + ".exe" }

// onDrive gives the Linux spelling of a path on C:.
func (p pc) onDrive(path string) string {
	return filepath.Join(p.drive, strings.ReplaceAll(strings.TrimPrefix(path, "C:"), `\`, "/"))
}

func (p pc) x(args ...string) string { return xdotool(p.screen, args...) }

func (p pc) windowsNamed(title string) []string {
	return strings.Fields(p.x("search", "--onlyvisible", "--name", "^"+regexp.QuoteMeta(title)+"$"))
}

// await waits for a window and gives it the keyboard.
func (p pc) await(title string) string {
	p.t.Helper()
	var window string
	eventually(p.t, title+" shows", func() bool {
		window = append(p.windowsNamed(title), "")[0]
		return window != "" && p.x("windowactivate", window, "getactivewindow") == window
	})
	return window
}

// answer presses keys in a window, and waits until it has gone.
func (p pc) answer(window string, keys ...string) {
	p.t.Helper()
	p.x(append([]string{"key"}, keys...)...)
	eventually(p.t, "the window has closed", func() bool { return p.x("getwindowpid", window) == "" })
}

// paste types text into the focused field, since xdotool drops Chinese characters.
func (p pc) paste(text string) {
	p.t.Helper()
	eventually(p.t, "the field holds "+text, func() bool {
		setClipboard(p.t, p.screen, text+"!")
		p.x("key", "Home", "shift+End", "ctrl+v", "BackSpace")
		return p.copyField() == text
	})
}

// copies numbers the marks of copyField.
var copies int

// copyField returns the text of the focused field. It copies a new mark along, to tell this copy from an earlier one.
func (p pc) copyField() (text string) {
	p.t.Helper()
	copies++
	mark := fmt.Sprintf("%04d", copies)
	p.x(slices.Concat([]string{"key", "End"}, strings.Split(mark, ""), []string{"Home", "shift+End", "ctrl+c", "End"}, slices.Repeat([]string{"BackSpace"}, len(mark)))...)
	eventually(p.t, "the field is copied", func() (isCopied bool) {
		text, isCopied = strings.CutSuffix(clipboard(p.screen), mark)
		return isCopied
	})
	return text
}

// menus finds the open menus: windows without a name.
func (p pc) menus() (open []string) {
	for _, window := range strings.Fields(p.x("search", "--onlyvisible", "--class", "cubby.exe")) {
		if height, _ := strconv.Atoi(regexp.MustCompile(`\d+$`).FindString(p.x("getwindowgeometry", window))); height > 40 && p.x("getwindowname", window) == "" {
			open = append(open, window)
		}
	}
	return open
}

func (p pc) openMenu() {
	p.t.Helper()
	tray := p.await("Wine System Tray")
	p.x("windowmove", "--sync", tray, "100", "850", "mousemove", "--window", tray, "10", "10", "click", "3")
	eventually(p.t, "the menu shows", func() bool { return len(p.menus()) > 0 })
}

// rowsOf finds the middle of each line of text in a picture of a menu.
func (p pc) rowsOf(menu string) (middles []int) {
	picture := pictureOf(p.screen, menu)
	if picture == nil {
		return nil
	}
	top := 0
	for y := range picture.Bounds().Dy() {
		isEven := true
		for x := 6; x < picture.Bounds().Dx()-6; x++ {
			isEven = isEven && picture.At(x, y) == picture.At(6, y)
		}
		if isEven && y-top > 5 {
			middles = append(middles, (top+y)/2)
		}
		if isEven {
			top = y
		}
	}
	return middles
}

// awaitMenu waits until a menu other than the passed ones is drawn, with at least so many rows.
func (p pc) awaitMenu(passed []string, rows int) (menu string, middles []int) {
	p.t.Helper()
	eventually(p.t, "the menu is drawn", func() bool {
		fresh := slices.DeleteFunc(p.menus(), func(one string) bool { return slices.Contains(passed, one) })
		menu = append(fresh, "")[0]
		if menu == "" {
			return false
		}
		before := middles
		middles = p.rowsOf(menu)
		return len(middles) >= rows && slices.Equal(before, middles)
	})
	return menu, middles
}

// point opens the menu and clicks a row in it, and in each submenu. Rows count from 1, or from -1 at the end.
func (p pc) point(rows ...int) {
	p.t.Helper()
	p.openMenu()
	var passed []string
	for _, row := range rows {
		menu, middles := p.awaitMenu(passed, max(row, -row))
		passed = append(passed, menu)
		if row < 0 {
			row += len(middles) + 1
		}
		p.x("mousemove", "--window", menu, "60", strconv.Itoa(middles[row-1]), "click", "1")
	}
}

// choose points at a command, and waits until the menu has gone.
func (p pc) choose(rows ...int) {
	p.t.Helper()
	p.point(rows...)
	eventually(p.t, "the menu has closed", func() bool { return len(p.menus()) == 0 })
}

func (p pc) photograph(name, window string) { photograph(p.t, p.screen, name, window) }

// awaitRequest waits until the menu has a row more than its browsers give it. An open menu is not redrawn, so it opens it anew each time.
func (p pc) awaitRequest(browsers int) {
	p.t.Helper()
	usual := len(menuStart) - 1 + browsers + len(menuEnd)
	eventually(p.t, "the menu shows a request", func() bool {
		p.openMenu()
		defer p.dismissMenu()
		_, rows := p.awaitMenu(nil, usual)
		p.photograph("request", "root")
		return len(rows) > usual
	})
}

// isListening also tries the port, since endpoint.json can still be that of a Cubby which has ended.
func (p pc) isListening() bool {
	if !p.readEndpoint() {
		return false
	}
	conn, err := net.Dial("tcp", "127.0.0.1:"+strconv.Itoa(p.Port))
	return err == nil && conn.Close() == nil
}

func (p pc) awaitCubby() agent {
	p.t.Helper()
	eventually(p.t, "Cubby listens", p.isListening)
	return p.agent("sse")
}

func (p pc) registryValue(key, name string) string {
	cmd := exec.Command(wine, "reg", "query", key, "/v", name)
	cmd.Env = p.env
	output, _ := cmd.Output()
	return string(output)
}

func (p pc) dismissMenu() {
	p.t.Helper()
	eventually(p.t, "the menu has closed", func() bool {
		p.x("mousemove", "5", "5", "click", "1")
		return len(p.menus()) == 0
	})
}

// startWithBrowser starts Cubby for the first time, and creates a browser from its welcome.
func (p pc) startWithBrowser(name string) {
	p.doubleClick(p.exe())
	p.answer(p.await("Welcome to Cubby"), "Return")
	dialog := p.await("New browser")
	p.x("type", name)
	p.answer(dialog, "Return")
}
