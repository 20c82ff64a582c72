package mcp

import (
	"context"
	"strings"

	"cubby/internal/asks"
	"cubby/internal/gate"
)

func askTool() tool {
	return tool{
		name: "control_ask", title: "Ask the user", effect: reads, touches: namedBrowser, run: ask, prepare: checkAsk,
		about:  "Asks the user to do what you cannot, like signing in. While it replies waiting, repeat the call.",
		detail: "The answer is done, declined or waiting.",
		params: onTab(
			param{name: "message", kind: "string", required: true, least: 1, most: asks.MaxText, about: "What to do, in the user's language."},
			selector.saying("The element to highlight."),
			param{name: "until", kind: "string", choices: conditions, about: "As in control_wait: this ends it as done too."},
			param{name: "value", kind: "string", least: 1, about: "For until."},
			// The strictest clients give up after a minute.
			param{name: "timeoutMs", kind: "integer", most: 600_000, fallback: int64(45_000), about: "When to reply waiting."}),
		reply: replyShape{fields: "answer: string, by?: string, comment?: string", about: "See [asking the owner](asking.md)."},
	}
}

func checkAsk(c *call) error {
	switch {
	case strings.TrimSpace(c.args.text("message")) == "":
		return invalid("The message is blank. Say what the user should do.")
	case c.args.has("until"):
		return checkWait(c)
	case c.args.has("value"):
		return invalid("value belongs to until. Give both, or neither.")
	}
	return nil
}

func ask(ctx context.Context, c *call) (any, error) {
	question := gate.Question{
		Message: c.args.text("message"), TabID: c.args.integer(tabID.name), Selector: c.args.text(selector.name),
		Until: c.args.text("until"), Value: c.args.text("value"),
	}
	defer c.reportWaiting()()
	answer, err := c.pass.Ask(ctx, c.args.text(instanceName.name), question, c.wait())
	if err != nil {
		return nil, err
	}
	return answer, nil
}
