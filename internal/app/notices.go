package app

import (
	"cubby/internal/fault"
	"cubby/internal/platform/disk"
)

// OnNotice names the function that shows the person a notification.
func (a *App) OnNotice(show func(*fault.Error)) { a.showNotice.Store(&show) }

// Notify tells the person something, and reports whether there is a tray to do it.
func (a *App) Notify(notice *fault.Error) bool {
	show := a.showNotice.Load()
	if show != nil {
		go (*show)(notice)
	}
	return show != nil
}

// TakeWelcome reports whether this is the first run, and only once.
func (a *App) TakeWelcome() bool {
	marker := a.Home.Path("welcomed")
	if disk.Exists(marker) || disk.Write(marker, nil, disk.Private) != nil {
		return false
	}
	instances, _ := a.store.List()
	return len(instances) == 0
}
