// Package focus keeps a browser from taking the keyboard while the person is busy in another window.
// A browser does that by itself as it starts, and when a page asks "Leave site?".
package focus

import (
	"sync"
	"time"
)

const (
	// lease is how long a guard lasts after it was last asked for, or after the browser's first window has come.
	lease = 3 * time.Second
	// startLimit is how long a guard waits for that window.
	startLimit = time.Minute
	// reachTime is how long the browser may take the keyboard after the person has reached for another window.
	reachTime = time.Second
	// mostReturns keeps a guard from fighting a person who switches windows in a way that it does not see.
	mostReturns = 3
	tick        = 15 * time.Millisecond
	// answerWait keeps a frozen desktop from holding up calls.
	answerWait = time.Second
)

// window is the system's handle of one, or 0.
type window uintptr

// scene is what a guard sees at one look.
type scene struct {
	// front has the keyboard, and isBrowser says whether it is the browser's.
	front     window
	isBrowser bool
	// isShown says whether the browser has a window yet.
	isShown bool
	// isReaching says that the person may be switching windows: they hold Alt or the Windows key, or use the mouse outside their window.
	isReaching bool
}

// desktop is the system's windows, with regard to one browser.
type desktop interface {
	look(theirs window) scene
	// keepBehind keeps the browser from coming before a window, where the system has a way. With 0 it lets the browser be.
	keepBehind(theirs window)
	activate(window)
	close()
}

// guard watches one browser.
type guard struct {
	desktop desktop
	// theirs is the other window that the person is in, or 0 while they are in the browser.
	theirs       window
	isProtecting bool
	reachedAt    time.Time
	returns      int
}

// step looks once and acts on it. It reports whether the browser has a window.
func (g *guard) step(now time.Time, isBusy bool) (isShown bool) {
	seen := g.desktop.look(g.theirs)
	if seen.isReaching {
		g.reachedAt = now
	}
	protects := isBusy && now.Sub(g.reachedAt) > reachTime
	switch {
	case seen.front == 0: // the keyboard is between two windows
	case !seen.isBrowser:
		g.theirs = seen.front
	case protects && g.isProtecting && g.returns < mostReturns:
		g.returns++
		g.desktop.activate(g.theirs)
	default:
		g.theirs = 0
	}
	if g.isProtecting = protects && g.theirs != 0; g.isProtecting {
		g.desktop.keepBehind(g.theirs)
	} else {
		g.desktop.keepBehind(0)
	}
	return seen.isShown
}

// Keeper guards one browser whenever it is asked to. Its zero value is ready.
type Keeper struct {
	mu      sync.Mutex
	askedAt time.Time
	// isUp is closed once the running guard has looked. It is nil while none runs.
	isUp chan struct{}
}

// Guard keeps the keyboard from the browser for the next seconds, while isBusy holds. pid gives 0 until the browser runs.
func (k *Keeper) Guard(pid func() int, isBusy func() bool) {
	k.guardOn(func() desktop { return openDesktop(pid) }, isBusy)
}

func (k *Keeper) guardOn(open func() desktop, isBusy func() bool) {
	k.mu.Lock()
	if k.askedAt = time.Now(); k.isUp == nil {
		k.isUp = make(chan struct{})
		go k.watch(open, isBusy, k.isUp)
	}
	isUp := k.isUp
	k.mu.Unlock()
	select {
	case <-isUp:
	case <-time.After(answerWait):
	}
}

func (k *Keeper) watch(open func() desktop, isBusy func() bool, isUp chan struct{}) {
	announce := sync.OnceFunc(func() { close(isUp) })
	defer announce()
	g := guard{desktop: open()}
	var shownAt time.Time
	for ; ; time.Sleep(tick) {
		if g.desktop != nil && g.step(time.Now(), isBusy()) && shownAt.IsZero() {
			shownAt = time.Now()
		}
		announce()
		if k.endsNow(g.desktop, shownAt) {
			return
		}
	}
}

// endsNow closes the desktop under the lock, so that the next guard does not begin before this one has let go.
func (k *Keeper) endsNow(d desktop, shownAt time.Time) bool {
	k.mu.Lock()
	defer k.mu.Unlock()
	if d != nil {
		if asked := time.Since(k.askedAt); asked < lease || time.Since(shownAt) < lease || shownAt.IsZero() && asked < startLimit {
			return false
		}
		d.close()
	}
	k.isUp = nil
	return true
}

// Release undoes what the guard of a Cubby that has ended may have left on the browser's windows.
func (k *Keeper) Release(pid func() int) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.isUp == nil {
		release(pid)
	}
}
