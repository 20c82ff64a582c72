package cli

import (
	"github.com/spf13/cobra"

	"cubby/chrome"
	"cubby/internal/lang"
	"cubby/internal/owner"
)

func (c *cli) launchCommand() *cobra.Command {
	return c.withJSON(&cobra.Command{
		Use: "launch NAME [URL]", Short: lang.T("Open a browser, or an address in it, and start Cubby if need be"), Args: cobra.RangeArgs(1, 2),
		Example: "  cubby launch \"Shop 1\" example.com/orders",
		RunE: func(cmd *cobra.Command, args []string) error {
			err := chrome.CheckName(args[0])
			if err != nil {
				return err
			}
			var outcome owner.Outcome
			if len(args) == 1 {
				outcome, err = ask(cmd.Context(), c, owner.Launch, named(args))
			} else {
				outcome, err = ask(cmd.Context(), c, owner.LaunchAt, withText(args))
			}
			if err != nil {
				return err
			}
			return c.printOutcome(outcome)
		},
	})
}
