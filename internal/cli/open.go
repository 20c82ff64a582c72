package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"cubby/internal/apiclient"
	"cubby/internal/lang"
	"cubby/internal/owner"
	"cubby/internal/platform/shell"
)

func (c *cli) openCommand() *cobra.Command {
	var wantsAddress bool
	command := &cobra.Command{
		Use: "open", Short: lang.T("Open Cubby's window"), Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			cubby, err := apiclient.Ensure(cmd.Context(), c.dir)
			if err != nil {
				return err
			}
			if !wantsAddress {
				return openWindow(cmd.Context(), cubby)
			}
			address, err := apiclient.Do(cmd.Context(), cubby, owner.WindowAddress, owner.None{})
			if err == nil {
				fmt.Println(address)
			}
			return err
		},
	}
	command.Flags().BoolVar(&wantsAddress, "print", false, lang.T("print its one-time address instead"))
	return command
}

func openWindow(ctx context.Context, cubby apiclient.Cubby) error {
	shell.YieldForeground()
	_, err := apiclient.Do(ctx, cubby, owner.OpenWindow, owner.None{})
	return err
}
