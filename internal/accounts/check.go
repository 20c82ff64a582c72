// Package accounts holds the account checks, which say who is signed in on a site, and judges what a check has seen.
package accounts

import (
	"slices"
	"time"

	"cubby/internal/fault"
)

// State is what a check has found.
type State string

// The states of an account.
const (
	SignedIn     State = "signed_in"
	SignedOut    State = "signed_out"
	OtherAccount State = "other_account"
	Unknown      State = "unknown"
)

// Check says that on the page at URL, the element of Selector names the account. It keeps what it last found.
type Check struct {
	// Site is that of URL. A browser has one check for each.
	Site     string `json:"site"`
	URL      string `json:"url"`
	Selector string `json:"selector"`
	// Expected is the right account. It is empty until the check has first found one.
	Expected string `json:"expected,omitempty"`
	// ByPerson is set for a check that the person has written.
	ByPerson bool `json:"byPerson,omitempty"`

	State State `json:"state"`
	// Other is the wrong account that was found. It stays, and keeps actions off the site, until a check passes or the person accepts it.
	Other string `json:"other,omitempty"`
	// Reason says why the state is unknown or signed out.
	Reason    Reason    `json:"reason,omitempty"`
	CheckedAt time.Time `json:"checkedAt,omitzero"`
}

// Account is who the check last found signed in, if anyone.
func (c Check) Account() string {
	return map[State]string{SignedIn: c.Expected, OtherAccount: c.Other}[c.State]
}

// Refusal says why a run may do nothing on the site. It is nil for a check that has passed.
func (c Check) Refusal() error {
	switch c.State {
	case SignedIn:
		return nil
	case OtherAccount:
		return c.OtherAccountRefusal()
	case SignedOut:
		return fault.New(fault.SignedOut, "Nobody is signed in on %s, so nothing was done there. Sign in, and resume the run.", c.Site)
	default:
		return fault.New(fault.AccountUnknown, "Cubby could not tell who is signed in on %s, so nothing was done there. %v", c.Site, c.Reason.Note())
	}
}

// OtherAccountRefusal is the refusal of an action while Other is set.
func (c Check) OtherAccountRefusal() error {
	return fault.New(fault.OtherAccount, "The check of %s found %q signed in, not %q, so nothing was done there. The user has to sign in as the right account, or accept the change in Cubby's window. control_account checks again.", c.Site, c.Other, c.Expected)
}

// Checks are those of one browser.
type Checks []Check

// Of returns the check of exactly this site, or nil.
func (cs Checks) Of(site string) *Check {
	if i := slices.IndexFunc(cs, func(c Check) bool { return c.Site == site }); i >= 0 {
		return &cs[i]
	}
	return nil
}

// Covering returns the checks that hold on a site: its own, or else all of its domain, whose hosts and ports can share a login.
// extension/src/worker/rules/accounts.js applies the same rule.
func (cs Checks) Covering(site string) Checks {
	if own := cs.Of(site); own != nil {
		return Checks{*own}
	}
	return slices.DeleteFunc(slices.Clone(cs), func(c Check) bool { return DomainOf(c.Site) != DomainOf(site) })
}

// Put adds a check, in place of the one that its site has.
func (cs *Checks) Put(check Check) {
	if own := cs.Of(check.Site); own != nil {
		*own = check
	} else {
		*cs = append(*cs, check)
	}
}

// Admit reports whether an agent may store a check on a site that these checks cover. It may correct one of
// its own that has never found an account. Otherwise it replaces none, and gets around none that has found another account.
func (cs Checks) Admit(check Check) bool {
	return !slices.ContainsFunc(cs, func(c Check) bool {
		return c.Other != "" || c.Site == check.Site && (c.Expected != "" || c.ByPerson)
	})
}

// Passed holds the sites whose checks have passed for one row of a run.
type Passed map[string]bool
