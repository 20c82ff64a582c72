package owner

import (
	"context"
	"encoding/json"

	"cubby/internal/fault"
)

// None is the argument or the result of an operation that has none.
type None struct{}

// Operation is one of the person's operations as another process calls it: its route's name and its types.
type Operation[In, Out any] struct {
	Name string
	run  func(*Owner, context.Context, In) (Out, error)
}

// Route is an Operation of any types.
type Route interface {
	RouteName() string
	// Serve decodes the argument from JSON, and runs the operation.
	Serve(ctx context.Context, o *Owner, argument *json.Decoder) (any, error)
}

// RouteName implements Route.
func (op Operation[In, Out]) RouteName() string { return op.Name }

// Serve implements Route.
func (op Operation[In, Out]) Serve(ctx context.Context, o *Owner, argument *json.Decoder) (any, error) {
	var in In
	if err := argument.Decode(&in); err != nil {
		return nil, fault.New(fault.InvalidArgument, "The command's arguments are not the JSON that it takes (%v). Use the cubby program of this version.", err)
	}
	return op.run(o, ctx, in)
}

var routes []Route

func operation[In, Out any](name string, run func(*Owner, context.Context, In) (Out, error)) Operation[In, Out] {
	op := Operation[In, Out]{name, run}
	routes = append(routes, op)
	return op
}

// Routes lists all operations.
func Routes() []Route { return routes }

// The operations. Each is the method of Owner with the same name.
var (
	Create         = operation("create", (*Owner).Create)
	Launch         = operation("launch", (*Owner).Launch)
	LaunchAt       = operation("launch-at", (*Owner).LaunchAt)
	Close          = operation("close", (*Owner).Close)
	Rename         = operation("rename", (*Owner).Rename)
	SetNote        = operation("note", (*Owner).SetNote)
	SetStartPage   = operation("start-page", (*Owner).SetStartPage)
	SetUpExtension = operation("set-up-extension", (*Owner).SetUpExtension)
	Remove         = operation("remove", (*Owner).Remove)
	Restore        = operation("restore", (*Owner).Restore)
	Repair         = operation("repair", (*Owner).Repair)
	WriteShortcuts = operation("shortcuts", (*Owner).WriteShortcuts)

	Pause       = operation("pause", (*Owner).Pause)
	Resume      = operation("resume", (*Owner).Resume)
	SetPauseAll = operation("pause-all", (*Owner).SetPauseAll)
	SetReadOnly = operation("read-only", (*Owner).SetReadOnly)
	SetSites    = operation("sites", (*Owner).SetSites)
	Allow       = operation("allow", (*Owner).Allow)
	NewToken    = operation("new-token", (*Owner).NewToken)

	SetAgent     = operation("agent", (*Owner).SetAgent)
	SetAutostart = operation("autostart", (*Owner).SetAutostart)
	Refresh      = operation("refresh", (*Owner).Refresh)

	Summarize = operation("state", (*Owner).Summarize)
	Traces    = operation("trace", (*Owner).Traces)
	Vitals    = operation("vitals", (*Owner).Vitals)
	Show      = operation("show", (*Owner).Show)
	Quit      = operation("quit", (*Owner).Quit)
)
