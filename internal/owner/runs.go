package owner

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"cubby/internal/fault"
	"cubby/internal/lang"
	"cubby/internal/presence"
	"cubby/internal/runs"
)

// watchWait is how long WatchRun waits for a run's end.
const watchWait = 500 * time.Millisecond

// The operations on runs. Each is the method of Owner with the same name.
var (
	RunTask      = operation("run-task", (*Owner).RunTask)
	WatchRun     = operation("watch-run", (*Owner).WatchRun)
	RunResults   = operation("run-results", (*Owner).RunResults)
	CancelRun    = operation("cancel-run", (*Owner).CancelRun)
	ResumeRun    = operation("resume-run", (*Owner).ResumeRun)
	SettleResult = operation("settle-result", (*Owner).SettleResult)
)

// RunRequest asks for a run of a saved task. Browsers, BrowserIDs, Group or the rows' browser column says where.
type RunRequest struct {
	Task       string            `json:"task"`
	Browsers   []string          `json:"browsers,omitempty"`
	BrowserIDs []string          `json:"browserIds,omitempty"`
	Group      string            `json:"group,omitempty"`
	Values     map[string]string `json:"values,omitempty"`
	// RowsFile is a full path. The person's file need not be in an allowed folder.
	RowsFile string `json:"rowsFile,omitempty"`
	// Again also sends the rows that earlier runs have done.
	Again bool `json:"again,omitempty"`
	// OnlyNewRows is set by the window, where it is easy to pick yesterday's file.
	OnlyNewRows bool `json:"onlyNewRows,omitempty"`
}

// RunID is the argument of an operation on one run.
type RunID struct {
	Run string `json:"run"`
}

// Settlement says what the person found when they looked at unconfirmed results. Without Indexes, it is about all of the run's.
type Settlement struct {
	Run      string `json:"run"`
	Indexes  []int  `json:"indexes,omitempty"`
	Happened bool   `json:"happened"`
}

// Run is a run as the person sees it.
type Run struct {
	runs.Run
	// Error is Reason in the person's language.
	Error string `json:"error,omitempty"`
}

func runOf(run runs.Run) Run {
	if run.Reason == nil {
		return Run{Run: run}
	}
	return Run{run, run.Reason.ForPerson()}
}

// IsAllDone reports whether the run has ended with every result done.
func (r Run) IsAllDone() bool {
	return r.State != runs.Running && r.Total > 0 && r.Counts[runs.Done] == r.Total
}

// Summary counts the outcomes in a sentence, and adds why the run has stopped.
func (r Run) Summary() string {
	summary := lang.T("%d of %d done", r.Counts[runs.Done], r.Total)
	for _, outcome := range []runs.Outcome{runs.Unconfirmed, runs.Failed, runs.SignedOut, runs.OtherAccount, runs.Refused, runs.Waiting} {
		if count := r.Counts[outcome]; count > 0 {
			summary = lang.T("%s, %d %s", summary, count, DescribeOutcome(outcome))
		}
	}
	return strings.TrimSpace(lang.T("Results: %s. %s", summary, r.Error))
}

// DescribeOutcome gives an outcome in the person's language.
func DescribeOutcome(outcome runs.Outcome) string {
	return cmp.Or(map[runs.Outcome]string{
		runs.Done: lang.T("done"), runs.Failed: lang.T("failed"), runs.Unconfirmed: lang.T("unconfirmed"), runs.SignedOut: lang.T("signed out"),
		runs.OtherAccount: lang.T("in another account"), runs.Refused: lang.T("refused"), runs.Waiting: lang.T("waiting"),
	}[outcome], string(outcome))
}

func person() presence.Caller { return runs.Person(lang.T("You")) }

// RunTask returns as soon as the run has started. The same request joins a run that is still at work.
func (o *Owner) RunTask(_ context.Context, r RunRequest) (Run, error) {
	if err := checkFullPath(r.RowsFile); r.RowsFile != "" && err != nil {
		return Run{}, err
	}
	started, err := o.c.Runs.Start(person(), runs.Request{
		Task: r.Task, Browsers: r.Browsers, BrowserIDs: r.BrowserIDs, Group: r.Group, Values: r.Values, RowsFile: r.RowsFile,
		RepeatDone: r.Again, OnlyNewRows: r.OnlyNewRows,
	})
	return o.summaryOf(started.ID, err)
}

func checkFullPath(path string) error {
	if !filepath.IsAbs(path) {
		return fault.New(fault.InvalidArgument, "%q is not a full path. Start it from the drive or the root.", path)
	}
	return nil
}

// summaryOf returns a run without its results, unless the operation on it has failed.
func (o *Owner) summaryOf(id string, failure error) (Run, error) {
	if failure != nil {
		return Run{}, failure
	}
	run, err := o.c.Runs.Get(person(), id)
	run.Results = nil
	return runOf(run), err
}

// WatchRun waits briefly for a run's end, and says how far it has come.
func (o *Owner) WatchRun(ctx context.Context, id RunID) (Run, error) {
	ctx, stop := context.WithTimeout(ctx, watchWait)
	defer stop()
	run, err := o.c.Runs.Wait(ctx, person(), id.Run, nil)
	run.Results = nil
	return runOf(run), err
}

// NotifyAtEnd waits for a run's end, and then tells the person what came of it.
func (o *Owner) NotifyAtEnd(id string) error {
	run, err := o.c.Runs.Wait(o.c.Life, person(), id, nil)
	switch {
	case err != nil || o.c.Life.Err() != nil:
	case runOf(run).IsAllDone():
		o.notify(lang.NewMessage("The task %q has ended. %v", run.Task, runOf(run).Summary()))
	default:
		o.notify(lang.NewMessage("The task %q has ended. %v", run.Task, fault.Note("%s See the results under Tasks in Cubby's window.", runOf(run).Summary())))
	}
	return err
}

// RunResults returns a run with all its results.
func (o *Owner) RunResults(_ context.Context, id RunID) (Run, error) {
	run, err := o.c.Runs.Get(person(), id.Run)
	return runOf(run), err
}

// CancelRun stops a run. It can be resumed.
func (o *Owner) CancelRun(_ context.Context, id RunID) (Run, error) {
	return o.summaryOf(id.Run, o.c.Runs.Cancel(person(), id.Run))
}

// ResumeRun goes on with what provably did not happen.
func (o *Owner) ResumeRun(_ context.Context, id RunID) (Run, error) {
	return o.summaryOf(id.Run, o.c.Runs.Resume(person(), id.Run, runs.Repeat{}))
}

// SettleResult makes unconfirmed results done, or leaves them for a resume.
func (o *Owner) SettleResult(_ context.Context, s Settlement) (Run, error) {
	run, err := o.c.Runs.Get(person(), s.Run)
	if err != nil {
		return Run{}, err
	}
	for _, index := range s.Indexes {
		if !slices.ContainsFunc(run.Results, func(r runs.Result) bool { return r.Index == index && r.Outcome == runs.Unconfirmed && !r.Checked }) {
			return Run{}, fault.New(fault.InvalidArgument, "Result %d is not one that waits to be checked, so nothing was changed. Look at the run's results again.", index+1)
		}
	}
	return o.summaryOf(s.Run, o.c.Runs.Check(person(), s.Run, s.Indexes, s.Happened))
}
