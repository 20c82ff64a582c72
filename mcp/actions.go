package mcp

import (
	"slices"

	"cubby/internal/policy"
)

// actions gives the kinds of action that a call is sure to include, and those that only its page can tell.
// demandOf in the extension makes the same choice for each step, and has the last word.
func (c *call) actions() (sure, possible []policy.Action) {
	for _, step := range c.steps {
		own, more := step.actions()
		sure, possible = slices.Concat(sure, own), slices.Concat(possible, more)
	}
	if c.tool.method == "logs" && c.args.has("request") {
		return []policy.Action{policy.ReadResponse}, nil
	}
	if len(c.steps) > 0 || c.effect() != acts {
		return sure, possible
	}
	submit := []policy.Action{policy.Submit}
	switch name, action := c.tool.name, c.args.text("action"); {
	case name == "control_click", name == "control_extract", name == "control_mouse" && action == "click":
		return []policy.Action{policy.Navigate}, submit
	case name == "control_fill", name == "control_press":
		return []policy.Action{policy.Type}, submit
	case name == runToolName:
		return []policy.Action{policy.Read}, nil // each of its steps is decided by itself
	case action == "hover", action == "scroll", name == "control_tab", name == "local_close", c.tool.takes("url"):
		return []policy.Action{policy.Navigate}, nil
	}
	return submit, nil
}
