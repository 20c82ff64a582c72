package mcp

import (
	"encoding/json"
	"maps"
	"slices"
	"time"

	"cubby/chrome"
	"cubby/internal/tasks"
)

// stepAllowance is what each step adds to a batch's deadline.
const stepAllowance = 3 * time.Second

// checkSteps puts each step through the checks of a single call.
func checkSteps(c *call) error {
	given, _ := c.args["steps"].([]any)
	forwarded := make([]map[string]any, len(given))
	for i, item := range given {
		fields, _ := item.(arguments)
		step, err := c.checkStep(fields)
		if err != nil {
			return tasks.WrongStep(i, err)
		}
		if step.keepAs != "" && slices.ContainsFunc(c.steps, func(earlier *call) bool { return earlier.keepAs == step.keepAs }) {
			return tasks.WrongStep(i, invalid("An earlier step is kept as %q already. Give each its own name.", step.keepAs))
		}
		c.steps = append(c.steps, step)
		forwarded[i] = map[string]any{"tool": step.tool.name, "method": step.tool.method, "params": step.args, "optional": step.isOptional}
	}
	c.args["steps"] = forwarded
	return nil
}

func (c *call) checkStep(fields arguments) (*call, error) {
	name := fields.text("tool")
	step := &call{gate: c.gate, tool: findTool(name)}
	if step.tool == nil {
		step.tool = findTool("control_" + name)
	}
	if step.tool != nil && step.tool.name == askTool().name {
		return nil, invalid("control_ask cannot be a step, since the tab has to be free while the user works in it. Make it a call of its own.")
	}
	if step.tool == nil || !step.tool.takes(tabID.name) || step.tool.takes("steps") {
		return nil, invalid("%.100q cannot be a step. Use a control tool that takes tabId, such as control_click.", name)
	}
	given := map[string]any{instanceName.name: c.args[instanceName.name]}
	own, _ := fields["arguments"].(map[string]any)
	maps.Copy(given, own)
	if err := step.check(given); err != nil {
		return nil, err
	}
	switch {
	case chrome.IDOf(step.args.text(instanceName.name)) != chrome.IDOf(c.args.text(instanceName.name)),
		step.args.has(tabID.name) && step.args[tabID.name] != c.args[tabID.name]:
		return nil, invalid("A batch works on one tab. Give isolationName and tabId to the batch, not to its steps.")
	case step.args.text("action") == "open":
		return nil, invalid("A batch works on one tab. Open the new one with a call of its own.")
	}
	return step, step.takeOptions(fields)
}

// finishSteps turns each step's result into the reply that a single call would give.
func finishSteps(c *call, result json.RawMessage) (any, error) {
	// The other fields, such as a failed step's dialog or download, pass on as they are.
	var fields map[string]json.RawMessage
	var results []json.RawMessage
	if err := json.Unmarshal(result, &fields); err != nil {
		return nil, err
	}
	if err := json.Unmarshal(fields["results"], &results); err != nil {
		return nil, err
	}
	size, values := 0, map[string]json.RawMessage{}
	for i, step := range c.steps[:min(len(results), len(c.steps))] {
		step.pass, step.attachments, step.client = c.pass, c.attachments, c.client
		reply, err := step.finish(results[i])
		// The steps have run, so a picture that cannot be saved fails no more than its own result.
		results[i] = answerOf(reply, nil, err).body
		if step.args.has("query") {
			results[i] = withoutTab(results[i], fields["tab"])
		}
		size += len(results[i])
		if value, rest := step.kept(results[i]); value != nil {
			values[step.keepAs], results[i] = value, rest
		}
		c.images = append(c.images, step.images...)
	}
	if size > clientLimit/2 && !c.client.isKnown() {
		fields["note"] = encode("If your client cut this reply, do not repeat the batch: its steps have run. Read again with control_page.")
	}
	delete(fields, "results")
	if len(values) > 0 {
		fields["values"] = encode(values)
	}
	// The results come last, where a client's cut does the least harm.
	return joinObjects(encode(fields), encode(map[string]any{"results": results})), nil
}
