package activity

import (
	"fmt"
	"strings"
	"time"

	"cubby/internal/lang"
)

// Entry is one call, or one step of a batch. It has no field for what was typed, run or read.
// The lines of earlier versions have only the time, client, instance, tool, site and outcome.
type Entry struct {
	Time time.Time `json:"time"`
	// Client is what the agent calls itself, and Agent the client ID that its rules go by.
	Client string `json:"client"`
	Agent  string `json:"agent,omitempty"`
	// Instance is the browser's name at the time. A login copy has two names and two IDs, the source's first.
	Instance   string   `json:"instance,omitempty"`
	BrowserIDs []string `json:"browserIds,omitempty"`
	Tool       string   `json:"tool"`
	// Action tells apart the uses of control_tab and control_mouse.
	Action string `json:"action,omitempty"`
	// Control is the page's name for the element that was acted on, and never its value.
	Control string `json:"control,omitempty"`
	Site    string `json:"site,omitempty"`
	// Step counts from 1 up to Steps. The batch's own line follows those of its steps, and has only Steps.
	Step  int `json:"step,omitempty"`
	Steps int `json:"steps,omitempty"`
	// Outcome is "ok" or an error code. Unconfirmed marks input that was sent without a result in sight.
	Outcome     string `json:"outcome"`
	Unconfirmed bool   `json:"unconfirmed,omitempty"`
	// Approval says how the person let a held call through. Their refusal is the outcome "declined".
	Approval Approval `json:"approval,omitempty"`
}

// Approval is the person's leave for a call that was held.
type Approval string

// The approvals.
const (
	ApprovedOnce Approval = "once"
	// ApprovedForAnHour covers the call that was shown, and those which pass in that hour without a question.
	ApprovedForAnHour Approval = "hour"
)

// Table gives entries as rows for a person, under a heading.
func Table(entries []Entry) [][]string {
	rows := [][]string{{lang.T("Time"), lang.T("Agent"), lang.T("Browser"), lang.T("Tool"), lang.T("Control"), lang.T("Site"), lang.T("Outcome")}}
	for _, e := range entries {
		tool, outcome := strings.TrimSpace(e.Tool+" "+e.Action), e.Outcome
		if e.Step > 0 {
			tool += fmt.Sprintf(" (%d/%d)", e.Step, e.Steps)
		}
		if e.Unconfirmed {
			outcome = lang.T("%s, unconfirmed", outcome)
		}
		switch e.Approval {
		case ApprovedOnce:
			outcome = lang.T("%s, allowed by you", outcome)
		case ApprovedForAnHour:
			outcome = lang.T("%s, allowed by you for an hour", outcome)
		}
		rows = append(rows, []string{e.Time.Local().Format(time.DateTime), e.Client, e.Instance, tool, e.Control, e.Site, outcome})
	}
	return rows
}
