package mcp

// checkLogs tells a call for a log from one for a response's body.
func checkLogs(c *call) error {
	switch kind := c.args.text("kind"); {
	case c.args.has("request") && kind != "" && kind != "network":
		return invalid(`request names an entry of the kind "network". Leave out kind or request.`)
	case c.args.has("request"):
	case kind == "":
		return invalid(`The argument "kind" is missing. Give one of console, network, downloads.`)
	case c.args.integer("textOffset") > 0:
		return invalid("textOffset pages the body of a response. Give its request too.")
	}
	return nil
}
