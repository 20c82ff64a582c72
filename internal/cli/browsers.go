package cli

import (
	"context"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"cubby/chrome"
	"cubby/internal/app"
	"cubby/internal/lang"
	"cubby/internal/platform/shell"
	"cubby/internal/remote"
)

// ask has the data folder's Cubby, started if need be, carry out a command.
func ask[T any](ctx context.Context, c *cli, command string, request remote.Request) (result T, err error) {
	cubby, err := remote.Ensure(ctx, c.dir)
	if err != nil {
		return result, err
	}
	shell.YieldForeground()
	return remote.Do[T](ctx, cubby, command, request)
}

// onInstance is a command on one instance, which prints how that stands afterwards.
func (c *cli) onInstance(verb, short string, request *remote.Request) *cobra.Command {
	return c.withJSON(&cobra.Command{
		Use: verb + " NAME", Short: short, Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			request.Name = args[0]
			if err := chrome.CheckName(request.Name); err != nil {
				return err
			}
			outcome, err := ask[app.Outcome](cmd.Context(), c, verb, *request)
			if err != nil {
				return err
			}
			return c.print(outcome, func() {
				fmt.Println(outcome.Name + ": " + outcome.Describe())
				for _, note := range outcome.Notes {
					fmt.Println(note)
				}
			})
		},
	})
}

func (c *cli) browserCommands() []*cobra.Command {
	var blueprint remote.Request
	create := c.onInstance("create", lang.T("Create a browser with its shortcut, and open it"), &blueprint)
	create.Flags().StringVar(&blueprint.URL, "url", "", lang.T("the start page"))
	create.Flags().StringVar(&blueprint.Profile, "from", "", lang.T("copy this profile of your own Chrome, such as Default"))
	create.Example = "  cubby create Work --url example.com"
	return []*cobra.Command{
		create,
		c.withJSON(&cobra.Command{Use: "list", Short: lang.T("List the browsers"), Args: cobra.NoArgs, RunE: c.list}),
		c.onInstance("launch", lang.T("Open a browser, and start Cubby if need be"), &remote.Request{}),
		c.onInstance("close", lang.T("Close a browser cleanly, so that its logins are saved"), &remote.Request{}),
		c.onInstance("repair", lang.T("Give a new record to a browser whose record is damaged"), &remote.Request{}),
	}
}

// list starts no Cubby: without one, the disk has the answer.
func (c *cli) list(cmd *cobra.Command, _ []string) (err error) {
	var summary app.Summary
	if cubby, off := remote.Find(cmd.Context(), c.dir); off != nil {
		summary = app.StoredSummary(c.dir)
	} else if summary, err = remote.Do[app.Summary](cmd.Context(), cubby, "state", remote.Request{}); err != nil {
		return err
	}
	return c.print(summary, func() {
		rows := [][]string{{lang.T("Name"), lang.T("Status"), lang.T("Start page")}}
		for _, instance := range summary.Instances {
			rows = append(rows, []string{instance.Name, instance.Describe(), instance.DefaultURL})
		}
		printTable(rows)
		for _, problem := range summary.Problems {
			fmt.Fprintln(os.Stderr, problem)
		}
	})
}
