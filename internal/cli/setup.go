package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"cubby/internal/auth"
	"cubby/internal/clients"
	"cubby/internal/lang"
	"cubby/internal/owner"
	"cubby/internal/remote"
	"cubby/mcp"
)

func (c *cli) setupCommands() []*cobra.Command {
	onClient := func(verb, short string, on bool) *cobra.Command {
		return &cobra.Command{
			Use: verb + " CLIENT", Short: short, Long: short + "\n\nCLIENT: " + strings.Join(clients.IDs(), ", "), Args: cobra.ExactArgs(1),
			RunE: func(cmd *cobra.Command, args []string) error {
				defer c.refreshMenu(cmd.Context())
				next, err := c.installation.SetAgent(args[0], on)
				if err == nil {
					fmt.Println(next.Local())
				}
				return err
			},
		}
	}
	return []*cobra.Command{
		onClient("connect", lang.T("Add Cubby to an agent's settings"), true),
		onClient("disconnect", lang.T("Take Cubby out of an agent's settings"), false),
		c.stdioCommand(),
		{
			Use: "autostart on|off|status", Short: lang.T("Start Cubby at login, or not"), RunE: c.autostart,
			ValidArgs: []string{"on", "off", "status"}, Args: cobra.MatchAll(cobra.ExactArgs(1), cobra.OnlyValidArgs),
		},
		{Use: "uninstall", Short: lang.T("Take away the login entry, the shortcuts and the agents' entries; keep the profiles"), Args: cobra.NoArgs, RunE: c.uninstall},
	}
}

func (c *cli) stdioCommand() *cobra.Command {
	var client string
	command := &cobra.Command{
		Use: "stdio", Short: lang.T("Serve MCP on standard input and output, for an agent to start"), Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if _, err := clients.Find(client); err != nil && client != auth.OtherAgent {
				return err
			}
			return mcp.RelayAs(cmd.Context(), c.dir, client)
		},
	}
	command.Flags().StringVar(&client, "client", auth.OtherAgent, lang.T("the agent's ID, as cubby connect takes it"))
	return command
}

// refreshMenu tells a running Cubby of a change that was made without it.
func (c *cli) refreshMenu(ctx context.Context) {
	if cubby, err := remote.Find(ctx, c.dir); err == nil {
		_, _ = remote.Do(ctx, cubby, owner.Refresh, owner.None{}) // else the menu follows within a minute
	}
}

func (c *cli) autostart(cmd *cobra.Command, args []string) error {
	entry := c.installation.Autostart
	if args[0] != "status" {
		defer c.refreshMenu(cmd.Context())
		if err := entry.Set(args[0] == "on"); err != nil {
			return err
		}
	}
	fmt.Println(map[bool]string{true: "on", false: "off"}[entry.IsOn()])
	return nil
}

func (c *cli) uninstall(cmd *cobra.Command, _ []string) error {
	if c.dir.Running() {
		if err := c.quit(cmd.Context()); err != nil {
			return err
		}
	}
	failures := c.installation.Uninstall()
	for _, failure := range failures {
		c.complain(lang.Error(failure))
	}
	fmt.Println(lang.T("Your profiles, with their logins, are kept in %s. Delete that folder and Cubby's own to remove everything.", c.dir))
	if len(failures) > 0 {
		return errReported
	}
	return nil
}
