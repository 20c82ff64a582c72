package mcp

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"cubby/internal/fault"
	"cubby/internal/gate"
	"cubby/internal/runs"
	"cubby/internal/sheet"
)

// A page of results holds this many bytes, and at least one result. Beside a file that has them all, a glimpse is enough.
const (
	resultsPage    = clientLimit * 3 / 4
	resultsGlimpse = 3000
)

type runReply struct {
	Run        string               `json:"run"`
	State      runs.State           `json:"state"`
	Counts     map[runs.Outcome]int `json:"counts,omitempty"`
	Note       string               `json:"note,omitempty"`
	Path       string               `json:"path,omitempty"`
	NextOffset int                  `json:"nextOffset,omitempty"`
	Results    []json.RawMessage    `json:"results"`
}

type resultReply struct {
	Browser    string                     `json:"isolationName"`
	Row        int                        `json:"row,omitempty"`
	Outcome    runs.Outcome               `json:"outcome"`
	Values     map[string]json.RawMessage `json:"values"`
	Note       string                     `json:"note,omitempty"`
	FailedStep int                        `json:"failedStep,omitempty"`
	Error      *resultError               `json:"error,omitempty"`
}

type resultError struct {
	Code    fault.Code `json:"code"`
	Message string     `json:"message,omitempty"`
}

// describeResult says nothing that the outcome has said, or the error of the result before.
func describeResult(result runs.Result, before *runs.Problem) json.RawMessage {
	reply := resultReply{result.Browser, result.Row, result.Outcome, result.Values, result.Note, result.FailedStep, nil}
	if reply.Values == nil {
		reply.Values = map[string]json.RawMessage{}
	}
	switch problem := result.Error; {
	case problem == nil:
	case result.FailedStep == 1 && (result.Outcome == runs.SignedOut || result.Outcome == runs.OtherAccount):
		reply.FailedStep = 0
	case before != nil && *before == *problem:
		reply.Error = &resultError{Code: problem.Code}
	default:
		reply.Error = &resultError{problem.Code, problem.Message}
	}
	if result.Checked && result.Outcome == runs.Unconfirmed {
		reply.Note = "Checked since, and left to another run."
	}
	return encode(reply)
}

// replyAbout gives one page of a run's results, with more notes after these.
func (c *call) replyAbout(ctx context.Context, run runs.Run, notes []string) runReply {
	c.pass.RecordRun(run.State == runs.Running, run.Counts[runs.Done] == run.Total, run.Unchecked > 0)
	reply := runReply{Run: run.ID, State: run.State, Counts: run.Counts, Results: []json.RawMessage{}}
	offset, room := int(min(c.args.integer("offset"), int64(len(run.Results)))), c.client.roomWithin(resultsPage)
	if offset == 0 {
		notes = append(notes, adviceOn(run, len(notes) > 0)...)
	}
	if output := cmp.Or(c.args.text("output"), run.Output); output != "" && run.State != runs.Running && offset == 0 {
		var err error
		if reply.Path, err = c.saveResults(ctx, run, output); err == nil {
			room = c.client.roomWithin(resultsGlimpse)
		} else {
			notes = append(notes, fmt.Sprintf("No file was written. %v To try again, give run and output.", fault.From(err)))
		}
	}
	// Each wait would else pay for the whole table again.
	hasTable := run.State != runs.Running || c.args.has("offset")
	var before *runs.Problem
	for i := offset; hasTable && i < len(run.Results); i++ {
		result := describeResult(run.Results[i], before)
		before = run.Results[i].Error
		if !room.take(result) && i > offset {
			if reply.NextOffset = i; reply.Path == "" && offset == 0 {
				notes = append(notes, "For more results, give run and offset: nextOffset, or run and output for a file.")
			}
			break
		}
		reply.Results = append(reply.Results, result)
	}
	if len(reply.Results) == run.Total {
		reply.Counts = nil
	}
	reply.Note = strings.Join(notes, " ")
	return reply
}

// adviceOn says what to do next. isRepeated says that the call has met an earlier run.
func adviceOn(run runs.Run, isRepeated bool) (notes []string) {
	if run.State == runs.Running {
		return []string{"The run goes on. To wait for it, call again with run alone."}
	}
	if run.Reason != nil {
		notes = append(notes, run.Reason.Message)
	}
	if run.Saved != nil {
		notes = append(notes, fmt.Sprintf("Saved as %q, without its browsers and rows. To run it, give task with browsers or a group.", run.Task))
		if run.Saved.Replaced {
			notes = append(notes, "It has replaced the task of that name.")
		}
		if len(run.Saved.Parameters) > 0 {
			notes = append(notes, "It needs these as values or columns: "+strings.Join(run.Saved.Parameters, ", ")+".")
		}
	}
	// Where only accounts are wrong, nothing can be resumed until the person has signed in.
	if run.CanResume && (isRepeated || run.Counts[runs.Failed]+run.Counts[runs.Refused]+run.Counts[runs.Waiting] > 0) {
		notes = append(notes, "action resume retries only untouched rows.")
	}
	if run.Unchecked > 0 {
		notes = append(notes, "Look on the site for each unconfirmed row, or ask the user. Only for rows that did not happen, run again with repeatUnconfirmed.")
	}
	return notes
}

// saveResults writes the file to the download folder of the first of the run's browsers that the rules let the caller use now.
func (c *call) saveResults(ctx context.Context, run runs.Run, output string) (path string, err error) {
	content := sheet.CSV(run.Table(false))
	if output == "xlsx" {
		if content, err = sheet.XLSX(run.Table(false)); err != nil {
			return "", err
		}
	}
	stem := cmp.Or(run.Task, "run") + run.StartedAt.Format("-20060102-150405")
	tried := map[string]bool{}
	for _, result := range run.Results {
		if tried[result.BrowserID] {
			continue
		}
		tried[result.BrowserID] = true
		var pass *gate.Pass
		if _, pass, err = c.gate.Admit(ctx, gate.Call{Caller: c.caller, Tool: runToolName, Action: "save", Effect: reads, Browsers: []string{result.Browser}, Trace: c.trace}); err != nil {
			continue
		}
		path, err = pass.SaveFile(stem, "."+output, content)
		if err = pass.End(err); err == nil {
			break
		}
	}
	return path, err
}
