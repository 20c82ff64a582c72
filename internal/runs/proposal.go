package runs

import (
	"fmt"
	"slices"
	"strings"

	"cubby/internal/fault"
	"cubby/internal/gate"
	"cubby/internal/presence"
	"cubby/internal/tasks"
)

// shownRows is how many of a run's rows the person sees before they approve it.
const shownRows = 10

// Approver decides on a run before it starts or goes on, and may wait for the person. It is called with no lock held.
// It gives nil for a run that needs no approval, and else a function to call once the run has begun.
type Approver func(gate.Proposal) (done func(), err error)

// StartApproved is Start for an agent. The plan that the person has seen is the one that runs, whatever becomes of its task or its file.
func (e *Engine) StartApproved(caller presence.Caller, request Request, approve Approver) (Started, error) {
	p, err := e.newPlan(caller, request)
	if err != nil {
		return Started{}, err
	}
	e.mu.Lock()
	earlier, resume := e.earlierRun(caller, request, p)
	proposal := p.propose(p.Items, nil)
	proposal.Card.RepeatsUnconfirmed = request.RepeatUnconfirmed
	if resume != nil {
		proposal = earlier.proposeResume(*resume)
	}
	e.unlock()
	if earlier != nil && resume == nil {
		return Started{ID: earlier.id, Joined: true}, nil
	}
	done, err := approve(proposal)
	if err != nil {
		return Started{}, err
	}
	if caller.IsApproved = done != nil; caller.IsApproved {
		caller.ApprovedSites = strings.Join(proposal.Sites(), " ")
		defer done()
	}
	return e.start(caller, request, p)
}

// ResumeApproved is Resume for an agent.
func (e *Engine) ResumeApproved(caller presence.Caller, id string, repeat Repeat, approve Approver) error {
	e.mu.Lock()
	var proposal gate.Proposal
	r, err := e.findToChange(caller.Principal, id)
	if err == nil && r.job == nil && r.Input != nil {
		proposal = r.proposeResume(repeat)
	}
	e.unlock()
	if err == nil && proposal.Card.Total > 0 {
		var done func()
		if done, err = approve(proposal); done != nil {
			caller.IsApproved, caller.ApprovedSites = true, strings.Join(proposal.Sites(), " ")
			defer done()
		}
	}
	if err != nil {
		return err
	}
	return e.Resume(caller, id, repeat)
}

func (r *run) proposeResume(repeat Repeat) gate.Proposal {
	var items []item
	var wasHeld, repeats bool
	for i, p := range r.progress {
		if isRepeated := p.isUnchecked() && repeat.covers(i); isRepeated || p.isRepeatable() {
			items, repeats = append(items, r.Items[i]), repeats || isRepeated
			wasHeld = wasHeld || p.Error != nil && p.Error.Code == fault.NeedsApproval
		}
	}
	proposal := r.propose(items, r.status.Secret)
	proposal.Digest, proposal.WasHeld = digestOf(r.id, items), wasHeld
	proposal.Card.IsResume, proposal.Card.RepeatsUnconfirmed = true, repeats
	return proposal
}

// propose describes some of a plan's items. secret has the steps that were seen to type into a secret field.
func (p *plan) propose(items []item, secret map[int]bool) gate.Proposal {
	in := p.Input
	proposal := gate.Proposal{Digest: p.Call}
	card := &proposal.Card
	card.Task, card.Total, card.Columns = p.Task, len(items), append([]string{}, tasks.Parameters(in.Steps)...)
	var hidden []string
	for i, step := range in.Steps {
		proposal.MaySubmit = proposal.MaySubmit || maySubmit(step)
		if typed := (tasks.Step{Arguments: pick(step.Arguments, "value", "key")}); secret[i] || step.TypesSecret() {
			hidden = append(hidden, typed.Names()...)
		}
		if !step.HasNameIn("value") {
			step = step.ForPerson(secret[i])
		}
		proposal.Steps = append(proposal.Steps, step)
	}
	browsers, addresses := map[string]bool{}, map[string]bool{}
	for _, it := range items {
		values := in.valuesOf(it)
		if !browsers[it.Browser] {
			browsers[it.Browser], proposal.Browsers = true, append(proposal.Browsers, it.Browser)
		}
		for _, step := range in.Steps {
			if step.Arguments["url"] == nil {
				continue
			}
			if address := addressOf(step, values); !addresses[address] {
				addresses[address], proposal.URLs = true, append(proposal.URLs, address)
			}
		}
		if len(card.Rows) < shownRows {
			card.Rows = append(card.Rows, append([]string{it.Browser}, cellsOf(values, card.Columns, hidden)...))
		}
	}
	return proposal
}

func cellsOf(values tasks.Values, columns, hidden []string) []string {
	cells := make([]string, len(columns))
	for i, column := range columns {
		for _, value := range pick(values, column) {
			cells[i] = textOf(value)
		}
		if slices.ContainsFunc(hidden, sameName(column)) || tasks.SoundsSecret(column, cells[i]) {
			cells[i] = tasks.HiddenText
		}
	}
	return cells
}

// maySubmit is false only for a step that the mode ask never holds. Only its page could tell a link from a button, or a field from a switch.
func maySubmit(step tasks.Step) bool {
	switch step.ShortTool() {
	case "page", "wait", "screenshot", "logs", "account", "tab":
		return false
	case "navigate", "research_query":
		address := strings.ToLower(fmt.Sprint(step.Arguments["url"]))
		return !strings.HasPrefix(address, "http") && !strings.HasPrefix(address, "{{") && address != "about:blank"
	case "extract":
		return step.Arguments["next"] != nil
	case "mouse":
		return step.Arguments["action"] != "hover" && step.Arguments["action"] != "scroll"
	}
	return true
}
