//go:build unix

package tray

import (
	"context"
	"strings"
	"time"

	"fyne.io/systray"
	"github.com/godbus/dbus/v5"

	"cubby/assets"
	"cubby/internal/platform/shell"
)

// start waits until the desktop has a tray and takes a place in it. It reports false if ctx ends first.
func start(ctx context.Context, _ func(isOpen bool), _ func()) bool {
	for pause := time.Second; !desktopHasTray(); pause = min(2*pause, time.Minute) {
		select {
		case <-ctx.Done():
			return false
		case <-time.After(pause):
		}
	}
	ready := make(chan struct{})
	go systray.Run(func() {
		systray.SetTitle("Cubby")
		close(ready)
	}, nil)
	select {
	case <-ready:
		return true
	case <-ctx.Done():
		return false
	}
}

func desktopHasTray() (has bool) {
	bus, err := dbus.SessionBusPrivateNoAutoStartup()
	if err != nil {
		return false
	}
	defer func() { _ = bus.Close() }()
	return bus.Auth(nil) == nil && bus.Hello() == nil &&
		bus.BusObject().Call("org.freedesktop.DBus.NameHasOwner", 0, "org.kde.StatusNotifierWatcher").Store(&has) == nil && has
}

// An underscore would mark a mnemonic.
func literalTitle(title string) string { return strings.ReplaceAll(title, "_", "__") }

func iconFile(icon assets.Icon) []byte { return icon.PNG(64) }

func retitleOpenItem(native *systray.MenuItem, title string) { native.SetTitle(title) }

// A notification takes no click here.
func notifyAndAct(text string, _ func()) { shell.Notify(text) }
