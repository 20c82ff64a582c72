package owner

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"cubby/chrome"
	"cubby/internal/auth"
	"cubby/internal/events"
	"cubby/internal/fault"
)

// WindowRoute starts every address of Cubby's window.
const WindowRoute = "/window/"

// Together, these waits stay under the time that a command gives an operation.
const (
	// returnWait is how long a window that outlived the last Cubby gets to find this one.
	returnWait      = 2 * time.Second
	windowCloseWait = 6 * time.Second
	// windowStartWait is how long a browser is watched for a failure to start.
	windowStartWait = 5 * time.Second
)

// The operations on Cubby's window.
var (
	OpenWindow    = operation("open", (*Owner).OpenWindow)
	WindowAddress = operation("window-address", (*Owner).WindowAddress)
)

// appWindow is what Cubby knows of the window that it opens itself.
type appWindow struct {
	opening sync.Mutex
	// attached counts its streams of events.
	attached atomic.Int32
	// awaitedUntil is set from the browser's start until its page has arrived, in Unix seconds.
	awaitedUntil atomic.Int64
	// wantsTasks is set until its page has learnt that it should show the tasks.
	wantsTasks atomic.Bool
	// wantsAsks is the same for the requests.
	wantsAsks atomic.Bool
}

func (w *appWindow) isAttached() bool { return w.attached.Load() > 0 }

// WindowAddress returns a one-time address of the window, for any browser.
func (o *Owner) WindowAddress(context.Context, None) (string, error) {
	return o.windowAddress(false), nil
}

func (o *Owner) windowAddress(isApp bool) string {
	return o.c.Listener().Address + WindowRoute + "enter/" + o.c.Credentials.Windows.NewTicket(isApp)
}

// OpenWindow shows Cubby's window, or raises the one that is open.
func (o *Owner) OpenWindow(ctx context.Context, _ None) (None, error) {
	if !o.window.opening.TryLock() {
		return None{}, nil // an earlier click is opening it
	}
	defer o.window.opening.Unlock()
	window := chrome.AppWindowIn(o.c.Home.Path("window"))
	if window.Running() {
		if time.Now().Unix() < o.window.awaitedUntil.Load() {
			return None{}, nil // it is still starting
		}
		waitUntil(ctx, returnWait, func() bool { return o.window.isAttached() || !window.Running() })
		if o.window.isAttached() && window.Raise() {
			return None{}, nil
		}
		// The window shows a Cubby that had another port, or this desktop cannot raise it. A new one takes its place.
		window.AskToClose()
		waitUntil(ctx, windowCloseWait, func() bool { return !window.Running() && !o.window.isAttached() })
	}
	browser, err := chrome.FindWindowBrowser(o.c.Settings.Current().Browser)
	if err != nil {
		return None{}, err
	}
	o.window.awaitedUntil.Store(time.Now().Add(auth.TicketLifetime).Unix())
	process, err := window.Start(browser, o.windowAddress(true))
	if err != nil {
		return None{}, err
	}
	waitUntil(ctx, windowStartWait, func() bool { return o.window.isAttached() || process.HasExited() })
	if process.HasExited() && process.Err != nil {
		return None{}, fault.New(fault.BrowserFailed, "The browser %s exited at once (%v), so Cubby's window did not open. For an address that opens it in any browser, run: cubby open --print", browser.Path, process.Status())
	}
	return None{}, nil
}

// OpenWindowAtTasks is OpenWindow, and then has the window show its page for tasks.
func (o *Owner) OpenWindowAtTasks(ctx context.Context) error {
	if _, err := o.OpenWindow(ctx, None{}); err != nil {
		return err
	}
	o.window.wantsTasks.Store(true)
	o.c.Bus.Publish(events.TasksChanged{}) // an open window then asks for its view
	return nil
}

// WindowWantsTasks tells Cubby's own window, once, that OpenWindowAtTasks was called.
func (o *Owner) WindowWantsTasks(session auth.Session) bool {
	return session.IsApp && o.window.wantsTasks.Swap(false)
}

// FollowAsWindow subscribes the window of a session. Unlike Follow, it does not count as an icon. handle must not wait.
func (o *Owner) FollowAsWindow(session auth.Session, handle func(events.Event)) (stop func()) {
	unsubscribe := o.c.Bus.Subscribe(handle)
	if !session.IsApp {
		return unsubscribe
	}
	o.window.attached.Add(1)
	o.window.awaitedUntil.Store(0)
	return func() {
		unsubscribe()
		o.window.attached.Add(-1)
	}
}

// waitUntil returns once the condition holds, or the time is up.
func waitUntil(ctx context.Context, most time.Duration, holds func() bool) {
	for end := time.Now().Add(most); !holds() && ctx.Err() == nil && time.Now().Before(end); {
		time.Sleep(20 * time.Millisecond)
	}
}
