package gate

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"cubby/internal/asks"
	"cubby/internal/auth"
	"cubby/internal/fault"
	"cubby/internal/lang"
	"cubby/internal/policy"
)

// modeTerms go with a call, since only the extension knows the site of a tab or a frame, and the kind of a target.
type modeTerms struct {
	policy.Modes
	// Granted are the hosts on which the person has allowed this agent for an hour, or this run.
	Granted []string `json:"granted,omitempty"`
	// IsApproved is set for a step of a run that the person has started, or approved for any site.
	IsApproved bool `json:"isApproved,omitempty"`
}

// modeTermsFor gives nil where there is nothing to enforce.
func (p *Pass) modeTermsFor(modes policy.Modes, id string) any {
	if modes.Strictest() == policy.Full {
		return nil
	}
	caller := p.call.Caller
	p.granted = p.grantedSites(id)
	lifted := slices.Clone(p.granted)
	for site := range strings.FieldsSeq(caller.ApprovedSites) {
		bare := strings.TrimPrefix(site, "www.") // many sites redirect between the two
		lifted = append(lifted, bare, "www."+bare)
	}
	return modeTerms{modes, lifted, caller.IsApproved && caller.ApprovedSites == "" || caller.Principal.Kind == auth.Person}
}

func (p *Pass) grantedSites(id string) (sites []string) {
	for _, grant := range p.gate.asks.Grants() {
		if grant.Browser == id && grant.Principal == p.call.Caller.Principal && grant.Agent == p.agentTitle() {
			sites = append(sites, grant.Site)
		}
	}
	return sites
}

// mayAsk reports whether any site of a browser is in the mode ask.
func mayAsk(modes policy.Modes) bool {
	return modes.Default() == policy.Ask || slices.Contains(slices.Collect(maps.Values(modes.Sites)), policy.Ask)
}

func sameModes(a, b policy.Modes) bool {
	return a.Default() == b.Default() && maps.Equal(a.Sites, b.Sites)
}

// followModes ends the grants of browsers whose modes have changed, so that none comes back with an earlier mode.
func (g *Gate) followModes() {
	g.mu.Lock()
	earlier, now := g.modes, g.rules.Current().Modes
	g.modes = now
	g.mu.Unlock()
	g.asks.EndGrants(func(grant asks.Grant) bool {
		return grant.Principal.Disconnected() != nil || !sameModes(earlier[grant.Browser], now[grant.Browser])
	})
}

// refuseScriptAddress is for the addresses that a browser opens without its extension. See demandOfAddress there.
func (p *Pass) refuseScriptAddress(id, address string) error {
	scheme, _, _ := strings.Cut(strings.ToLower(address), ":")
	if slices.Contains([]string{"", "http", "https", "about", "file"}, scheme) || p.gate.rules.Current().Modes[id].Strictest() == policy.Full {
		return nil
	}
	return fault.New(fault.Forbidden, "This browser's mode lets this tool open only web addresses, so nothing was done. Leave out the address.")
}

// holdLoginCopy goes by the modes of both browsers, since a login that leaves a guarded browser is no longer guarded.
func (p *Pass) holdLoginCopy(ctx context.Context, source, target string, domains []string) (done func(), err error) {
	rules, isHeld := p.gate.rules.Current(), false
	for _, browser := range p.request.Browsers {
		modes := rules.Modes[browser.ID]
		for _, host := range slices.Concat(domains, slices.Collect(maps.Keys(modes.Sites))) {
			if mode := modes.On(host); !policy.Sites(domains).Covers(host) {
				continue
			} else if mode.Judge(policy.Submit) == policy.Refused {
				return nil, mode.Refusal(browser.Name, host)
			} else if mode == policy.Ask {
				isHeld = true
			}
		}
	}
	if !isHeld {
		return func() {}, nil
	}
	deed := lang.NewMessage("Copy the logins of %s from %q to %q.", strings.Join(domains, ", "), source, target)
	return p.hold(ctx, target, deed, fmt.Sprint(p.request.Browsers, domains))
}
