package cli

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"cubby/chrome"
	"cubby/internal/apiclient"
	"cubby/internal/lang"
	"cubby/internal/owner"
	"cubby/internal/platform/shell"
)

// ask has the data folder's Cubby, started if need be, carry out an operation.
func ask[In, Out any](ctx context.Context, c *cli, operation owner.Operation[In, Out], argument In) (result Out, err error) {
	cubby, err := apiclient.Ensure(ctx, c.dir)
	if err != nil {
		return result, err
	}
	shell.YieldForeground()
	return apiclient.Do(ctx, cubby, operation, argument)
}

// onBrowser is a command whose first argument names a browser. It prints how that stands afterwards.
func onBrowser[In any](c *cli, operation owner.Operation[In, owner.Outcome], usage, short string, argument func(args []string) In) *cobra.Command {
	return c.withJSON(&cobra.Command{
		Use: operation.Name + " " + usage, Short: short, Args: cobra.ExactArgs(len(strings.Fields(usage))),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := chrome.CheckName(args[0]); err != nil {
				return err
			}
			outcome, err := ask(cmd.Context(), c, operation, argument(args))
			if err != nil {
				return err
			}
			return c.printOutcome(outcome)
		},
	})
}

func (c *cli) printOutcome(outcome owner.Outcome) error {
	return c.print(outcome, func() {
		fmt.Println(outcome.Name + ": " + outcome.Describe())
		for _, note := range outcome.Notes {
			fmt.Println(note)
		}
	})
}

func named(args []string) owner.Named { return owner.Named{Name: args[0]} }

func withText(args []string) owner.Text { return owner.Text{Name: args[0], Text: args[1]} }

func (c *cli) browserCommands() []*cobra.Command {
	var creation owner.Creation
	create := onBrowser(c, owner.Create, "NAME", lang.T("Create a browser with its shortcut, and open it"), func(args []string) owner.Creation {
		creation.Name = args[0]
		return creation
	})
	create.Flags().StringVar(&creation.URL, "url", "", lang.T("the start page"))
	create.Flags().StringVar(&creation.Profile, "from", "", lang.T("copy this profile of your own Chrome, such as Default"))
	create.Example = "  cubby create Work --url example.com"
	var program string
	repair := onBrowser(c, owner.Repair, "NAME", lang.T("Give a new record to a browser whose record is damaged"), func(args []string) owner.Damaged {
		return owner.Damaged{Name: args[0], Browser: program}
	})
	repair.Flags().StringVar(&program, "browser", "", lang.T("the program that it used: chrome, edge, chromium, brave, or a path"))
	return []*cobra.Command{
		create,
		c.withJSON(&cobra.Command{Use: "list", Short: lang.T("List the browsers"), Args: cobra.NoArgs, RunE: c.list}),
		onBrowser(c, owner.Duplicate, "OLD NEW", lang.T("Make a browser with the settings, rules and bookmarks of another, and none of its logins"), withText),
		c.launchCommand(),
		onBrowser(c, owner.Close, "NAME", lang.T("Close a browser cleanly, so that its logins are saved"), named),
		onBrowser(c, owner.Rename, "OLD NEW", lang.T("Give a browser another name"), withText),
		onBrowser(c, owner.SetNote, "NAME TEXT", lang.T("Say whose account a browser is, for you and your agents"), withText),
		c.groupCommand(),
		c.withJSON(&cobra.Command{Use: "remove NAME", Short: lang.T("Take a closed browser off the list, and keep its profile"), Args: cobra.ExactArgs(1), RunE: c.remove}),
		onBrowser(c, owner.Restore, "NAME", lang.T("Bring back a removed browser"), named),
		repair,
	}
}

func (c *cli) remove(cmd *cobra.Command, args []string) error {
	removal, err := ask(cmd.Context(), c, owner.Remove, named(args))
	if err != nil {
		return err
	}
	return c.print(removal, func() {
		fmt.Println(lang.T("%q is removed. Its profile is kept in %s, and cubby restore brings it back.", removal.Name, removal.KeptIn))
	})
}

// list starts no Cubby: without one, the disk has the answer.
// summary asks Cubby, or reads the disk while it is off.
func (c *cli) summary(ctx context.Context) (owner.Summary, error) {
	if cubby, off := apiclient.Find(ctx, c.dir); off == nil {
		return apiclient.Do(ctx, cubby, owner.Summarize, owner.None{})
	}
	return owner.StoredSummary(c.dir), nil
}

func (c *cli) list(cmd *cobra.Command, _ []string) error {
	summary, err := c.summary(cmd.Context())
	if err != nil {
		return err
	}
	return c.print(summary, func() {
		rows := [][]string{{lang.T("Name"), lang.T("Status"), lang.T("Start page")}}
		for _, instance := range summary.Browsers {
			rows = append(rows, []string{instance.Name, instance.Describe(), instance.DefaultURL})
		}
		printTable(rows)
		printRules(summary)
		for _, problem := range summary.Problems {
			fmt.Fprintln(os.Stderr, problem)
		}
	})
}
