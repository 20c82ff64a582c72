package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"cubby/chrome"
	"cubby/internal/fault"
	"cubby/internal/lang"
	"cubby/internal/owner"
	"cubby/internal/policy"
)

func (c *cli) modeCommand() *cobra.Command {
	return c.withJSON(&cobra.Command{
		Use: "mode NAME [full|ask|browse|read-only|default] [HOST…]", Args: cobra.MinimumNArgs(1),
		Short:   lang.T("Show or set what agents may do in a browser, or on some sites in it"),
		Example: "  cubby mode Work browse\n  cubby mode Work ask bank.example\n  cubby mode Work default bank.example",
		RunE: func(cmd *cobra.Command, args []string) error {
			outcome, err := c.mode(cmd.Context(), args[0], args[1:])
			if err != nil {
				return err
			}
			return c.print(outcome, func() { fmt.Println(strings.Join(append(outcome.DescribeModes(), outcome.Notes...), "\n")) })
		},
	})
}

func (c *cli) mode(ctx context.Context, name string, args []string) (owner.Outcome, error) {
	if err := chrome.CheckName(name); err != nil {
		return owner.Outcome{}, err
	}
	if len(args) == 0 {
		summary, err := c.summary(ctx)
		at := slices.IndexFunc(summary.Browsers, func(b owner.Browser) bool { return chrome.IDOf(b.Name) == chrome.IDOf(name) })
		if err != nil {
			return owner.Outcome{}, err
		} else if at < 0 {
			return owner.Outcome{}, fault.New(fault.UnknownInstance, "No browser is named %q. cubby list shows the names.", name)
		}
		return owner.Outcome{Browser: summary.Browsers[at], Notes: summary.Problems}, nil
	}
	choice := owner.ModeChoice{Name: name, Sites: args[1:]}
	// An empty mode, as from an unset variable, must not lift a site's.
	if !strings.EqualFold(args[0], "default") || len(choice.Sites) == 0 {
		mode, err := policy.ParseMode(args[0])
		if err != nil {
			return owner.Outcome{}, err
		}
		choice.Mode = string(mode)
	}
	return ask(ctx, c, owner.SetMode, choice)
}
