package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"cubby/internal/apiclient"
	"cubby/internal/auth"
	"cubby/internal/clientconfig"
	"cubby/internal/fault"
	"cubby/internal/lang"
	"cubby/internal/owner"
	"cubby/internal/wsl"
	"cubby/mcp"
)

func (c *cli) setupCommands() []*cobra.Command {
	inWSL := lang.T("An agent in WSL is CLIENT@DISTRIBUTION, such as claude-code@Ubuntu. To find them, run: cubby connect wsl")
	onClient := func(verb, short string, on bool) *cobra.Command {
		return &cobra.Command{
			Use: verb + " CLIENT", Short: short, Long: short + "\n\nCLIENT: " + strings.Join(clientconfig.IDs(), ", ") + "\n\n" + inWSL, Args: cobra.ExactArgs(1),
			RunE: func(cmd *cobra.Command, args []string) error {
				if on && args[0] == "wsl" {
					return c.searchWSL(cmd.Context())
				}
				next, err := c.installation.SetAgent(args[0], on)
				// A running Cubby ends the agent's access only once it has heard of this.
				if unheard := c.refresh(cmd.Context()); err == nil && !on {
					err = unheard
				}
				if err == nil && on {
					err = c.dir.MarkInUse()
				}
				if err == nil {
					fmt.Println(next.Local())
				}
				return err
			},
		}
	}
	return append([]*cobra.Command{
		onClient("connect", lang.T("Add Cubby to an agent's settings"), true),
		onClient("disconnect", lang.T("End an agent's access, and take Cubby out of its settings"), false),
		c.stdioCommand(),
		{
			Use: "autostart on|off|status", Short: lang.T("Start Cubby at login, or not"), RunE: c.autostart,
			ValidArgs: []string{"on", "off", "status"}, Args: cobra.MatchAll(cobra.ExactArgs(1), cobra.OnlyValidArgs),
		},
		{Use: "uninstall", Short: lang.T("Take away the login entry, the shortcuts and the agents' entries; keep the profiles"), Args: cobra.NoArgs, RunE: c.uninstall},
	}, c.installerCommands()...)
}

func (c *cli) searchWSL(ctx context.Context) error {
	found, err := c.installation.SearchWSL(ctx)
	_ = c.refresh(ctx) // else the menu follows within a minute
	if err == nil {
		fmt.Println(found.Local())
	}
	for _, agent := range c.installation.AgentsInWSL() {
		fmt.Println("  cubby connect", clientconfig.InCommand(agent.ID))
	}
	return err
}

func (c *cli) stdioCommand() *cobra.Command {
	var client, key string
	var paths wsl.Paths
	command := &cobra.Command{
		Use: "stdio", Short: lang.T("Serve MCP on standard input and output, for an agent to start"), Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if _, err := clientconfig.Find(client); err != nil && client != auth.OtherAgent {
				return err
			}
			if paths == (wsl.Paths{}) {
				return mcp.Relay(cmd.Context(), c.dir, client, key)
			}
			// The agent's working folder is a network path here, which is slow, and which some programs refuse.
			_ = os.Chdir(os.Getenv("SystemRoot"))
			return mcp.Relay(cmd.Context(), c.dir, client, key, mcp.TranslatingPaths(paths))
		},
	}
	command.Flags().StringVar(&client, "client", auth.OtherAgent, lang.T("the agent's ID, as cubby connect takes it"))
	command.Flags().StringVar(&key, "key", "", lang.T("the agent's key, which cubby connect writes into its settings"))
	command.Flags().StringVar(&paths.Drives, "wsl-drives", "", lang.T("for an agent in WSL, the folder of Windows' drives there, such as /mnt/"))
	command.Flags().StringVar(&paths.Share, "wsl-share", "", lang.T("for an agent in WSL, its distribution's root as Windows sees it"))
	command.MarkFlagsRequiredTogether("wsl-drives", "wsl-share")
	return command
}

// refresh tells a running Cubby of a change that was made without it.
func (c *cli) refresh(ctx context.Context) error {
	if !c.dir.Running() {
		return nil
	}
	cubby, err := apiclient.Find(ctx, c.dir)
	if err == nil {
		_, err = apiclient.Do(ctx, cubby, owner.Refresh, owner.None{})
	}
	return err
}

func (c *cli) autostart(cmd *cobra.Command, args []string) error {
	entry := c.installation.Autostart
	if args[0] != "status" {
		defer func() { _ = c.refresh(cmd.Context()) }() // else the menu follows within a minute
		if err := entry.Set(args[0] == "on"); err != nil {
			return err
		}
	}
	if args[0] == "on" {
		if err := c.dir.MarkInUse(); err != nil {
			return err
		}
	}
	fmt.Println(map[bool]string{true: "on", false: "off"}[entry.IsOn()])
	return nil
}

func (c *cli) uninstall(cmd *cobra.Command, _ []string) error {
	if c.installation.IsStray() {
		return fault.New(fault.InvalidArgument, "Cubby is installed in %s, and this is another copy, which you can simply delete. To remove Cubby, use Installed apps in Windows' settings.", filepath.Dir(c.dir.Installed()))
	}
	failures := c.withdraw(cmd.Context())
	fmt.Println(lang.T("Your profiles, with their logins, are kept in %s. Delete that folder and Cubby's own to remove everything.", c.dir))
	return c.report(failures...)
}

// withdraw ends Cubby for good and takes away its entries. The mark comes first, or a relay would start Cubby again.
func (c *cli) withdraw(ctx context.Context) []error {
	return append([]error{c.dir.MarkUninstalled(), apiclient.Quit(ctx, c.dir)}, c.installation.Uninstall()...)
}

// report tells the person of all failures at once.
func (c *cli) report(failures ...error) error {
	failures = slices.DeleteFunc(failures, func(err error) bool { return err == nil })
	if len(failures) == 0 {
		return nil
	}
	c.complain(strings.Join(lang.Lines(failures), "\n"))
	return errReported
}
