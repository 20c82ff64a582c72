package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"cubby/internal/lang"
	"cubby/internal/owner"
)

func (c *cli) groupCommand() *cobra.Command {
	return c.withJSON(&cobra.Command{
		Use: "group NAME [GROUP…]", Short: lang.T("Set the groups that a browser is in"), Args: cobra.MinimumNArgs(1),
		Example: "  cubby group \"Shop 1\" shops europe",
		RunE: func(cmd *cobra.Command, args []string) error {
			outcome, err := ask(cmd.Context(), c, owner.SetGroups, owner.Grouping{Name: args[0], Groups: args[1:]})
			if err != nil {
				return err
			}
			return c.print(outcome, func() {
				if len(outcome.Groups) == 0 {
					fmt.Println(lang.T("%q is in no group.", outcome.Name))
				} else {
					fmt.Println(lang.T("%q is in these groups: %s", outcome.Name, strings.Join(outcome.Groups, ", ")))
				}
			})
		},
	})
}
