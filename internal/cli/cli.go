// Package cli is the command line.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/spf13/cobra"

	"cubby/internal/documents"
	"cubby/internal/fault"
	"cubby/internal/home"
	"cubby/internal/install"
	"cubby/internal/lang"
	"cubby/internal/platform/console"
	"cubby/internal/platform/shell"
	"cubby/internal/settings"
	"cubby/internal/version"
)

// The exit codes.
const (
	exitFailed = 1
	exitUsage  = 2
)

// errReported is a failure that the command has already printed.
var errReported = errors.New("reported")

// cli is what all commands share.
type cli struct {
	dir          home.Dir
	installation install.Installation
	wantsJSON    bool
	// hasRun tells a command's own failure from a mistake in its arguments.
	hasRun     bool
	hasConsole bool
}

// Main runs the command that args name, and returns its exit code.
func Main(args []string) int {
	if code, isAsked := beforeInstall(args); isAsked {
		return code
	}
	if documents.Serve(args) {
		return 0
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	keepMemorySmall()
	// Otherwise cobra refuses to run after a double click.
	cobra.MousetrapHelpText = ""
	if dir, err := home.Find(); err == nil {
		lang.Use(settings.Open(dir.Settings()).Current().Language) // for the help, which is built first
	}

	// In the background, Cubby must not end with the terminal of whatever started it.
	c := &cli{hasConsole: !slices.Contains(args, "--background") && console.Attach(stop)}
	root := c.root()
	root.SetArgs(args)
	failed, err := root.ExecuteContextC(ctx)
	switch {
	case err == nil:
		return 0
	case errors.Is(err, errReported):
		return exitFailed
	case !c.hasRun:
		c.complain(lang.T("%v. Run %s --help to see how it is used.", err, failed.CommandPath()))
		return exitUsage
	}
	c.printFailure(err)
	if fault.Is(err, fault.InvalidArgument) {
		return exitUsage
	}
	return exitFailed
}

func (c *cli) printFailure(err error) {
	failure := map[string]any{"code": fault.From(err).Code, "message": lang.Error(err)}
	_ = c.print(map[string]any{"error": failure}, func() { c.complain(lang.Error(err)) })
}

// complain reaches the person also after a double click, where there is no terminal.
func (c *cli) complain(message string) {
	fmt.Fprintln(os.Stderr, "cubby:", message)
	if !c.hasConsole {
		shell.Alert(message)
	}
}

func (c *cli) root() *cobra.Command {
	var homeFlag string
	var background bool
	root := &cobra.Command{
		Use:     "cubby",
		Short:   lang.T("Named, isolated Chrome browsers for you and your AI agents. Without a command, runs the tray and the server."),
		Version: version.Number, SilenceErrors: true, SilenceUsage: true,
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
		PersistentPreRunE: func(*cobra.Command, []string) error { return c.prepare(homeFlag) },
		RunE:              func(cmd *cobra.Command, _ []string) error { return c.start(cmd.Context(), background) },
	}
	root.PersistentFlags().StringVar(&homeFlag, "home", "", lang.T("the data folder, in place of CUBBY_HOME"))
	root.Flags().BoolVar(&background, "background", false, lang.T("open no window, as at login"))
	cobra.EnableCommandSorting = false
	root.AddCommand(c.openCommand())
	root.AddCommand(slices.Concat(c.browserCommands(), c.backupCommands(), c.taskCommands(), c.setupCommands(), c.controlCommands())...)
	root.AddCommand(c.selfTestCommand(), c.callCommand(), c.serveCommand(), c.quitCommand())
	return root
}

func (c *cli) prepare(homeFlag string) (err error) {
	c.hasRun = true
	if homeFlag != "" {
		if err := os.Setenv("CUBBY_HOME", homeFlag); err != nil {
			return err
		}
	}
	if c.dir, err = home.Find(); err != nil {
		return err
	}
	lang.Use(settings.Open(c.dir.Settings()).Current().Language)
	if err := install.CheckUnpacked(); err != nil {
		return err
	}
	c.installation, err = install.Of(c.dir)
	return err
}
