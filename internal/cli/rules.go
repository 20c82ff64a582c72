package cli

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"cubby/internal/auth"
	"cubby/internal/clientconfig"
	"cubby/internal/fault"
	"cubby/internal/lang"
	"cubby/internal/owner"
)

// takeWord reports whether a word is among the arguments, and gives the others.
func takeWord(args []string, word string) (rest []string, isGiven bool) {
	rest = slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return arg == word })
	return rest, len(rest) < len(args)
}

func (c *cli) allowCommand() *cobra.Command {
	short := lang.T("Choose the browsers that an agent may see and use")
	return c.withJSON(&cobra.Command{
		Use: "allow CLIENT all|none|NAME…", Short: short, Args: cobra.MinimumNArgs(2),
		Long:    short + "\n\nCLIENT: " + strings.Join(append(clientconfig.IDs(), auth.OtherAgent), ", "),
		Example: "  cubby allow codex Work Test\n  cubby allow other none",
		RunE: func(cmd *cobra.Command, args []string) error {
			allowance := owner.Allowance{Client: args[0]}
			names, isNone := takeWord(args[1:], "none")
			if isNone && len(names) > 0 {
				return fault.New(fault.InvalidArgument, "Give either all, none, or the names of browsers. Nothing was changed.")
			}
			allowance.Names, allowance.All = takeWord(names, "all")
			access, err := ask(cmd.Context(), c, owner.Allow, allowance)
			if err != nil {
				return err
			}
			return c.print(access, func() { printAccess(access) })
		},
	})
}

func (c *cli) sitesCommand() *cobra.Command {
	return c.withJSON(&cobra.Command{
		Use: "sites NAME all|HOST…", Short: lang.T("Choose the sites that agents may use in a browser"), Args: cobra.MinimumNArgs(2),
		Example: "  cubby sites Work example.com wiki.example.org",
		RunE: func(cmd *cobra.Command, args []string) error {
			list := owner.SiteList{Name: args[0]}
			list.Hosts, list.All = takeWord(args[1:], "all")
			outcome, err := ask(cmd.Context(), c, owner.SetSites, list)
			if err != nil {
				return err
			}
			return c.print(outcome, func() { fmt.Println(outcome.DescribeSites()) })
		},
	})
}

func printAccess(access owner.Access) {
	fmt.Println(strings.Join(append([]string{access.Describe()}, access.Notes...), "\n"))
	if access.Warning != "" {
		fmt.Fprintln(os.Stderr, access.Warning)
	}
}

// printRules prints the restrictions alone, so nothing where the person has set none.
func printRules(summary owner.Summary) {
	for _, browser := range summary.Browsers {
		if len(browser.Sites) > 0 {
			fmt.Println(browser.DescribeSites())
		}
		if len(browser.SiteModes) > 0 {
			fmt.Println(strings.Join(browser.DescribeModes(), "\n"))
		}
	}
	for _, access := range summary.Access {
		if !access.All {
			printAccess(access)
		}
	}
}
