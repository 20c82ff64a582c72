// Package runs does a task's steps in many browsers, once for each row, and never twice.
// docs/developers/runs.md explains the journal and the outcomes.
package runs

import (
	"encoding/json"
	"time"

	"cubby/internal/auth"
	"cubby/internal/fault"
	"cubby/internal/lang"
	"cubby/internal/presence"
	"cubby/internal/tasks"
)

// State says whether a run is at work.
type State string

// The states of a run.
const (
	Running State = "running"
	// Finished says that every row has had its turn, whatever came of it.
	Finished State = "done"
	// Stopped says that the run was cancelled or interrupted, or has given up.
	Stopped State = "stopped"
)

// Outcome is what came of one row in one browser.
type Outcome string

// The outcomes.
const (
	Done Outcome = "done"
	// Failed says that it is known where the row stopped.
	Failed Outcome = "failed"
	// Unconfirmed says that an action may or may not have had its effect.
	Unconfirmed  Outcome = "unconfirmed"
	SignedOut    Outcome = "signed_out"
	OtherAccount Outcome = "other_account"
	Refused      Outcome = "refused"
	Waiting      Outcome = "waiting"
)

// Run is a run at one moment, with only the browsers that the reader may see.
type Run struct {
	ID string `json:"run"`
	// Task is the name of the saved task, if the run has one.
	Task string `json:"task,omitempty"`
	// By is the name of whoever started the run.
	By    string `json:"by"`
	State State  `json:"state"`
	// Reason says why the run has stopped, or why its task was not saved.
	Reason    *Problem  `json:"reason,omitempty"`
	StartedAt time.Time `json:"startedAt"`
	EndedAt   time.Time `json:"endedAt,omitzero"`
	// Total is the number of results, and Counts that of each outcome.
	Total  int             `json:"total"`
	Counts map[Outcome]int `json:"counts"`
	// Unchecked counts the unconfirmed rows that nobody has checked yet.
	Unchecked int `json:"unchecked,omitempty"`
	// CanResume says that a resume would try some row, without repeating an unconfirmed one.
	CanResume bool `json:"canResume,omitempty"`
	// Names are those under which the steps keep values, in the order of the steps.
	Names []string `json:"names,omitempty"`
	// Saved is set if the run has kept its task under the name in Task.
	Saved *Saved `json:"saved,omitempty"`
	// Description and Steps are for the person alone, while the run can be resumed.
	Description string       `json:"description,omitempty"`
	Steps       []tasks.Step `json:"steps,omitempty"`
	// Output is the kind of file that the starting call asked for, until its caller has had the results.
	Output string `json:"-"`
	// Results keep their order for the life of the run. A list of runs leaves them out.
	Results []Result `json:"results,omitempty"`
}

// Saved says how a task was kept.
type Saved struct {
	Parameters []string `json:"parameters,omitempty"`
	// Replaced says that a task with other steps had the name.
	Replaced bool `json:"replaced,omitempty"`
}

// Result is that of one row in one browser.
type Result struct {
	// Index is the result's place in the whole run, by which Resume and Check name it.
	Index     int    `json:"index"`
	BrowserID string `json:"browserId"`
	Browser   string `json:"isolationName"`
	// Row is the row's number in its file, or counts from 1 in a call's list. It is 0 in a run without rows.
	Row     int                        `json:"row,omitempty"`
	Outcome Outcome                    `json:"outcome"`
	Values  map[string]json.RawMessage `json:"values,omitempty"`
	// FailedStep counts from 1.
	FailedStep int      `json:"failedStep,omitempty"`
	Error      *Problem `json:"error,omitempty"`
	// Note says that a kept value may be incomplete.
	Note string `json:"note,omitempty"`
	// Checked says that somebody has looked at this unconfirmed row, so that it holds up no later run.
	Checked bool `json:"checked,omitempty"`
	// Elsewhere says that the row was not tried, because of what another run did with it.
	Elsewhere bool `json:"-"`
	// Input and Site tell the person what an unconfirmed row was, and the origin at which to look for it. No agent gets them.
	Input map[string]string `json:"input,omitempty"`
	Site  string            `json:"site,omitempty"`
}

// Problem is a failure as a journal keeps it.
type Problem struct {
	Code fault.Code `json:"code"`
	// Message is in English, for agents.
	Message string `json:"message"`
	// Translated is the message in Chinese, if Cubby has that. The person may change the language later.
	Translated string `json:"translated,omitempty"`
}

func problemOf(err error) *Problem {
	if err == nil {
		return nil
	}
	known := fault.From(err)
	problem := &Problem{Code: known.Code, Message: known.Error()}
	if translated := lang.ChineseError(known); translated != problem.Message {
		problem.Translated = translated
	}
	return problem
}

// ForPerson is the message for the window, the tray and the command line.
func (p *Problem) ForPerson() string {
	if p.Translated != "" && lang.Current() == lang.Chinese {
		return p.Translated
	}
	return p.Message
}

// Person is the caller of the person's own runs. The activity record shows name, such as "Window" or "Schedule".
func Person(name string) presence.Caller {
	return presence.NewCaller(auth.Principal{Kind: auth.Person}, "person", name)
}
