package gate

import (
	"context"
	"fmt"
	"strings"

	"cubby/bridge"
	"cubby/internal/accounts"
	"cubby/internal/browsers"
	"cubby/internal/fault"
)

// heldSite is an account check as the extension applies it, since only that knows the site of a tab or a frame.
type heldSite struct {
	Site string `json:"site"`
	// Domain is empty for all sites.
	Domain  string       `json:"domain"`
	Refusal *siteRefusal `json:"refusal,omitempty"`
	// StopsReads is set for a check that a run has yet to pass.
	StopsReads bool `json:"stopsReads,omitempty"`
}

type siteRefusal struct {
	Code    fault.Code `json:"code"`
	Message string     `json:"message"`
}

func refusalOf(err error) *siteRefusal { return &siteRefusal{fault.From(err).Code, err.Error()} }

// unchecked is how the extension says which check a step has come to.
func unchecked(site string) *siteRefusal {
	return &siteRefusal{fault.AccountUnknown, fmt.Sprintf("The account on %q has not been checked, so nothing was done.", site)}
}

// heldSites gives the browser's checks if any of them can stop the call, and else nil.
func (p *Pass) heldSites(supervisor *browsers.Supervisor) any {
	checks, err := supervisor.Checks()
	if err != nil {
		return []heldSite{{Refusal: refusalOf(err)}}
	}
	held, stopsAny := make([]heldSite, len(checks)), false
	for i, check := range checks {
		held[i] = heldSite{Site: check.Site, Domain: accounts.DomainOf(check.Site)}
		if p.passed != nil && !p.passed[check.Site] {
			held[i].Refusal, held[i].StopsReads = unchecked(check.Site), true
		} else if check.Other != "" {
			held[i].Refusal = refusalOf(check.OtherAccountRefusal())
		}
		stopsAny = stopsAny || held[i].Refusal != nil
	}
	if !stopsAny {
		return nil
	}
	return held
}

// RequireAccount runs the checks that a step of a run has to pass, and adds them to passed. They are those of
// the address that the step opens, or else of tabURL. Send does the same for a site that the step turns out to reach.
func (p *Pass) RequireAccount(ctx context.Context, name, tabURL string, passed accounts.Passed) error {
	p.passed = passed
	if len(p.request.URLs) > 0 {
		tabURL = p.request.URLs[0]
	}
	return p.passChecks(ctx, name, accounts.SiteOf(tabURL))
}

func (p *Pass) passChecks(ctx context.Context, name, site string) error {
	supervisor, err := p.supervisor(name)
	if err != nil {
		return err
	}
	checks, err := supervisor.Checks()
	if err != nil {
		return err
	}
	for _, check := range checks.Covering(site) {
		if p.passed[check.Site] {
			continue
		}
		if check, err = p.runCheck(ctx, name, check); err != nil {
			return err
		} else if err := check.Refusal(); err != nil {
			return err
		}
		p.passed[check.Site] = true
	}
	return nil
}

// checkingAccounts sends a command. Where the extension stops a step of a run before an unchecked site,
// which it does only before any input, this runs that check and sends the step again.
func (p *Pass) checkingAccounts(ctx context.Context, command Command, send func() (bridge.Reply, error)) (bridge.Reply, error) {
	for {
		reply, err := send()
		if p.passed == nil {
			return reply, err
		}
		if site := p.uncheckedSiteOf(command.Browser, err); site != "" {
			if err := p.passChecks(ctx, command.Browser, site); err != nil {
				return bridge.Reply{}, err
			}
			continue
		}
		// This one step both opens an address and reads the page that it leads to.
		if err == nil && command.Method == "research" && len(reply.Steps) > 0 {
			if err := p.passChecks(ctx, command.Browser, accounts.SiteOf("http://"+reply.Steps[0].Site)); err != nil {
				return bridge.Reply{}, err
			}
		}
		return reply, err
	}
}

// uncheckedSiteOf returns the site whose check has stopped a step, or "".
func (p *Pass) uncheckedSiteOf(name string, failure error) string {
	supervisor, err := p.supervisor(name)
	if err != nil || !fault.Is(failure, fault.AccountUnknown) {
		return ""
	}
	checks, _ := supervisor.Checks() // without them, the step stays refused
	for _, check := range checks {
		if !p.passed[check.Site] && strings.Contains(failure.Error(), unchecked(check.Site).Message) {
			return check.Site
		}
	}
	return ""
}
