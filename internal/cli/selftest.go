package cli

import (
	"cmp"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"cubby/internal/lang"
	"cubby/internal/selftest"
	"cubby/internal/settings"
)

func (c *cli) selfTestCommand() *cobra.Command {
	var browser string
	command := c.withJSON(&cobra.Command{
		Use: "selftest", Short: lang.T("Try the whole chain with a throwaway browser, and print a report that is safe to post"), Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			fmt.Fprintln(os.Stderr, lang.T("A browser will open and close twice. Leave it alone; this takes about a minute at most."))
			findings := selftest.Run(cmd.Context(), cmp.Or(browser, settings.Open(c.dir.Settings()).Current().Browser))
			return c.printFindings(findings, nil)
		},
	})
	command.Flags().StringVar(&browser, "browser", "", lang.T("chrome, edge, chromium or brave, in place of the one in the settings"))
	return command
}
