package runs

import (
	"context"
	"encoding/json"

	"cubby/internal/gate"
	"cubby/internal/presence"
	"cubby/internal/tasks"
)

// Tools is the tool table, as a run needs it. Package mcp implements it.
type Tools interface {
	// CheckStep refuses a step that no browser could run. Its values are filled in.
	CheckStep(step tasks.Step) error
	// CheckFiles refuses a step with a file that it could not use in the named browser.
	CheckFiles(browser string, step tasks.Step) error
	// Borrow opens the browser with this ID if it is closed. It waits for room under maxOpenForRuns.
	Borrow(ctx context.Context, caller presence.Caller, browser string, steps []tasks.Step) (Browser, error)
}

// Browser is one that a run has borrowed.
type Browser interface {
	OpenTab(ctx context.Context) (Tab, error)
	GiveBack()
}

// Tab is a run's own tab.
type Tab interface {
	// Do sends one step through the gate. It calls beforeSending once the rules and the account check have allowed the step,
	// and sends nothing if that fails.
	Do(ctx context.Context, step tasks.Step, beforeSending func() error) (Report, error)
	// AwaitAnswer waits for the answers to what the actions so far have set off.
	AwaitAnswer(ctx context.Context) (gate.Answer, error)
	Close()
}

// Report is what is known of a step, also of one that has failed.
type Report struct {
	gate.Evidence
	// Value is what the step's "as" keeps. IsPartial says that the page may have more of it.
	Value     json.RawMessage
	IsPartial bool
	// HasDownload says that the step has begun one.
	HasDownload bool
	// HTTPStatus, NetworkError and Invalid say what went wrong with the page that the step led to.
	HTTPStatus   int
	NetworkError string
	Invalid      []string
}

// acts reports whether a step can change something, so that it must not be sent twice.
// A fixed address on the way to a form or a read may be opened again.
func acts(steps []tasks.Step, index int) bool {
	switch step := steps[index]; step.ShortTool() {
	case "page", "wait", "screenshot", "logs", "account":
		return false
	case "extract":
		return step.Arguments["next"] != nil
	case "research_query":
		return step.HasNameIn("url")
	case "navigate":
		return step.HasNameIn("url") || index == len(steps)-1
	}
	return true
}

func actsFrom(steps []tasks.Step, index int) bool {
	for ; index < len(steps); index++ {
		if acts(steps, index) {
			return true
		}
	}
	return false
}

// isEntry reports whether a step only enters a value. What a page asks its server meanwhile, such as suggestions, decides no row.
func isEntry(step tasks.Step) bool { return step.ShortTool() == "fill" || step.ShortTool() == "choose" }

// readsAtOnce reports whether a step takes the page as it is, even while its data is loading.
func readsAtOnce(step tasks.Step) bool {
	tool := step.ShortTool()
	return tool == "page" || tool == "extract" || tool == "screenshot" || tool == "exec"
}

// leavesPage reports whether a step would cut off the requests of the page that the tab shows.
func leavesPage(step tasks.Step) bool {
	tool := step.ShortTool()
	return tool == "navigate" || tool == "research_query" || tool == "tab"
}
