package mcp

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"runtime/debug"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"cubby/internal/auth"
	"cubby/internal/gate"
	"cubby/internal/presence"
	"cubby/internal/runs"
)

// runner answers calls through the gate, whichever transport brought them.
type runner struct {
	gate *gate.Gate
	runs *runs.Engine
}

func (r runner) handle(ctx context.Context, t *tool, request *sdk.CallToolRequest) *sdk.CallToolResult {
	ctx, cancel := withClientLife(ctx)
	defer cancel()
	c := r.newCall(t, toldApart(ctx, callerOf(auth.PrincipalOf(ctx), request)), progressOf(ctx, request))
	return c.run(ctx, request.Params.Arguments).result(c.client)
}

func (r runner) newCall(t *tool, caller presence.Caller, progress func(done, total int64)) *call {
	c := &call{gate: r.gate, runs: r.runs, tool: t, caller: caller, progress: throttled(progress), trace: r.gate.Trace.Begin(t.name)}
	c.client = limitsOf(caller.Name, caller.Principal.ID)
	c.trace.Mark("received")
	return c
}

func (c *call) run(ctx context.Context, rawArguments []byte) answer {
	var part string
	var isForPart bool
	err := c.containPanic(func() error {
		given, err := decodeArguments(rawArguments)
		if part, isForPart = c.askedPart(given); err != nil || isForPart {
			return err
		}
		return c.check(given)
	})
	if err != nil {
		c.gate.Reject(c.declaration(), err)
		return c.fit(answerOf(nil, nil, err))
	}
	if isForPart {
		reply, err := c.readPart(ctx, part)
		return answerOf(reply, nil, err)
	}
	reply, err := c.perform(ctx, func(context.Context) error { return nil })
	return c.fit(answerOf(reply, c.images, err))
}

// perform takes a checked call through the gate. Once it is allowed, mayBegin has the last word.
func (c *call) perform(ctx context.Context, mayBegin func(context.Context) error) (reply json.RawMessage, err error) {
	if ctx, c.pass, err = c.gate.Admit(ctx, c.declaration()); err != nil {
		return nil, err
	}
	err = c.pass.End(c.containPanic(func() error {
		if err := c.checkFiles(); err != nil {
			return err
		}
		if err := mayBegin(ctx); err != nil {
			return err
		}
		result, err := c.execute(ctx)
		reply = encode(result)
		return err
	}))
	return reply, err
}

// containPanic makes a panic fail its own call alone.
func (c *call) containPanic(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			slog.Error("panic", "tool", c.tool.name, "cause", cause, "stack", string(debug.Stack()))
			err = fmt.Errorf("%v", cause)
		}
	}()
	return work()
}
