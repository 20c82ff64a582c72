package tray

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"
	"unsafe"

	"fyne.io/systray"
	"github.com/lxn/win"
	"golang.org/x/sys/windows"

	"cubby/assets"
	"cubby/internal/owner"
	"cubby/internal/platform/shell"
)

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for end := time.Now().Add(time.Minute); !holds(); time.Sleep(time.Millisecond) {
		if time.Now().After(end) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

func post(message uint32, wParam, lParam uintptr) {
	win.PostMessage(win.HWND(trayWindow.Load()), message, wParam, lParam)
}

// openMenu does what a right click on the icon does, and returns the real menu.
func openMenu(t *testing.T) (menu win.HMENU) {
	post(win.WM_USER+1, systrayIconID, win.WM_RBUTTONUP)
	eventually(t, "the menu shows", func() bool {
		const getMenu = 0x01e1
		if thread := menuThread.Load(); thread != 0 {
			menu = win.HMENU(win.SendMessage(threadWindow(thread, "#32768"), getMenu, 0, 0))
		}
		return menu != 0
	})
	return menu
}

func closeMenu(t *testing.T, p *pool) {
	eventually(t, "the menu has closed", func() bool {
		post(win.WM_CANCELMODE, 0, 0)
		p.mu.Lock()
		defer p.mu.Unlock()
		return !p.isOpen
	})
}

// nativeOutline is outline for a real menu. It also notes each line's command.
func nativeOutline(menu win.HMENU, above string, commands map[string]uint32) (lines []string) {
	for position := range win.GetMenuItemCount(menu) {
		var text [256]uint16
		info := win.MENUITEMINFO{FMask: win.MIIM_STRING | win.MIIM_SUBMENU | win.MIIM_ID, DwTypeData: &text[0], Cch: uint32(len(text))}
		info.CbSize = uint32(unsafe.Sizeof(info))
		win.GetMenuItemInfo(menu, uint32(position), win.TRUE, &info)
		if title := windows.UTF16ToString(text[:]); title != "" {
			commands[above+title] = info.WID
			lines = append(append(lines, above+title), nativeOutline(info.HSubMenu, above+title+" > ", commands)...)
		}
	}
	return lines
}

// handleCount counts live menus, windows, icons and GDI objects by probing, since Wine's GetGuiResources gives 0.
func handleCount() (count int) {
	isMenu, isWindow := user32.NewProc("IsMenu"), user32.NewProc("IsWindow")
	objectType := windows.NewLazySystemDLL("gdi32.dll").NewProc("GetObjectType")
	for index := range uintptr(4096) {
		var icon win.ICONINFO
		if win.GetIconInfo(win.HICON(index), &icon) {
			win.DeleteObject(win.HGDIOBJ(icon.HbmColor))
			win.DeleteObject(win.HGDIOBJ(icon.HbmMask))
			count++
		}
		for _, probe := range []*windows.LazyProc{isMenu, isWindow, objectType} {
			if live, _, _ := probe.Call(index); live != 0 {
				count++
			}
		}
	}
	return count
}

// systray starts once in a process, so one test covers its life.
func TestTheRealTray(t *testing.T) {
	// The first try fails, as it does before the taskbar is up.
	blocker := win.WNDCLASSEX{LpfnWndProc: user32.NewProc("DefWindowProcW").Addr(), HInstance: win.GetModuleHandle(nil), LpszClassName: shell.Wide(systrayClass)}
	blocker.CbSize = uint32(unsafe.Sizeof(blocker))
	win.RegisterClassEx(&blocker)
	clicks, ended := make(chan click, 1), make(chan bool, 2)
	p := &pool{onClick: func(c click) { clicks <- c }}
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	if !start(ctx, p.setOpen, func() { ended <- true }) {
		t.Fatal("the tray did not start")
	}
	defer systray.Quit()
	shown := view{mark: -1}
	change := func(state owner.State) { shown = display(p, viewOf(state, nil, time.Now()), shown) }
	expectShown := func() (commands map[string]uint32) {
		t.Helper()
		commands = map[string]uint32{}
		got, want := nativeOutline(openMenu(t), "", commands), outline(shown.items, "")
		if strings.Join(got, "\n") != strings.ReplaceAll(strings.Join(want, "\n"), "&", "&&") {
			t.Fatalf("the menu is\n%q, want\n%q", got, want)
		}
		return commands
	}

	t.Log("2,000 changes, a fifth of them with the menu open")
	for _, mark := range []assets.Mark{assets.MarkConnected, assets.MarkTrouble} {
		display(p, view{mark: mark}, shown)
	}
	change(stateWith(100))
	expectShown()
	closeMenu(t, p)
	warm, random := handleCount(), rand.New(rand.NewPCG(1, 2))
	for i := range 2000 {
		state := stateWith(random.IntN(14))
		if i%100 == 0 {
			state = stateWith(100)
		}
		for j := range state.Browsers {
			state.Browsers[j].Status = []owner.Status{owner.Closed, owner.Running, owner.Connected}[random.IntN(3)]
		}
		change(state)
		switch i % 100 {
		case 20:
			expectShown()
		case 40:
			closeMenu(t, p)
		}
	}
	if now := handleCount(); now > warm+10 || warm < 100 {
		t.Errorf("handles went from %d to %d", warm, now)
	} else {
		t.Logf("handles went from %d to %d", warm, now)
	}

	t.Log("a click means the row that the person saw")
	state := stateWith(3)
	change(state)
	command := expectShown()["R&&D 001 — closed > Open"]
	state.Browsers[2].Status = owner.Running
	change(state)
	if lines := nativeOutline(win.HMENU(rootMenu.Load()), "", map[string]uint32{}); !slices.Contains(lines, "R&&D 002 — running without its extension") {
		t.Errorf("the open menu is %q", lines)
	}
	state.Browsers = slices.Delete(state.Browsers, 0, 1)
	change(state)
	closeMenu(t, p)
	change(state)
	post(win.WM_COMMAND, uintptr(command), 0)
	if got := <-clicks; got != (click{verb: openBrowser, name: "R&D 001"}) {
		t.Errorf("the click was %+v", got)
	}

	t.Log("the icon returns after Explorer has restarted")
	hasIcon := func() bool { return win.Shell_NotifyIcon(win.NIM_MODIFY, iconData()) }
	if !win.Shell_NotifyIcon(win.NIM_DELETE, iconData()) || hasIcon() {
		t.Fatal("the icon could not be taken away")
	}
	post(win.RegisterWindowMessage(shell.Wide("TaskbarCreated")), 0, 0)
	eventually(t, "the icon is back", hasIcon)

	t.Log("only a log-off that goes ahead ends Cubby")
	win.SendMessage(win.HWND(trayWindow.Load()), win.WM_ENDSESSION, win.FALSE, 0)
	if len(ended) > 0 || !hasIcon() {
		t.Error("a log-off that was called off ended the tray")
	}
	post(win.WM_ENDSESSION, win.TRUE, 0)
	<-ended
}
