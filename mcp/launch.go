package mcp

import (
	"context"
	"encoding/json"
	"time"

	"cubby/internal/fault"
	"cubby/internal/gate"
	"cubby/internal/policy"
)

// launchLoadWait is how long a launch with observe gives its page to load.
const launchLoadWait = 5 * time.Second

// effectOfLaunch counts opening a page as acting: loading an address can change something.
func effectOfLaunch(c *call) policy.Effect {
	if c.args.has(address.name) {
		return acts
	}
	return arranges
}

func launch(ctx context.Context, c *call) (any, error) {
	opened, err := c.pass.Launch(ctx, c.args.text(instanceName.name), c.args.text(address.name))
	if err != nil {
		return nil, err
	}
	reply := struct {
		openedReply
		Page json.RawMessage `json:"page,omitempty"`
	}{openedReply: describeOpened(opened)}
	// In the other cases, the reply says already why there is no page to read.
	if c.args[observe.name] == true && opened.Connected && !opened.Unconfirmed {
		// The browser has opened, so a failure to read it must not invite a second launch.
		if reply.Page, err = c.readLaunchedPage(ctx); err != nil {
			reply.Page, reply.Notes = nil, append(reply.Notes, "The browser is open, but its page was not read. "+fault.From(err).Error())
		}
	}
	return reply, nil
}

// readLaunchedPage gives the outline of the caller's tab, as control_page would.
func (c *call) readLaunchedPage(ctx context.Context) (json.RawMessage, error) {
	browser := c.args.text(instanceName.name)
	// With observe, the wait goes on until the page is at rest. Whatever stops it, the read reports too.
	load := arguments{"until": "load", "timeoutMs": launchLoadWait.Milliseconds(), observe.name: true}
	waited, _ := c.pass.Send(ctx, gate.Command{Browser: browser, Method: "wait", Params: load, Wait: launchLoadWait})
	read, err := c.pass.Send(ctx, gate.Command{Browser: browser, Method: "page", Params: arguments{"format": "outline"}, Room: c.client.forWorker()})
	if err != nil {
		return nil, err
	}
	// What an earlier action has set off since is told once, in the first reply on its tab.
	var late struct {
		OpenedTabs json.RawMessage `json:"openedTabs,omitempty"`
		Download   json.RawMessage `json:"download,omitempty"`
	}
	_ = json.Unmarshal(waited.Result, &late)
	return joinObjects(encode(late), read.Result), nil
}
