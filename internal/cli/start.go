package cli

import (
	"context"

	"cubby/internal/apiclient"
	"cubby/internal/platform/proc"
	"cubby/internal/platform/shell"
)

// start runs the tray, unless this is a stray copy, which starts the installed program instead.
func (c *cli) start(ctx context.Context, background bool) error {
	if err := c.dir.MarkInUse(); err != nil {
		return err
	}
	if !c.installation.IsStray() {
		return c.runTray(ctx, background)
	}
	if background {
		// Whoever started this process waits for Cubby only while this process lives.
		_, err := apiclient.Ensure(ctx, c.dir)
		return err
	}
	shell.YieldForeground()
	_, err := proc.Detached(c.dir.Installed(), c.dir.Command()...)
	return err
}
