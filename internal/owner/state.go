package owner

import (
	"context"
	"slices"
	"time"

	"cubby/chrome"
	"cubby/internal/activity"
	"cubby/internal/auth"
	"cubby/internal/browsers"
	"cubby/internal/events"
	"cubby/internal/fault"
	"cubby/internal/home"
	"cubby/internal/install"
	"cubby/internal/lang"
	"cubby/internal/policy"
)

// Status is a browser's state as the person sees it.
type Status string

// The statuses.
const (
	Closed    = Status(browsers.Closed)
	Running   = Status(browsers.Running)
	Connected = Status(browsers.Connected)
	// Working stands for every state in which an operation is under way.
	Working Status = "working"
)

// Browser is one browser as the person sees it.
type Browser struct {
	ID       string `json:"id"`
	Name     string `json:"isolationName"`
	Status   Status `json:"status"`
	Color    string `json:"color"`
	Paused   bool   `json:"paused"`
	ReadOnly bool   `json:"readOnly"`
	// Mode holds wherever SiteModes names no other.
	Mode      policy.Mode            `json:"mode"`
	SiteModes map[string]policy.Mode `json:"siteModes,omitempty"`
	// Sites are those that agents may use. Without any, they may use all.
	Sites         policy.Sites   `json:"sites,omitempty"`
	DefaultURL    string         `json:"defaultUrl"`
	ProfileDir    string         `json:"profileDir"`
	Note          string         `json:"note,omitempty"`
	LastHeartbeat time.Time      `json:"lastHeartbeatAt,omitzero"`
	LastAction    activity.Entry `json:"lastAction,omitzero"`
	Groups        []string       `json:"groups,omitempty"`
	// Accounts are the browser's account checks, each with what it last found.
	Accounts []Account `json:"accounts,omitempty"`
	// LoginCopy is the latest one that the person can undo.
	LoginCopy LoginCopy `json:"loginCopy,omitzero"`
}

// Describe says in a few words how the browser stands.
func (b Browser) Describe() string {
	words := map[Status]string{
		Closed: lang.T("closed"), Working: lang.T("one moment…"), Running: lang.T("running without its extension"), Connected: lang.T("connected"),
	}[b.Status]
	if b.Paused {
		return lang.T("paused, %s", words)
	}
	return withMode(b, words)
}

func browserOf(instance chrome.Instance, rules policy.Rules, status Status) Browser {
	id := instance.ID()
	modes := rules.Modes[id]
	return Browser{
		Groups: instance.Groups, Accounts: accountsOf(instance),
		ID: id, Name: instance.Name, Status: status, DefaultURL: instance.DefaultURL, ProfileDir: instance.ProfileDir(),
		Color: instance.Color, Note: instance.Note, Paused: rules.IsPaused(id), Sites: rules.Sites[id],
		Mode: modes.Default(), SiteModes: modes.Sites, ReadOnly: modes.Default() == policy.ReadOnly,
	}
}

func (o *Owner) describe(supervisor *browsers.Supervisor, instance chrome.Instance) Browser {
	status := Status(supervisor.State(instance))
	if status != Closed && status != Running && status != Connected {
		status = Working
	}
	browser := browserOf(instance, o.c.Rules.Current(), status)
	link, _ := supervisor.LinkInfo()
	browser.LastHeartbeat, browser.LastAction = link.LastHeartbeat, o.lastCall(supervisor.ID())
	if status == Connected {
		browser.LoginCopy = o.undoableCopy(supervisor.ID())
	}
	return browser
}

// State is a snapshot of all that the menu shows.
type State struct {
	Listener
	Browsers []Browser
	Agents   []install.AgentState
	// Access has an entry for each of Agents, and last one for all other agents.
	Access []Access
	Asks   []Ask
	// Callers are the names of the agents that are connected.
	Callers              []string
	Autostart, PausedAll bool
	// Troubles is what is wrong with Cubby as a whole, each with its remedy.
	Troubles []error
}

// State reads the state from memory and the disk.
func (o *Owner) State() State {
	o.c.Installation.WatchWSL(o.Life(), func() { o.c.Bus.Publish(events.InstallationChanged{}) })
	callers := o.c.Agents.Callers()
	state := State{
		Listener: o.c.Listener(), Agents: o.c.Installation.AgentStates(callers), Asks: o.Asks(),
		Autostart: o.c.Installation.Autostart.IsOn(), PausedAll: o.c.Rules.Current().PausedAll,
	}
	for _, caller := range callers {
		state.Callers = append(state.Callers, caller.Name)
	}
	state.Callers = slices.Compact(state.Callers)
	instances, damaged := o.c.Registry.Instances()
	for _, instance := range instances {
		state.Browsers = append(state.Browsers, o.describe(o.c.Registry.Supervisor(instance.ID()), instance))
	}
	state.Access = standing{o.c.Rules.Current(), o.c.Credentials.Roster, instances, callers, o.c.Installation.AgentsInWSL()}.accessOfAll()
	current, mistake := o.c.Settings.Load()
	troubles := append([]error{state.Displacement(), blockedPort(current), mistake, o.c.Rules.Damage(), o.c.Credentials.Roster.Damage()}, append(damaged, damagedChecks(instances)...)...)
	state.Troubles = slices.DeleteFunc(troubles, func(err error) bool { return err == nil })
	return state
}

// Displacement warns that another program has the port that agents were given, or is nil.
func (l Listener) Displacement() error {
	if !l.IsDisplaced() {
		return nil
	}
	return fault.New(fault.Busy, "Port %d is taken, so Cubby uses %d. An agent that was given the old address needs the new one, and may have sent your token to the other program. To be safe, make a new token under Agents in Cubby's window or under More in its menu, or run: cubby new-token", l.WantedPort, l.Port)
}

// Apply updates a snapshot for the frequent events, and reports whether it could. After any other, read the state again.
func (s *State) Apply(event events.Event) bool {
	each := func(ids []string, change func(*Browser)) {
		for i := range s.Browsers {
			if slices.Contains(ids, s.Browsers[i].ID) {
				change(&s.Browsers[i])
			}
		}
	}
	switch e := event.(type) {
	case events.Heartbeat:
		each([]string{e.ID}, func(b *Browser) { b.LastHeartbeat = e.At })
	case events.CallEnded:
		each(e.Browsers, func(b *Browser) { b.LastAction = e.Entry })
	case events.CallBegan, events.Notice, events.Pushed, events.TokenChanged:
	default:
		return false
	}
	return true
}

// Summary is the state as other processes get it.
type Summary struct {
	Running    bool      `json:"running"`
	WantedPort int       `json:"wantedPort,omitempty"`
	Browsers   []Browser `json:"instances"`
	Clients    []string  `json:"clients"`
	Access     []Access  `json:"access"`
	Problems   []string  `json:"problems"`
}

// Summarize returns the state for the command line.
func (o *Owner) Summarize(context.Context, None) (Summary, error) {
	state := o.State()
	return Summary{
		Running: true, WantedPort: state.WantedPort, Access: state.Access, Problems: lang.Lines(state.Troubles),
		Browsers: append([]Browser{}, state.Browsers...), Clients: append([]string{}, state.Callers...),
	}, nil
}

// StoredSummary returns what the disk tells while Cubby is off.
func StoredSummary(dir home.Dir) Summary {
	instances, damaged := chrome.NewStore(string(dir)).List()
	store := policy.Load(dir, nil)
	roster := auth.OpenRoster(dir, nil)
	damaged = slices.DeleteFunc(slices.Concat(damaged, damagedChecks(instances), []error{store.Damage(), roster.Damage()}), func(err error) bool { return err == nil })
	access := standing{rules: store.Current(), roster: roster, instances: instances, inWSL: install.AgentsInWSL(dir, roster)}.accessOfAll()
	rules := store.Current()
	summary := Summary{Browsers: []Browser{}, Clients: []string{}, Access: access, Problems: lang.Lines(damaged)}
	for _, instance := range instances {
		status := Closed
		if instance.Running() {
			status = Running
		}
		summary.Browsers = append(summary.Browsers, browserOf(instance, rules, status))
	}
	return summary
}
