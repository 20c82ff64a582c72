package cli

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"cubby/internal/apiclient"
	"cubby/internal/fault"
	"cubby/internal/lang"
	"cubby/internal/owner"
	"cubby/internal/runs"
)

// runFlags are the options of cubby run.
type runFlags struct {
	group, rows, out, resume string
	values                   []string
	again                    bool
}

func (c *cli) runCommand() *cobra.Command {
	var flags runFlags
	command := c.withJSON(&cobra.Command{
		Use: "run TASK [NAME…]", Short: lang.T("Run a saved task in some browsers"),
		Example: "  cubby run Orders --group Shops --out orders.xlsx\n  cubby run Post Work --value \"title=Good morning\"",
		Args: func(cmd *cobra.Command, args []string) error {
			if flags.resume != "" {
				return cobra.ExactArgs(0)(cmd, args)
			}
			return cobra.MinimumNArgs(1)(cmd, args)
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			err := c.runTask(cmd.Context(), args, flags)
			// A script needs to know one code: 1 says that not every result is done, whatever the cause.
			if err != nil && !errors.Is(err, errReported) {
				c.printFailure(err)
				return errReported
			}
			return err
		},
	})
	command.Flags().StringVar(&flags.group, "group", "", lang.T("run in each browser of this group"))
	command.Flags().StringVar(&flags.rows, "rows", "", lang.T("run once for each row of this CSV or XLSX file"))
	command.Flags().BoolVar(&flags.again, "again", false, lang.T("also repeat rows that were done before"))
	command.Flags().StringArrayVar(&flags.values, "value", nil, lang.T("a parameter's value, as NAME=TEXT; can be repeated"))
	command.Flags().StringVar(&flags.out, "out", "", lang.T("save the results to this CSV or XLSX file"))
	command.Flags().StringVar(&flags.resume, "resume", "", lang.T("go on with this run, in place of starting one"))
	for _, other := range []string{"group", "rows", "value", "again"} {
		command.MarkFlagsMutuallyExclusive("resume", other)
	}
	return command
}

func (f runFlags) request(args []string) (request owner.RunRequest, err error) {
	request = owner.RunRequest{Task: args[0], Browsers: args[1:], Group: f.group, Again: f.again, Values: map[string]string{}}
	for _, pair := range f.values {
		name, text, isPair := strings.Cut(pair, "=")
		if _, isRepeated := request.Values[name]; !isPair || name == "" || isRepeated {
			return request, fault.New(fault.InvalidArgument, "Give each --value as NAME=TEXT, and each name once.")
		}
		request.Values[name] = text
	}
	if f.rows == "" {
		return request, nil
	}
	rows, _ := os.Stat(f.rows) // reading the rows reports a missing file
	if out, err := os.Stat(f.out); err == nil && os.SameFile(rows, out) {
		return request, fault.New(fault.InvalidArgument, "The results would replace the rows in %s. Give --out another file.", f.rows)
	}
	request.RowsFile, err = filepath.Abs(f.rows)
	return request, err
}

func (c *cli) runTask(ctx context.Context, args []string, flags runFlags) (err error) {
	if flags.out, err = resultsPath(flags.out); err != nil {
		return err
	}
	var request owner.RunRequest
	if flags.resume == "" {
		if request, err = flags.request(args); err != nil {
			return err
		}
	}
	cubby, err := apiclient.Ensure(ctx, c.dir)
	if err != nil {
		return err
	}
	// After Ctrl+C, the command still has to stop the run and say what came of it.
	lasting := context.WithoutCancel(ctx)
	var run owner.Run
	if flags.resume == "" {
		run, err = apiclient.Do(lasting, cubby, owner.RunTask, request)
	} else {
		run, err = apiclient.Do(lasting, cubby, owner.ResumeRun, owner.RunID{Run: flags.resume})
	}
	if err != nil {
		return err
	}
	if err := c.follow(ctx, cubby, run); err != nil {
		return fault.New(fault.From(err).Code, "The end of the run is not known. %v To see what was done, run: cubby results %s", fault.From(err), run.ID)
	}
	if run, err = c.showResults(lasting, cubby, run.ID, flags.out); err == nil && !run.IsAllDone() {
		return errReported
	}
	return err
}

// follow shows a run's progress until it ends, and cancels it when ctx does.
func (c *cli) follow(ctx context.Context, cubby apiclient.Cubby, run owner.Run) (err error) {
	id, lasting, line := owner.RunID{Run: run.ID}, context.WithoutCancel(ctx), newProgressLine()
	defer line.clear()
	for isCancelled := false; err == nil && run.State == runs.Running; {
		if ended := int64(run.Total - run.Counts[runs.Waiting]); !c.wantsJSON {
			line.show(ended, int64(run.Total), lang.T("Run %s: %d of %d. Ctrl+C cancels.", run.ID, ended, run.Total))
		}
		next := owner.WatchRun
		if ctx.Err() != nil && !isCancelled {
			next, isCancelled = owner.CancelRun, true
		}
		run, err = apiclient.Do(lasting, cubby, next, id)
	}
	return err
}

func resultsPath(given string) (string, error) {
	if given == "" {
		return "", nil
	}
	path, err := filepath.Abs(given)
	if err != nil {
		return "", err
	}
	return path, owner.CheckResultsFile(path)
}
