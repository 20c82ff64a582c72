// Package tray is Cubby's icon, menu and dialogs. It has no logic of its own:
// the menu is a function of the state, and each click is one of the person's operations.
package tray

import (
	"sync/atomic"
	"time"

	"fyne.io/systray"

	"cubby/assets"
	"cubby/internal/lang"
	"cubby/internal/owner"
)

const (
	// tickInterval moves the ages in a menu that is open. Doing so in a closed one would be most of Cubby's idle cost.
	tickInterval = time.Second
	// longestLook is how long a menu counts as open on Linux, which tells only of its opening.
	longestLook = time.Minute
	// leastPause keeps a busy agent from redrawing the menu without end.
	leastPause = 100 * time.Millisecond
)

// Run shows the tray until Cubby ends. Where there is no tray yet, it keeps trying.
// mayWelcome allows the first run's window.
func Run(o *owner.Owner, mayWelcome bool) {
	actions := actions{o}
	menu := &pool{onClick: actions.perform}
	follower := newFollower(o.State, actions.announce)
	onMenu := func(isOpen bool) {
		menu.setOpen(isOpen)
		follower.redraw() // the ages have waited for the menu to open, and other changes for it to close
	}
	if !start(o.Life(), onMenu, func() { actions.perform(click{verb: quit}) }) {
		return
	}
	defer systray.Quit()
	defer o.Follow(follower.hear)()
	viewAt := func(now time.Time) view {
		return viewOf(follower.current(now), follower.currentTasks(now, o.SavedTasks), now)
	}
	shown := display(menu, viewAt(time.Now()), view{mark: -1})
	if state := follower.current(time.Now()); len(state.Troubles) > 0 {
		go notify(lang.Error(state.Troubles[0]))
	}
	if mayWelcome && o.TakeWelcome() {
		go actions.perform(click{verb: welcome})
	}
	var openedAt atomic.Int64
	go func() {
		for range systray.TrayOpenedCh {
			openedAt.Store(time.Now().Unix())
			follower.redraw()
		}
	}()
	for {
		interval := rereadInterval
		if menu.isShowing() || time.Since(time.Unix(openedAt.Load(), 0)) < longestLook {
			interval = tickInterval
		}
		select {
		case <-o.Life().Done():
			return
		case <-follower.changed:
			time.Sleep(leastPause)
		case <-time.After(interval):
		}
		shown = display(menu, viewAt(time.Now()), shown)
	}
}

// icons holds those that were drawn, for the one goroutine that displays.
var icons = map[assets.Mark][]byte{}

func display(menu *pool, next, shown view) view {
	menu.show(next.items)
	if next.mark != shown.mark {
		if icons[next.mark] == nil {
			icons[next.mark] = iconFile(assets.Icon{Color: assets.Brand, Mark: next.mark})
		}
		systray.SetIcon(icons[next.mark])
	}
	if next.tooltip != shown.tooltip {
		systray.SetTooltip(abridge(next.tooltip, 63)) // Windows has room for 127 UTF-16 units
	}
	return next
}
