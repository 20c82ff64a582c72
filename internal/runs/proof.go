package runs

import (
	"fmt"

	"cubby/internal/fault"
	"cubby/internal/tasks"
)

// proof follows whether a row's last input has shown an effect. A click on a form that the page's own script rejects ends as well as any other.
type proof struct {
	// lacking is the step of the latest input, until something has shown its effect.
	lacking int
	// hasEntries says that values were entered since the last sign of an effect, and isSubmitted that other input has followed them.
	hasEntries, isSubmitted bool
	// isRead says that the page was read after the latest input.
	isRead bool
}

// add notes a step that has ended well. number counts from 1.
func (p *proof) add(number int, step tasks.Step, report Report) {
	switch tool, action, until := step.ShortTool(), step.Arguments["action"], step.Arguments["until"]; {
	case report.Skipped:
	case report.HasDownload, tool == "wait" && until != "load" && until != "stable":
		p.confirm()
	case readsAtOnce(step), tool == "research_query", tool == "logs", tool == "account":
		p.isRead = true
	case step.Optional && p.lacking == 0: // the task can do without its effect
	case isEntry(step), tool == "upload":
		*p = proof{lacking: number, hasEntries: true}
	case tool == "click", tool == "press", tool == "dialog", tool == "mouse" && action != "hover" && action != "scroll":
		*p = proof{lacking: number, hasEntries: p.hasEntries, isSubmitted: p.hasEntries}
	}
}

// confirm notes a sign of the effect: the site's answer, a download, or what a wait was for.
func (p *proof) confirm() { *p = proof{} }

// doubt is nil for a row that may be called done. Input that only leads up to a read, such as a click on a tab or a word in a filter, needs no server.
func (p *proof) doubt() error {
	if p.lacking == 0 || p.isRead && !p.isSubmitted {
		return nil
	}
	return fault.New(fault.NoAnswer,
		"Cubby saw no answer from the site to this step, and no later step waits for the page's confirmation. End the task with such a wait, and make a step that only tidies up optional.")
}

// note tells of a done row that rests on its read alone.
func (p *proof) note() string {
	if p.lacking == 0 {
		return ""
	}
	return fmt.Sprintf("Step %d got no answer from the site.", p.lacking)
}
