package cli

import (
	"context"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"cubby/internal/fault"
	"cubby/internal/install"
	"cubby/internal/platform/userpath"
	"cubby/internal/remote"
)

// installerCommands are the steps that scripts/installer/cubby.nsi leaves to Cubby.
func (c *cli) installerCommands() []*cobra.Command {
	step := func(name string, run func(ctx context.Context, program string) []error) *cobra.Command {
		var silent bool
		command := &cobra.Command{
			Use: name, Hidden: true, Args: cobra.NoArgs,
			RunE: func(cmd *cobra.Command, _ []string) error {
				c.hasConsole = c.hasConsole || silent
				program, err := os.Executable()
				if err != nil {
					return err
				}
				return c.report(run(cmd.Context(), program)...)
			},
		}
		command.Flags().BoolVar(&silent, "silent", false, "")
		return command
	}
	return []*cobra.Command{step("after-install", c.afterInstall), step("before-uninstall", c.beforeUninstall)}
}

// afterInstall puts the program in charge. A Cubby that was in use goes on as the new one.
func (c *cli) afterInstall(ctx context.Context, program string) (failures []error) {
	err := c.dir.MarkInstalled(program)
	if err == nil {
		c.installation, err = install.Of(c.dir)
	}
	if err != nil {
		return []error{err}
	}
	others := c.installation.OtherCopies()
	for _, other := range others {
		failures = append(failures, c.installation.Supersede(other))
	}
	if c.dir.Running() || len(others) > 0 {
		failures = append(failures, c.restart(ctx)) // the new Cubby mends the shortcuts and entries as it starts
	}
	return append(failures, userpath.Add(filepath.Dir(program)))
}

// restart tries several times, since a relay can start a copy that was not superseded in between.
func (c *cli) restart(ctx context.Context) error {
	for range 5 {
		if err := remote.Quit(ctx, c.dir); err != nil {
			return err
		}
		if cubby, err := remote.Ensure(ctx, c.dir); err != nil || c.installation.RunsProgram(cubby.PID) {
			return err
		}
	}
	return fault.New(fault.Busy, "An agent keeps starting an earlier Cubby. Quit your agents, and run the installer again.")
}

func (c *cli) beforeUninstall(ctx context.Context, program string) []error {
	failures := append(c.withdraw(ctx), userpath.Remove(filepath.Dir(program)))
	return append(failures, c.installation.ClearData()...)
}
