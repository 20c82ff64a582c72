package gate

import (
	"context"
	"slices"
	"time"

	"cubby/bridge"
	"cubby/chrome"
	"cubby/internal/accounts"
	"cubby/internal/asks"
	"cubby/internal/browsers"
	"cubby/internal/fault"
	"cubby/internal/policy"
)

// CallTimeout is the deadline of a call to a browser, apart from any wait that it asks for.
const CallTimeout = 30 * time.Second

const closingTimeout = time.Second

// Pass is the permission for one call. It reaches the browsers that the call has declared, and no others.
type Pass struct {
	gate    *Gate
	call    Call
	request policy.Request
	// rules are those under which the call was last decided.
	rules   policy.Rules
	targets []target
	// number counts the admitted calls from 1.
	number int64
	// site is the host that the call turned out to concern.
	site string
	// steps are what the extension has said of each step that began.
	steps []bridge.Step
	// firstStep is the index of the first of them, in a batch that goes on after an approval.
	firstStep int
	// recorded counts those of them that the activity record has already.
	recorded int
	// answer is set where a request to the person was declined or is still waiting, or a run is not all done.
	answer   string
	evidence Evidence
	// held is what the person was asked about the call. granted are the hosts on which they have allowed its agent for an hour.
	held       *asks.Held
	isApproved bool
	granted    []string
	// passed is set for a step of a run. See RequireAccount.
	passed accounts.Passed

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

func (p *Pass) caller() bridge.Caller {
	return bridge.Caller{ID: p.call.Caller.Session, Name: p.call.Caller.Name, Program: p.call.Caller.Program}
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
	// Tab, if set, is where the command runs. Its target then has to match exactly one element.
	Tab *RunTab
	// Optional skips the command if its target is absent.
	Optional bool
	// Room, if set, has a read give smaller pages.
	Room *bridge.Room

	approval *bridge.Approval
}

// Send runs a command in a connected browser, and never starts one. With an error, the result may say what was done before it.
func (p *Pass) Send(ctx context.Context, command Command) (bridge.Reply, error) {
	return p.checkingAccounts(ctx, command, func() (bridge.Reply, error) { return p.sendOrHold(ctx, command, CallTimeout+command.Wait) })
}

func (p *Pass) send(ctx context.Context, command Command, timeout time.Duration) (bridge.Reply, error) {
	p.evidence = evidenceOf(command.Method, bridge.Reply{NeverBegan: true}, nil)
	link, err := p.link(ctx, command.Browser)
	if err != nil {
		return bridge.Reply{}, err
	}
	supervisor, _ := p.supervisor(command.Browser)
	step := bridge.StepTerms{Optional: command.Optional}
	switch {
	case command.Tab != nil && command.Tab.loan.supervisor != supervisor:
		return bridge.Reply{}, fault.New(fault.UnknownInstance, "The name %q has come to mean another browser, so nothing was done.", command.Browser)
	case command.Tab != nil:
		step.RunTab = command.Tab.ID
	case command.Method != "tabs" && command.Method != "closing":
		supervisor.Keep() // an agent is at work here
	}
	rules := p.gate.rules.Current()
	sites := append([]string{}, rules.Sites[supervisor.ID()]...)
	p.call.Trace.Mark("sent to the extension")
	p.recorded = 0
	reply, err := link.Call(ctx, bridge.Request{
		StepsEnded: p.publishEarly,
		Method:     command.Method, Params: command.Params, Timeout: timeout, Progress: command.Progress,
		Caller: p.caller(), Step: step, Room: command.Room,
		Terms: bridge.Terms{
			Modes: p.modeTermsFor(rules.Modes[supervisor.ID()], supervisor.ID()), Approval: command.approval,
			Sites: sites, Accounts: p.heldSites(supervisor), Revision: rules.Revision, YieldToPerson: p.gate.Allowed.Settings.Current().YieldToPerson,
		},
	})
	p.call.Trace.Mark("back from the extension")
	p.site, p.steps, p.evidence = reply.Site, reply.Steps, evidenceOf(command.Method, reply, err)
	return reply, err
}

// Launch starts a browser or brings it to the front. url may be empty.
func (p *Pass) Launch(ctx context.Context, name, url string) (browsers.Opened, error) {
	supervisor, err := p.supervisor(name)
	if err != nil {
		return browsers.Opened{}, err
	}
	if err := p.refuseScriptAddress(supervisor.ID(), url); err != nil {
		return browsers.Opened{}, err
	}
	opened, err := supervisor.Open(ctx, browsers.Opening{URL: url, MayRestart: true, Agent: p.caller()})
	if opened.Unconfirmed {
		p.steps = []bridge.Step{{Unconfirmed: true}}
	}
	return opened, err
}

// Close ends a browser in an orderly way, and reports whether it was running.
func (p *Pass) Close(ctx context.Context, name string) (wasRunning bool, err error) {
	supervisor, err := p.supervisor(name)
	if err != nil {
		return false, err
	}
	if mode := p.gate.rules.Current().Modes[supervisor.ID()].Default(); mode.Judge(policy.Navigate) == policy.Refused {
		return false, mode.Refusal(name, "")
	}
	if _, isConnected := supervisor.LinkInfo(); isConnected {
		// A caller that closes the browser does not miss its tab afterwards. If this fails, it only has to read first.
		_, _ = p.send(ctx, Command{Browser: name, Method: "closing", Params: struct{}{}}, closingTimeout)
	}
	return supervisor.Close(ctx)
}

// Instances lists the records of the browsers that the agent may see, and what is wrong with those that cannot be used.
func (p *Pass) Instances() ([]chrome.Instance, []error) {
	instances, problems := p.gate.registry.Instances()
	rules, agent := p.gate.rules.Current(), p.call.Caller.Principal
	if rules.Restricts(agent) {
		problems = nil // they may be about any browser
	}
	return slices.DeleteFunc(instances, func(instance chrome.Instance) bool { return !rules.Admits(agent, instance.ID()) }), problems
}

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

// WriteShortcuts writes or refreshes the shortcut of every browser that the agent may see.
func (p *Pass) WriteShortcuts() (paths []string, err error) {
	instances, _ := p.Instances()
	return p.gate.registry.WriteShortcutsOf(instances)
}

// LocalProfiles lists the profiles of the person's own browser. A restricted agent may neither copy nor see them.
func (p *Pass) LocalProfiles() (profiles []chrome.Profile, isWithheld bool) {
	if p.gate.rules.Current().Restricts(p.call.Caller.Principal) {
		return nil, true
	}
	return p.gate.registry.LocalProfiles(), false
}
