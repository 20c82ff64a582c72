// Package owner is the one set of the person's operations. The tray calls them directly, and the
// command line through the routes that Operations lists. No tool leads here.
package owner

import (
	"context"
	"sync"
	"sync/atomic"

	"cubby/internal/activity"
	"cubby/internal/allowlist"
	"cubby/internal/asks"
	"cubby/internal/auth"
	"cubby/internal/browsers"
	"cubby/internal/events"
	"cubby/internal/gate"
	"cubby/internal/home"
	"cubby/internal/install"
	"cubby/internal/policy"
	"cubby/internal/presence"
	"cubby/internal/runs"
	"cubby/internal/settings"
	"cubby/internal/tasks"
	"cubby/internal/trace"
)

// Config is what the operations work with.
type Config struct {
	Home         home.Dir
	Settings     *settings.Source
	Registry     *browsers.Registry
	Rules        *policy.Store
	Credentials  *auth.Credentials
	Agents       *presence.List
	Asks         *asks.Board
	Installation install.Installation
	Allowed      allowlist.Checker
	Trace        *trace.Log
	Bus          *events.Bus
	Gate         *gate.Gate
	Tasks        *tasks.Store
	Runs         *runs.Engine
	// Listener says where Cubby listens.
	Listener func() Listener
	// Life ends when Quit is called.
	Life context.Context
	Quit context.CancelFunc
}

// Listener is where Cubby listens. Port differs from WantedPort where another program has that.
type Listener struct {
	Address          string
	Port, WantedPort int
}

// IsDisplaced reports whether another program has the port that agents were given.
func (l Listener) IsDisplaced() bool { return l.WantedPort != 0 && l.WantedPort != l.Port }

// Owner carries out the person's operations.
type Owner struct {
	c         Config
	followers atomic.Int32
	// lastCalls maps a browser's ID to the activity.Entry of the last call on it.
	lastCalls sync.Map
	// loginCopies maps a browser's ID to the LoginCopy that can be undone next.
	loginCopies sync.Map
	// transfers maps the ticket of each running backup or import to its *transfer.
	transfers sync.Map
	window    appWindow
}

// New returns the operations on one running Cubby.
func New(config Config) *Owner {
	o := &Owner{c: config}
	config.Bus.Subscribe(func(event events.Event) {
		if ended, ok := event.(events.CallEnded); ok {
			for _, id := range ended.Browsers {
				o.lastCalls.Store(id, ended.Entry)
			}
		}
	})
	config.Bus.Subscribe(o.hearLoginCopy)
	return o
}

func (o *Owner) lastCall(id string) activity.Entry {
	stored, _ := o.lastCalls.Load(id)
	entry, _ := stored.(activity.Entry)
	return entry
}

// Home is the data folder.
func (o *Owner) Home() home.Dir { return o.c.Home }

// Life ends when Cubby is asked to quit.
func (o *Owner) Life() context.Context { return o.c.Life }

// Follow subscribes a front that shows the person the state and the notices. handle must not wait.
func (o *Owner) Follow(handle func(events.Event)) (stop func()) {
	o.followers.Add(1)
	unsubscribe := o.c.Bus.Subscribe(handle)
	return func() {
		unsubscribe()
		o.followers.Add(-1)
	}
}
