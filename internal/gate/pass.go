package gate

import (
	"context"
	"time"

	"cubby/bridge"
	"cubby/chrome"
	"cubby/internal/browsers"
	"cubby/internal/fault"
	"cubby/internal/policy"
)

// CallTimeout is the deadline of a call to a browser, apart from any wait that it asks for.
const CallTimeout = 30 * time.Second

// Pass is the permission for one call. It reaches the browsers that the call has declared, and no others.
type Pass struct {
	gate    *Gate
	call    Call
	request policy.Request
	targets []target
	// site is the host that the call turned out to concern.
	site string

	life   context.Context
	cancel context.CancelCauseFunc
}

// target is a declared name, with its browser or the reason why it has none.
type target struct {
	name       string
	supervisor *browsers.Supervisor
	missing    error
}

func (p *Pass) target(name string) (*target, error) {
	for i := range p.targets {
		if p.targets[i].name == name {
			return &p.targets[i], nil
		}
	}
	return nil, fault.New(fault.Internal, "The tool %s reached for a browser that it had not declared. Report this as a fault in Cubby.", p.call.Tool)
}

func (p *Pass) supervisor(name string) (*browsers.Supervisor, error) {
	own, err := p.target(name)
	if err != nil {
		return nil, err
	}
	return own.supervisor, own.missing
}

func (p *Pass) link(ctx context.Context, name string) (browsers.Link, error) {
	supervisor, err := p.supervisor(name)
	if err != nil {
		return nil, err
	}
	return supervisor.Connect(ctx)
}

// Command is a method for a browser's extension to run.
type Command struct {
	Browser string
	Method  string
	Params  any
	// Wait is added to CallTimeout.
	Wait time.Duration
	// Progress, if set, hears a rising count of what the command has done.
	Progress func(done int64)
}

// Send runs a command in a connected browser, and never starts one. With an error, the result may say what was done before it.
func (p *Pass) Send(ctx context.Context, command Command) (bridge.Reply, error) {
	link, err := p.link(ctx, command.Browser)
	if err != nil {
		return bridge.Reply{}, err
	}
	p.call.Trace.Mark("sent to the extension")
	reply, err := link.Call(ctx, bridge.Request{
		Method: command.Method, Params: command.Params, Timeout: CallTimeout + command.Wait, Progress: command.Progress,
		Caller: bridge.Caller{ID: p.call.Caller.Session, Name: p.call.Caller.Name},
		Terms:  bridge.Terms{YieldToPerson: p.gate.Allowed.Settings.Current().YieldToPerson},
	})
	p.call.Trace.Mark("back from the extension")
	p.site = reply.Site
	return reply, err
}

// Create makes a browser, or reopens the one of that name.
func (p *Pass) Create(ctx context.Context, request browsers.Creation) (browsers.Created, error) {
	own, err := p.target(request.Name)
	if err != nil {
		return browsers.Created{}, err
	}
	// Another browser may have taken the name since the decision.
	request.MayReopen = func(id string) error {
		again := p.request
		again.Browsers = []policy.Browser{{ID: id, Name: request.Name}}
		return policy.Decide(p.gate.rules.Current(), again)
	}
	created, err := p.gate.registry.Create(ctx, request)
	if err == nil {
		own.supervisor = p.gate.registry.Supervisor(created.Instance.ID())
	}
	return created, err
}

// Launch starts a browser or brings it to the front. url may be empty.
func (p *Pass) Launch(ctx context.Context, name, url string) (browsers.Opened, error) {
	supervisor, err := p.supervisor(name)
	if err != nil {
		return browsers.Opened{}, err
	}
	return supervisor.Open(ctx, browsers.Opening{URL: url, MayRestart: true})
}

// Close ends a browser in an orderly way, and reports whether it was running.
func (p *Pass) Close(ctx context.Context, name string) (wasRunning bool, err error) {
	supervisor, err := p.supervisor(name)
	if err != nil {
		return false, err
	}
	return supervisor.Close(ctx)
}

// Instances lists the browsers' records, and what is wrong with those that cannot be used.
func (p *Pass) Instances() ([]chrome.Instance, []error) { return p.gate.registry.Instances() }

// Connection describes a live extension.
type Connection struct {
	Name string
	browsers.LinkInfo
}

// Connections lists the live extensions by name.
func (p *Pass) Connections() (connections []Connection) {
	instances, _ := p.Instances()
	for _, instance := range instances {
		if info, isConnected := p.gate.registry.Supervisor(instance.ID()).LinkInfo(); isConnected {
			connections = append(connections, Connection{instance.Name, info})
		}
	}
	return connections
}

// WriteShortcuts writes or refreshes the shortcut of every browser.
func (p *Pass) WriteShortcuts() (paths []string, err error) { return p.gate.registry.WriteShortcuts() }

// LocalProfiles lists the profiles of the person's own browser.
func (p *Pass) LocalProfiles() []chrome.Profile { return p.gate.registry.LocalProfiles() }
