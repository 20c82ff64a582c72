package gate

import (
	"cmp"
	"log/slog"
	"slices"
	"strings"
	"time"

	"cubby/bridge"
	"cubby/internal/activity"
	"cubby/internal/events"
	"cubby/internal/fault"
	"cubby/internal/policy"
	"cubby/internal/presence"
)

// announce says that the call has begun.
func (p *Pass) announce() {
	p.number = p.gate.admitted.Add(1)
	entry := p.entry(nil)
	entry.Outcome = ""
	p.gate.bus.Publish(events.CallBegan{Entry: entry, Browsers: entry.BrowserIDs, Call: p.number})
}

// publish gives the activity record a line for each step of a batch that began, and then one for the call.
func (p *Pass) publish(failure error) {
	if fault.Is(failure, fault.Internal) {
		slog.Error("call failed", "tool", p.call.Tool) // its message can hold page content
	}
	whole := p.entry(failure)
	p.call.Trace.Mark("ended as " + whole.Outcome)
	p.publishSteps(whole)
	if len(p.call.Steps) == 0 && len(p.steps) > 0 {
		whole = withStep(whole, p.steps[0])
	} else if len(p.steps) > 0 {
		whole.Site = siteOfBatch(p.steps, failure != nil)
	}
	if failure == nil && p.answer != "" {
		whole.Outcome = p.answer
	}
	whole = p.withApproval(whole)
	p.gate.bus.Publish(events.CallEnded{Entry: whole, Browsers: whole.BrowserIDs, Call: p.number})
}

// siteOfBatch is that of the step which failed, or else the one that all steps share.
func siteOfBatch(steps []bridge.Step, hasFailed bool) string {
	site := steps[len(steps)-1].Site
	if !hasFailed && slices.ContainsFunc(steps, func(step bridge.Step) bool { return step.Site != site }) {
		return ""
	}
	return site
}

// publishEarly records the steps of a batch that is still running.
func (p *Pass) publishEarly(steps []bridge.Step) {
	p.steps = steps
	p.gate.mu.Lock() // the rules can change meanwhile
	whole := p.entry(nil)
	p.gate.mu.Unlock()
	p.publishSteps(whole)
}

func (p *Pass) publishSteps(whole activity.Entry) {
	rest := p.call.Steps[p.firstStep:]
	for i, declared := range rest[:min(len(rest), len(p.steps))] {
		if i < p.recorded {
			continue
		}
		p.recorded = i + 1
		step, entry := p.steps[i], withStep(whole, p.steps[i])
		entry.Tool, entry.Action, entry.Step, entry.Outcome = declared.Tool, declared.Action, p.firstStep+i+1, cmp.Or(step.Outcome, whole.Outcome)
		if step.EndedAt != 0 {
			entry.Time = time.UnixMilli(step.EndedAt)
		}
		p.gate.bus.Publish(events.CallEnded{Entry: p.withApproval(entry), Browsers: entry.BrowserIDs})
	}
}

func (p *Pass) entry(failure error) activity.Entry {
	entry := activity.Entry{
		Time: time.Now(), Client: p.call.Caller.Name, Agent: p.call.Caller.Principal.ID,
		Tool: p.call.Tool, Action: p.call.Action, Steps: len(p.call.Steps), Site: p.site, Outcome: "ok",
	}
	if failure != nil {
		entry.Outcome = string(fault.From(failure).Code)
	}
	var names []string
	for _, target := range p.targets {
		// A name that no browser has is only something that the agent typed.
		if target.supervisor == nil {
			continue
		}
		id := target.supervisor.ID()
		entry.BrowserIDs, names = append(entry.BrowserIDs, id), append(names, presence.PlainText(strings.TrimSpace(target.name)))
		// The person will want to know which site their rule has refused.
		for _, address := range p.request.URLs {
			if entry.Site == "" && !p.rules.Sites[id].CoversURL(address) {
				entry.Site = policy.HostOf(address)
			}
		}
	}
	entry.Instance = strings.Join(names, " → ")
	return entry
}

func withStep(entry activity.Entry, step bridge.Step) activity.Entry {
	entry.Site, entry.Control, entry.Unconfirmed = cmp.Or(step.Site, entry.Site), presence.PlainText(step.Control), step.Unconfirmed
	return entry
}
