package cli

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"cubby/internal/apiclient"
	"cubby/internal/install"
	"cubby/internal/platform/userpath"
)

// beforeInstall answers the installer's question whether version 0.1.0 runs. It is no cobra command,
// because it has to come before the settings are opened, which can write to that version's data folder.
func beforeInstall(args []string) (exitCode int, isAsked bool) {
	const exitFirstReleaseRuns = 3
	isAsked = slices.Equal(args, []string{"before-install"})
	if isAsked && install.FirstReleaseRuns() {
		exitCode = exitFirstReleaseRuns
	}
	return exitCode, isAsked
}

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
	if c.dir.Running() || c.installation.HasOtherCopy() {
		failures = append(failures, c.restart(ctx)) // the new Cubby mends the shortcuts and entries as it starts
	}
	return append(failures, userpath.Add(filepath.Dir(program)))
}

func (c *cli) restart(ctx context.Context) error {
	if err := apiclient.Quit(ctx, c.dir); err != nil {
		return err
	}
	_, err := apiclient.Ensure(ctx, c.dir)
	return err
}

func (c *cli) beforeUninstall(ctx context.Context, program string) []error {
	failures := append(c.withdraw(ctx), userpath.Remove(filepath.Dir(program)))
	return append(failures, c.installation.ClearData()...)
}
