// Package app holds Cubby's one live state and every operation on it.
// The tray, the MCP tools and the command line are thin fronts on this package.
package app

import (
	"context"
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"cubby/bridge"
	"cubby/chrome"
	"cubby/extension"
	"cubby/internal/activity"
	"cubby/internal/fault"
	"cubby/internal/home"
	"cubby/internal/lang"
	"cubby/internal/platform/disk"
	"cubby/internal/settings"
)

// App is the running Cubby of one data folder.
type App struct {
	Installation
	Home     home.Dir
	Settings *settings.Source

	hub        *bridge.Hub
	activity   *activity.Record
	credential atomic.Pointer[credential]
	// port differs from wantedPort where that was taken.
	port, wantedPort atomic.Int32

	showNotice atomic.Pointer[func(*fault.Error)]

	life context.Context
	quit context.CancelFunc

	// records serialises changes to instance records and extension folders.
	records sync.Mutex

	mu          sync.Mutex
	turns       map[string]chan struct{} // by instance ID; present while it is being opened, closed or removed
	inSetup     map[string]bool
	watchers    []chan struct{}
	policy      policy
	uses        map[*Use]context.CancelCauseFunc
	lastActions map[string]activity.Entry // by instance ID
	callers     map[string]presence
}

// New prepares the app for a data folder that this process has locked. It ends with ctx or Quit.
func New(ctx context.Context, dir home.Dir) (*App, error) {
	token, err := dir.Token()
	if err != nil {
		return nil, err
	}
	installation, err := InstallationOf(dir)
	if err != nil {
		return nil, err
	}
	a := &App{
		Home: dir, Settings: settings.Open(dir.Settings()),
		Installation: installation,
		turns:        map[string]chan struct{}{}, inSetup: map[string]bool{}, activity: activity.New(dir),
		uses: map[*Use]context.CancelCauseFunc{}, lastActions: map[string]activity.Entry{}, callers: map[string]presence{},
	}
	a.life, a.quit = context.WithCancel(ctx)
	a.hub = bridge.NewHub(extension.Origin, host{a})
	a.useToken(token)
	a.policy = loadPolicy(dir)
	lang.Use(a.Settings.Current().Language)
	return a, nil
}

// Listening tells clients and extensions about the port. Call it before serving.
func (a *App) Listening(port, wanted int) error {
	a.wantedPort.Store(int32(wanted))
	a.port.Store(int32(port))
	// A file's time can lag the clock by a tick.
	leftovers, start := a.store.Leftovers(), time.Now().Add(-10*time.Millisecond)
	instances, _ := a.store.List()
	// Running browsers are about to connect; the rest can wait.
	var closed []chrome.Instance
	for _, instance := range instances {
		if instance.Running() {
			a.refreshExtension(instance)
		} else {
			closed = append(closed, instance)
		}
	}
	go func() {
		for _, instance := range closed {
			a.refreshExtension(instance)
		}
		a.followExecutable(instances)
		a.desktop.Sweep(start)
		disk.Sweep(string(a.Home), start)
		for _, path := range leftovers {
			_ = disk.RemoveAll(path) // the next start tries again
		}
	}()
	go a.followSettings()
	return a.Home.Publish(port, a.Token())
}

// Address is the base URL of the listener.
func (a *App) Address() string { return fmt.Sprintf("http://127.0.0.1:%d", a.port.Load()) }

// Extensions is the handler that extensions connect to.
func (a *App) Extensions() http.Handler { return a.hub }

// Life ends when Cubby is asked to quit.
func (a *App) Life() context.Context { return a.life }

// Quit asks Cubby to end. The browsers stay open.
func (a *App) Quit() { a.quit() }

// Release closes the files that the app holds open.
func (a *App) Release() { a.activity.Close() }

// Watch returns a channel that gets a signal after the state has changed.
func (a *App) Watch() <-chan struct{} {
	a.mu.Lock()
	defer a.mu.Unlock()
	watcher := make(chan struct{}, 1)
	a.watchers = append(a.watchers, watcher)
	return watcher
}

func (a *App) changed() {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, watcher := range a.watchers {
		select {
		case watcher <- struct{}{}:
		default:
		}
	}
}
