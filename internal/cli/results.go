package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/mattn/go-runewidth"
	"github.com/spf13/cobra"

	"cubby/internal/apiclient"
	"cubby/internal/fault"
	"cubby/internal/lang"
	"cubby/internal/owner"
	"cubby/internal/presence"
	"cubby/internal/runs"
)

// cellWidth is the room that a kept value or a description gets on the screen.
const cellWidth = 60

func (c *cli) taskCommands() []*cobra.Command {
	var out string
	results := c.withJSON(&cobra.Command{
		Use: "results RUN", Short: lang.T("Show or save the results of a run"), Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			path, err := resultsPath(out)
			if err != nil {
				return err
			}
			cubby, err := apiclient.Ensure(cmd.Context(), c.dir)
			if err == nil {
				_, err = c.showResults(cmd.Context(), cubby, args[0], path)
			}
			return err
		},
	})
	results.Flags().StringVar(&out, "out", "", lang.T("save the results to this CSV or XLSX file"))
	return []*cobra.Command{
		c.withJSON(&cobra.Command{Use: "tasks", Short: lang.T("List the saved tasks and the latest runs"), Args: cobra.NoArgs, RunE: c.listTasks}),
		c.runCommand(),
		results,
		c.withJSON(&cobra.Command{
			Use: "confirm RUN done|not-done [NUMBER…]", Short: lang.T("Say what you found when you checked a run's unconfirmed results"),
			Args: cobra.MinimumNArgs(2), RunE: c.confirm,
		}),
	}
}

func (c *cli) listTasks(cmd *cobra.Command, _ []string) error {
	list, err := ask(cmd.Context(), c, owner.ListTasks, owner.None{})
	if err != nil {
		return err
	}
	return c.print(list, func() {
		rows := [][]string{{lang.T("Task"), lang.T("Parameters"), lang.T("Next run"), lang.T("Description")}}
		for _, task := range list.Tasks {
			next := ""
			if task.Schedule != nil {
				next = task.NextAt.Local().Format("2006-01-02 15:04")
			}
			rows = append(rows, []string{task.Name, cell(strings.Join(task.Parameters, ", ")), next, cell(task.Description)})
			if task.Problem != "" {
				list.Problems = append(list.Problems, task.Problem)
			}
		}
		printTable(rows)
		for _, run := range list.Runs {
			fmt.Println(run.ID + "  " + run.StartedAt.Local().Format("2006-01-02 15:04") + "  " + presence.PlainText(run.Task+"  "+run.Summary()))
		}
		for _, problem := range list.Problems {
			fmt.Fprintln(os.Stderr, problem)
		}
	})
}

// cell keeps a page's text from steering the terminal.
func cell(text string) string { return runewidth.Truncate(presence.PlainText(text), cellWidth, "…") }

// showResults prints a run's results, and saves them if out names a file.
func (c *cli) showResults(ctx context.Context, cubby apiclient.Cubby, id, out string) (owner.Run, error) {
	run, err := apiclient.Do(ctx, cubby, owner.RunResults, owner.RunID{Run: id})
	if err != nil {
		return run, err
	}
	if out != "" {
		if _, err := apiclient.Do(ctx, cubby, owner.SaveResults, owner.ResultsFile{Run: id, File: out}); err != nil {
			return run, fault.New(fault.From(err).Code, "%s They were not saved. %v To save them without running the task again, use: cubby results %s --out FILE", run.Summary(), fault.From(err), id)
		}
	}
	return run, c.print(run, func() {
		printResults(run)
		fmt.Println(presence.PlainText(run.Summary()))
		if out != "" {
			fmt.Println(lang.T("The results are in %s.", out))
		}
		printNextSteps(run)
	})
}

func printResults(run owner.Run) {
	rows := [][]string{slices.Concat([]string{"#", lang.T("Browser"), lang.T("Row"), lang.T("Outcome")}, run.Names, []string{""})}
	for _, result := range run.Results {
		row := []string{strconv.Itoa(result.Index + 1), result.Browser, strconv.Itoa(result.Row), owner.DescribeOutcome(result.Outcome)}
		for _, name := range run.Names {
			row = append(row, cell(textOfValue(result.Values[name])))
		}
		problem := ""
		if result.Error != nil {
			problem = presence.PlainText(result.Error.ForPerson())
		}
		if result.FailedStep > 0 {
			problem = lang.T("At step %d: %s", result.FailedStep, problem)
		}
		rows = append(rows, append(row, problem))
	}
	if !slices.ContainsFunc(run.Results, func(result runs.Result) bool { return result.Row > 0 }) {
		for i := range rows {
			rows[i] = slices.Delete(rows[i], 2, 3)
		}
	}
	printTable(rows)
}

func textOfValue(value json.RawMessage) string {
	var text string
	if json.Unmarshal(value, &text) != nil {
		return string(value)
	}
	return text
}

func printNextSteps(run owner.Run) {
	if run.Unchecked > 0 {
		fmt.Println(lang.T("Look on the site whether the unconfirmed results happened, and say so with: cubby confirm %s done|not-done [NUMBER…]", run.ID))
	}
	if run.CanResume {
		fmt.Println(lang.T("To go on with what did not happen, run: cubby run --resume %s", run.ID))
	}
}

func (c *cli) confirm(cmd *cobra.Command, args []string) error {
	if args[1] != "done" && args[1] != "not-done" {
		return fault.New(fault.InvalidArgument, "After the run, write done if the results happened on the site, or not-done if they did not.")
	}
	settlement := owner.Settlement{Run: args[0], Happened: args[1] == "done"}
	for _, given := range args[2:] {
		number, err := strconv.Atoi(given)
		if err != nil || number < 1 {
			return fault.New(fault.InvalidArgument, "%q is not a result's number. Give the numbers under # in: cubby results %s", given, args[0])
		}
		settlement.Indexes = append(settlement.Indexes, number-1)
	}
	run, err := ask(cmd.Context(), c, owner.SettleResult, settlement)
	if err != nil {
		return err
	}
	return c.print(run, func() {
		fmt.Println(presence.PlainText(run.Summary()))
		printNextSteps(run)
	})
}
