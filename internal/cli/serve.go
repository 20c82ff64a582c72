package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"runtime/debug"
	"time"

	"github.com/spf13/cobra"
	"gopkg.in/natefinch/lumberjack.v2"

	"cubby/internal/apiclient"
	"cubby/internal/app"
	"cubby/internal/fault"
	"cubby/internal/home"
	"cubby/internal/lang"
	"cubby/internal/owner"
	"cubby/internal/platform/shell"
	"cubby/internal/server"
	"cubby/internal/version"
	"cubby/tray"
)

func (c *cli) serveCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "serve", Short: lang.T("Run the server without the tray"), Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := c.dir.MarkInUse(); err != nil {
				return err
			}
			err := c.serve(cmd.Context(), func(*owner.Owner) {})
			if errors.Is(err, home.ErrTaken) {
				return fault.New(fault.Busy, "Cubby is already running for %s. Use that one, or end it with: cubby quit", c.dir)
			}
			return err
		},
	}
	command.Flags().Bool("background", false, lang.T("open no window, as at login")) // Main has read it
	return command
}

func (c *cli) runTray(ctx context.Context, background bool) error {
	err := c.serve(ctx, func(o *owner.Owner) { tray.Run(o, !background) })
	if !errors.Is(err, home.ErrTaken) {
		return err
	}
	if background {
		return nil
	}
	cubby, err := apiclient.Find(ctx, c.dir)
	if err != nil {
		return err
	}
	// Where the window cannot open, as without a browser, the person is at least led to the icon.
	hasFront := true
	if openWindow(ctx, cubby) != nil {
		hasFront, err = apiclient.Do(ctx, cubby, owner.Show, owner.None{})
	}
	if err == nil && !hasFront && !c.hasConsole {
		shell.Inform(lang.T("Cubby is already running, without an icon. It serves MCP at %s.", cubby.URL("/mcp")))
	} else if err == nil {
		fmt.Println(lang.T("Cubby is already running. It serves MCP at %s.", cubby.URL("/mcp")))
	}
	return err
}

// serve runs Cubby until it is asked to quit. front runs beside the server, which never waits for it.
func (c *cli) serve(ctx context.Context, front func(*owner.Owner)) error {
	ctx, release, err := c.dir.Claim(ctx)
	if err != nil {
		return err
	}
	defer release()
	logFile := &lumberjack.Logger{Filename: filepath.Join(c.dir.Logs(), "cubby.log"), MaxSize: 5, MaxBackups: 2}
	slog.SetDefault(slog.New(slog.NewTextHandler(logFile, nil)))

	a, err := app.New(ctx, c.dir)
	if err != nil {
		return err
	}
	stop, err := server.Start(a)
	if err != nil {
		slog.Error("cannot start", "error", err)
		return err
	}
	defer stop()
	slog.Info("started", "version", version.Number, "address", a.Listener().Address)
	fmt.Fprintln(os.Stderr, lang.T("Cubby serves MCP at %[1]s/mcp and %[1]s/sse. The token is in %[2]s.", a.Listener().Address, c.dir.Path("endpoint.json")))
	for _, trouble := range a.Owner.State().Troubles {
		slog.Warn("trouble", "error", trouble)
		fmt.Fprintln(os.Stderr, lang.Error(trouble))
	}

	ended := make(chan struct{})
	go func() {
		defer close(ended)
		defer func() {
			if cause := recover(); cause != nil {
				slog.Error("the tray has ended", "cause", cause, "stack", string(debug.Stack()))
			}
		}()
		front(a.Owner)
	}()
	<-a.Owner.Life().Done()
	select {
	case <-ended:
	case <-time.After(time.Second):
	}
	return nil
}

func (c *cli) quitCommand() *cobra.Command {
	return &cobra.Command{
		Use: "quit", Short: lang.T("End Cubby and leave the browsers open"), Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return c.quit(cmd.Context()) },
	}
}

func (c *cli) quit(ctx context.Context) error {
	if !c.dir.Running() {
		fmt.Println(lang.T("Cubby is not running."))
	}
	return apiclient.Quit(ctx, c.dir)
}
