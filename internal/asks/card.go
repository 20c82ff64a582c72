package asks

import (
	"cubby/bridge"
	"cubby/internal/lang"
)

// Card is what the person has to see before they approve an action or a run. Only the window can show it.
type Card struct {
	// Sites are the hosts whose mode asks. Where there are any, the agent can be allowed there for an hour.
	Sites []string `json:"sites,omitempty"`
	// Account is the one that the browser's check has last found on the site.
	Account string `json:"account,omitempty"`
	// Steps are the agent's, without secrets. The first StepsDone have run, and Page is that of the step ShownStep.
	Steps     []lang.Message `json:"-"`
	StepsDone int            `json:"stepsDone"`
	ShownStep int            `json:"shownStep"`
	Page      *bridge.Page   `json:"page,omitempty"`
	Run       *RunCard       `json:"run,omitempty"`
}

// RunCard is the part of a card that only a run has.
type RunCard struct {
	Task     string       `json:"task,omitempty"`
	Browsers []RunBrowser `json:"browsers"`
	// Sites are the hosts on which the approval holds. Without any, it holds on all.
	Sites []string `json:"sites"`
	// Rows are the first of Total. Each has its browser's name, and then a cell for each column.
	Columns []string   `json:"columns"`
	Rows    [][]string `json:"rows"`
	Total   int        `json:"total"`
	// IsResume says that the run has begun earlier. RepeatsUnconfirmed says that it sends rows again which may have happened.
	IsResume           bool `json:"isResume"`
	RepeatsUnconfirmed bool `json:"repeatsUnconfirmed"`
}

// RunBrowser is one of a run's browsers, with the accounts that are known in it.
type RunBrowser struct {
	Name     string   `json:"name"`
	Accounts []string `json:"accounts"`
}
