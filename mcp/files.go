package mcp

import (
	"strings"

	"cubby/internal/tasks"
)

func isFileURL(address string) bool {
	scheme, _, _ := strings.Cut(address, ":")
	return strings.EqualFold(scheme, "file")
}

// checkFiles checks the files that a call names. Its errors tell what is on the disk, so it runs only once the policy has allowed the call.
func (c *call) checkFiles() error {
	for _, p := range c.tool.params {
		if address := c.args.text(p.name); p.isURL && isFileURL(address) {
			if err := c.gate.Allowed.URL(address); err != nil {
				return err
			}
		}
	}
	for i, step := range c.steps {
		if err := step.checkFiles(); err != nil {
			return tasks.WrongStep(i, err)
		}
	}
	if c.tool.resolve != nil {
		return c.tool.resolve(c)
	}
	return nil
}
