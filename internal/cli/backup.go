package cli

import (
	"context"
	"crypto/rand"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"cubby/internal/apiclient"
	"cubby/internal/lang"
	"cubby/internal/owner"
)

const watchInterval = 200 * time.Millisecond

func (c *cli) backupCommands() []*cobra.Command {
	var replace bool
	backUp := c.withJSON(&cobra.Command{
		Use: "backup NAME FILE", Short: lang.T("Write a closed browser to a zip"), Args: cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			return c.transfer(cmd.Context(), owner.Backup, owner.Transfer{Name: args[0], File: args[1], Replace: replace})
		},
	})
	backUp.Flags().BoolVar(&replace, "replace", false, lang.T("replace FILE even if it is not a backup of this browser"))
	return []*cobra.Command{backUp, c.withJSON(&cobra.Command{
		Use: "import FILE [NAME]", Short: lang.T("Add a new browser from a backup"), Args: cobra.RangeArgs(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			return c.transfer(cmd.Context(), owner.Import, owner.Transfer{File: args[0], Name: strings.Join(args[1:], "")})
		},
	})}
}

// transfer waits for Cubby's answer even after Ctrl+C, because only that says whether it was stopped in time.
func (c *cli) transfer(ctx context.Context, operation owner.Operation[owner.Transfer, owner.Outcome], request owner.Transfer) (err error) {
	if request.File, err = filepath.Abs(request.File); err != nil {
		return err
	}
	cubby, err := apiclient.Ensure(ctx, c.dir)
	if err != nil {
		return err
	}
	request.Ticket = rand.Text()
	lasting, end := context.WithCancel(context.WithoutCancel(ctx))
	defer end()
	var outcome owner.Outcome
	ended := make(chan error, 1)
	go func() {
		var err error
		outcome, err = apiclient.Do(lasting, cubby, operation, request)
		ended <- err
	}()
	line := newProgressLine()
	for {
		select {
		case err := <-ended:
			line.clear()
			if err != nil {
				return err
			}
			return c.printOutcome(outcome)
		case <-time.After(watchInterval):
		}
		isStopped := ctx.Err() != nil
		progress, err := apiclient.Do(lasting, cubby, owner.WatchTransfer, owner.Watch{Ticket: request.Ticket, Stop: isStopped})
		if err != nil && isStopped {
			end()
		} else if progress.Total > 0 && !c.wantsJSON {
			line.show(progress.Done, progress.Total, lang.T("%d%% of %d MB. Ctrl+C cancels.", 100*progress.Done/progress.Total, progress.Total>>20+1))
		}
	}
}
