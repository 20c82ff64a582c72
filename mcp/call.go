package mcp

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"sync"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"cubby/internal/gate"
	"cubby/internal/policy"
	"cubby/internal/presence"
	"cubby/internal/runs"
	"cubby/internal/trace"
)

// call is one use of a tool.
type call struct {
	gate   *gate.Gate
	runs   *runs.Engine
	tool   *tool
	args   arguments
	caller presence.Caller
	// client has no limits for a step of a run, whose reply goes to no client.
	client clientLimits
	trace  trace.Call
	// pass is set once the policy has allowed the call.
	pass     *gate.Pass
	progress func(done, total int64)
	// attachments came with the extension's result.
	attachments [][]byte
	// images become the reply's image blocks.
	images []*sdk.ImageContent
	// steps are those of a batch.
	steps []*call
	// keepAs and isOptional are a step's `as` and `optional`.
	keepAs     string
	isOptional bool
	// runTab is the tab of the run whose step this is.
	runTab *gate.RunTab
}

// check fills in c.args from what the client gave. It runs before the policy, so it looks at no file and no browser.
func (c *call) check(given map[string]any) (err error) {
	if c.args, err = checkFields(c.tool.params, given); err != nil {
		return err
	}
	for _, p := range c.tool.params {
		if address, given := c.args[p.name].(string); given && p.isURL && !isFileURL(address) {
			if err := c.gate.Allowed.URL(address); err != nil {
				return err
			}
		}
	}
	if c.tool.prepare != nil {
		return c.tool.prepare(c)
	}
	return nil
}

// execute returns the reply. With an error, it may be what was done before it.
func (c *call) execute(ctx context.Context) (any, error) {
	if c.tool.run != nil {
		return c.tool.run(ctx, c)
	}
	params := maps.Clone(c.args)
	delete(params, c.tool.touches[0])
	if c.wait() > progressInterval && !c.countsRows() {
		defer c.reportWaiting()()
	}
	answered, err := c.pass.Send(ctx, gate.Command{
		Browser: c.args.text(c.tool.touches[0]), Method: c.tool.method, Params: params, Wait: c.wait(),
		Progress: func(done int64) { c.progress(done, 0) }, Tab: c.runTab, Optional: c.isOptional, Room: c.client.forWorker(),
	})
	if len(answered.Result) == 0 {
		return nil, err
	}
	c.attachments = answered.Attachments
	reply, finishErr := c.finish(answered.Result)
	if err == nil {
		err = finishErr
	}
	return reply, err
}

// countsRows reports whether the extension sends progress of its own.
func (c *call) countsRows() bool {
	return c.tool.method == "extract" || slices.ContainsFunc(c.steps, (*call).countsRows)
}

// progressInterval is well under the time after which a client that hears of no progress gives up.
const progressInterval = 10 * time.Second

// reportWaiting sends the seconds that have passed as progress, until stop returns.
func (c *call) reportWaiting() (stop func()) {
	ended, start := make(chan struct{}), time.Now()
	var reporting sync.WaitGroup
	reporting.Go(func() {
		for {
			select {
			case <-ended:
				return
			case <-time.After(progressInterval):
				c.progress(int64(time.Since(start).Seconds()), 0)
			}
		}
	})
	return func() {
		close(ended)
		reporting.Wait()
	}
}

func (c *call) finish(result json.RawMessage) (any, error) {
	if c.tool.method == "fill" {
		result = c.withoutEcho(result)
	}
	if c.tool.finish == nil || c.wasSkipped(result) {
		return result, nil
	}
	return c.tool.finish(c, result)
}

// declaration is what the policy decides on.
func (c *call) declaration() gate.Call {
	declared := gate.Call{Caller: c.caller, Tool: c.tool.name, Effect: c.effect(), Trace: c.trace, Creates: c.tool.creates, Action: c.args.text("action")}
	declared.Arguments = c.args
	declared.Actions, declared.PossibleActions = c.actions()
	for _, argument := range c.tool.touches {
		declared.Browsers = append(declared.Browsers, c.args.text(argument))
	}
	for _, p := range c.tool.params {
		if address, given := c.args[p.name].(string); given && p.isURL {
			declared.URLs = append(declared.URLs, address)
		}
	}
	for _, step := range c.steps {
		own := step.declaration()
		declared.Steps, declared.URLs = append(declared.Steps, own), append(declared.URLs, own.URLs...)
	}
	return declared
}

func (c *call) effect() policy.Effect {
	if c.tool.effectOf != nil {
		return c.tool.effectOf(c)
	}
	return c.tool.effect
}

// effectOfSteps lets a batch that only reads run in a read-only browser.
func effectOfSteps(c *call) (most policy.Effect) {
	for _, step := range c.steps {
		most = max(most, step.effect())
	}
	return most
}

// wait is how long the call has asked to wait.
func (c *call) wait() time.Duration {
	wait := time.Duration(c.args.integer("waitMs")+c.args.integer("timeoutMs")+c.args.integer(holdMs.name)) * time.Millisecond
	if c.tool.method == "extract" {
		wait += extractWait
	}
	for _, step := range c.steps {
		wait += step.wait() + stepAllowance
	}
	return wait
}
