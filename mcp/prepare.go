package mcp

import (
	"slices"
)

// The rules that tie one argument to another.

func (a arguments) has(name string) bool { return a[name] != nil }

func checkTabAction(c *call) error {
	if action := c.args.text("action"); action != "open" && c.args.has("url") {
		return invalid(`The action %q takes no url. Use "open", or control_navigate.`, action)
	}
	if isResize := c.args.text("action") == "resize"; c.args.has("width") != isResize || c.args.has("height") != isResize {
		return invalid(`The action "resize" needs both width and height, and no other action takes them.`)
	}
	return nil
}

func checkWait(c *call) error {
	if until := c.args.text("until"); until != "load" && until != "stable" && !c.args.has("value") {
		return invalid("Waiting until %q needs a value: the selector, the text, or a part of the URL.", until)
	}
	return nil
}

func checkMouse(c *call) error {
	action := c.args.text("action")
	checkPlace := func(selector, x, y string, isNeeded bool) error {
		hasPoint := c.args.has(x) || c.args.has(y)
		if c.args.has(x) != c.args.has(y) || hasPoint && c.args.has(selector) || isNeeded && !hasPoint && !c.args.has(selector) {
			return invalid("For %s, give either %s, or both %s and %s.", action, selector, x, y)
		}
		return nil
	}
	for owner, names := range map[string][]string{"drag": {"toSelector", "toX", "toY"}, "scroll": {"deltaX", "deltaY"}} {
		if at := slices.IndexFunc(names, c.args.has); at >= 0 && action != owner {
			return invalid("%s belongs to the action %s. Leave it out.", names[at], owner)
		}
	}
	if c.args.integer("holdMs") > 0 && (action == "hover" || action == "scroll" || action == "doubleClick") {
		return invalid("holdMs belongs to the actions click, rightClick and drag. Leave it out.")
	}
	if err := checkPlace("selector", "x", "y", action != "scroll"); err != nil {
		return err
	}
	return checkPlace("toSelector", "toX", "toY", action == "drag")
}
