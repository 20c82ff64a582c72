// Package app puts Cubby's parts together. It has no operation of its own.
package app

import (
	"context"
	"fmt"
	"log/slog"
	"sync/atomic"
	"time"

	"cubby/bridge"
	"cubby/chrome"
	"cubby/extension"
	"cubby/internal/activity"
	"cubby/internal/allowlist"
	"cubby/internal/asks"
	"cubby/internal/auth"
	"cubby/internal/browsers"
	"cubby/internal/events"
	"cubby/internal/gate"
	"cubby/internal/home"
	"cubby/internal/install"
	"cubby/internal/lang"
	"cubby/internal/owner"
	"cubby/internal/platform/disk"
	"cubby/internal/platform/idle"
	"cubby/internal/policy"
	"cubby/internal/presence"
	"cubby/internal/runs"
	"cubby/internal/settings"
	"cubby/internal/tasks"
	"cubby/internal/trace"
)

// repairWait is how long a quit waits for the repairs of the start. It is less than Windows gives a program at log-off.
const repairWait = 3 * time.Second

// App is the running Cubby of one data folder.
type App struct {
	Owner       *owner.Owner
	Gate        *gate.Gate
	Runs        *runs.Engine
	Tasks       *tasks.Store
	Hub         *bridge.Hub
	Credentials *auth.Credentials
	Settings    *settings.Source

	dir          home.Dir
	bus          *events.Bus
	registry     *browsers.Registry
	installation install.Installation
	record       *activity.Log

	port, wantedPort atomic.Int32
	// repaired is closed once the login entry, the agents' entries and the shortcuts lead to this executable.
	repaired chan struct{}
}

// LauncherFor makes the launcher of an app, given the real one. A test puts a fake in its place.
type LauncherFor func(system browsers.Launcher) browsers.Launcher

// New prepares the app for a data folder that this process holds. It ends with ctx, or when the owner quits.
func New(ctx context.Context, dir home.Dir, wrappers ...LauncherFor) (a *App, err error) {
	a = &App{dir: dir, bus: &events.Bus{}, Settings: settings.Open(dir.Settings()), record: activity.New(dir), repaired: make(chan struct{})}
	lang.Use(a.Settings.Current().Language)
	if a.installation, err = install.Of(dir); err != nil {
		return nil, err
	}
	life, quit := context.WithCancel(ctx)
	if a.Credentials, err = auth.Open(life, dir, a.bus); err != nil {
		quit()
		return nil, err
	}
	a.installation.Roster = a.Credentials.Roster
	rules := policy.Load(dir, a.bus)
	// The rules go first: once they are migrated, version 0.1.0 serves no agent from this folder.
	if err := rules.Migrate(); err != nil {
		slog.Warn("rules not migrated", "error", err)
	}
	checker, agents, stages := allowlist.Checker{Home: dir, Settings: a.Settings, Own: &allowlist.OwnFiles{}}, presence.New(a.bus), &trace.Log{}

	board := asks.New(a.bus)
	host := &host{rules: rules, asks: board, checker: checker, bus: a.bus}
	a.Hub = bridge.NewHub(extension.Origin, host)
	a.Hub.Idle, a.Hub.Captured = idle.Time, idle.NoteCapture
	var launcher browsers.Launcher = browsers.SystemLauncher{Settings: a.Settings, Port: &a.port}
	for _, wrap := range wrappers {
		launcher = wrap(launcher)
	}
	a.registry = browsers.New(life, browsers.Config{
		Store: chrome.NewStore(string(dir)), Desktop: a.installation.Desktop, Settings: a.Settings,
		Launcher: launcher, Links: browsers.LinksOf(a.Hub), Bus: a.bus, OnNew: rules.Forget,
	})
	host.serve(a.Hub, a.registry)

	a.Gate = gate.New(gate.Config{
		Registry: a.registry, Rules: rules, Bus: a.bus, Asks: board, Allowed: checker, Agents: agents, Trace: stages,
		Address: func() string { return a.Listener().Address },
	})
	a.Tasks = tasks.NewStore(string(dir), func() { a.bus.Publish(events.TasksChanged{}) })
	a.Runs = runs.Open(life, runs.Config{
		Dir: dir.Runs(), Tasks: a.Tasks, Bus: a.bus, Rules: rules.Current,
		AtOnce: func() int { return a.Settings.Current().MaxOpenForRuns },
		Browsers: func() []chrome.Instance {
			instances, _ := a.registry.Instances() // a damaged record is no browser that a run could use
			return instances
		},
	})
	a.Owner = owner.New(owner.Config{
		Home: dir, Settings: a.Settings, Registry: a.registry, Rules: rules, Credentials: a.Credentials, Agents: agents, Asks: board,
		Gate: a.Gate, Runs: a.Runs, Tasks: a.Tasks, Installation: a.installation, Allowed: checker, Trace: stages, Bus: a.bus, Listener: a.Listener, Life: life, Quit: quit,
	})
	host.showAsk = func(id int64) { _, _ = a.Owner.ShowAsk(life, id) } // the popup has no room for a failure
	a.bus.Subscribe(func(event events.Event) {
		if ended, ok := event.(events.CallEnded); ok {
			_ = a.record.Add(ended.Entry) // a full disk must not fail the call that has just been made
		}
	})
	return a, nil
}

// Listener says where Cubby listens.
func (a *App) Listener() owner.Listener {
	port := int(a.port.Load())
	return owner.Listener{Address: fmt.Sprintf("http://127.0.0.1:%d", port), Port: port, WantedPort: int(a.wantedPort.Load())}
}

// Listening takes over the browsers, and tells clients and extensions the port. Call it before serving.
func (a *App) Listening(port, wanted int) error {
	a.wantedPort.Store(int32(wanted))
	a.port.Store(int32(port))
	// A file's time can lag the clock by a tick.
	leftovers, start := a.registry.Store.Leftovers(), time.Now().Add(-10*time.Millisecond)
	finishResuming := a.registry.Resume()
	go func() {
		finishResuming()
		a.installation.FollowExecutable()
		close(a.repaired)
		a.bus.Publish(events.InstallationChanged{})
		a.installation.Desktop.Sweep(start)
		disk.Sweep(string(a.dir), start)
		for _, path := range leftovers {
			_ = disk.RemoveAll(path) // the next start tries again
		}
	}()
	go a.followSettings(a.Settings.Load())
	return a.Credentials.Publish(port)
}

// Release closes the files that the app holds open. It first lets the repairs of the start end,
// since no login would start a Cubby that was moved and then quit at once.
func (a *App) Release() {
	a.Runs.Close(repairWait)
	select {
	case <-a.repaired:
	case <-time.After(repairWait):
	}
	a.record.Close()
}
