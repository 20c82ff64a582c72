package gate

import (
	"context"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"cubby/internal/asks"
	"cubby/internal/lang"
	"cubby/internal/policy"
	"cubby/internal/tasks"
)

// Proposal is a run that an agent wants to start or resume.
type Proposal struct {
	// Digest stands for its steps, browsers and rows.
	Digest string
	// Steps have no secrets.
	Steps []tasks.Step
	// Browsers are IDs. URLs are the addresses that it opens, with "" for one that is not known yet.
	Browsers, URLs []string
	// MaySubmit says that some step could be held.
	MaySubmit bool
	// WasHeld says that it has come to a site that asks, though none of its addresses is there.
	WasHeld bool
	// Card has the browsers' IDs in the first cell of its rows, and lacks the list of browsers.
	Card asks.RunCard
}

// Sites are the hosts that an approval covers. It is nil, for any site, where the addresses do not tell where the run acts.
func (run Proposal) Sites() (hosts []string) {
	for _, address := range run.URLs {
		hosts = append(hosts, authorityOf(address))
	}
	if run.WasHeld || slices.Contains(hosts, "") {
		return nil
	}
	slices.Sort(hosts)
	return slices.Compact(hosts)
}

// HoldRun asks the person to approve a run, if it may act where the mode is ask. done is nil for a run that needs no approval.
func (p *Pass) HoldRun(ctx context.Context, run Proposal) (done func(), err error) {
	var hosts []string
	for _, address := range run.URLs {
		hosts = append(hosts, authorityOf(address))
	}
	hosts = slices.Compact(hosts)
	rules, isHeld := p.gate.rules.Current(), false
	card, names := run.Card, map[string]string{}
	for _, id := range run.Browsers {
		names[id], _ = p.gate.NameOf(id) // the run itself reports a browser that has gone
		card.Browsers = append(card.Browsers, asks.RunBrowser{Name: names[id], Accounts: p.gate.accountsOn(id, hosts)})
		isHeld = isHeld || p.asksIn(id, rules.Modes[id], run)
	}
	if !isHeld {
		return nil, nil
	}
	for _, row := range card.Rows {
		row[0] = names[row[0]]
	}
	card.Sites = run.Sites()
	held := p.newHeld(card.Browsers[0].Name, lang.NewMessage("Run a task. Steps: %d. Browsers: %d.", len(run.Steps), len(run.Browsers)))
	held.Card = &asks.Card{Run: &card}
	for _, step := range run.Steps {
		held.Card.Steps = append(held.Card.Steps, step.Describe())
	}
	for _, id := range run.Browsers {
		held.Modes[id], held.Entry.BrowserIDs = rules.Modes[id], append(held.Entry.BrowserIDs, id)
	}
	held.Entry.Instance = strings.Join(slices.Sorted(maps.Values(names)), ", ")
	return p.awaitHeld(ctx, p.keyOf(run.Digest, fmt.Sprint(card.RepeatsUnconfirmed, card.Sites)), held)
}

// asksIn reports whether a run needs approval for one of its browsers.
func (p *Pass) asksIn(id string, modes policy.Modes, run Proposal) bool {
	if !run.MaySubmit || !mayAsk(modes) {
		return false
	}
	granted := p.grantedSites(id)
	return run.WasHeld || len(run.URLs) == 0 || slices.ContainsFunc(run.URLs, func(address string) bool {
		host := policy.HostOf(address)
		return host == "" || modes.On(host) == policy.Ask && !slices.Contains(granted, authorityOf(address))
	})
}

// authorityOf gives an address's host with its port.
func authorityOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return strings.ToLower(parsed.Host)
}
