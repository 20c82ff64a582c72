package owner

import (
	"context"
	"slices"

	"cubby/chrome"
	"cubby/internal/accounts"
	"cubby/internal/browsers"
	"cubby/internal/fault"
	"cubby/internal/lang"
)

// Each is the method of Owner with the same name.
var (
	RemoveCheck   = operation("remove-check", (*Owner).RemoveCheck)
	AcceptAccount = operation("accept-account", (*Owner).AcceptAccount)
	OpenAccount   = operation("open-account", (*Owner).OpenAccount)
)

// AccountSite names one account check of a browser.
type AccountSite struct {
	Name string `json:"name"`
	Site string `json:"site,omitempty"`
}

// Acceptance makes the other account that a check has found the expected one.
type Acceptance struct {
	AccountSite
	// Account is the one that the person saw. A later check may have found yet another.
	Account string `json:"account"`
}

// AccountCheck is a check as the person writes it. Site is that of the check which it replaces, if it does.
type AccountCheck struct {
	AccountSite
	URL      string `json:"url"`
	Selector string `json:"selector"`
}

func noCheck(site string) error {
	return fault.New(fault.InvalidArgument, "The browser has no account check for %.100q. It may just have been removed.", site)
}

// RemoveCheck ends the checking of a site.
func (o *Owner) RemoveCheck(_ context.Context, a AccountSite) (Outcome, error) {
	return o.changeChecks(a.Name, func(checks *accounts.Checks) error {
		if checks.Of(a.Site) == nil {
			return noCheck(a.Site)
		}
		*checks = slices.DeleteFunc(*checks, func(c accounts.Check) bool { return c.Site == a.Site })
		return nil
	})
}

// AcceptAccount lets agents act on the site again, as the account that its check has found.
func (o *Owner) AcceptAccount(_ context.Context, a Acceptance) (Outcome, error) {
	return o.changeChecks(a.Name, func(checks *accounts.Checks) error {
		check := checks.Of(a.Site)
		if check == nil {
			return noCheck(a.Site)
		}
		if check.Other == "" || check.Other != a.Account {
			return fault.New(fault.InvalidArgument, "%.100q is not the other account that the check last found, so nothing was changed. Look at the check again.", a.Account)
		}
		check.Expected, check.Other = check.Other, ""
		if check.State == accounts.OtherAccount {
			check.State = accounts.SignedIn
		}
		return nil
	})
}

func (o *Owner) changeChecks(name string, change func(*accounts.Checks) error) (Outcome, error) {
	return o.change(name, func(s *browsers.Supervisor) error { return s.UpdateChecks(change) })
}

// OpenAccount opens the browser on the page of a check, where the person can sign in.
func (o *Owner) OpenAccount(ctx context.Context, a AccountSite) (Outcome, error) {
	return o.on(a.Name, func(s *browsers.Supervisor) ([]lang.Message, error) {
		checks, err := s.Checks()
		if err != nil {
			return nil, err
		}
		check := checks.Of(a.Site)
		if check == nil {
			return nil, noCheck(a.Site)
		}
		opened, err := s.Open(ctx, browsers.Opening{URL: check.URL})
		return opened.Notes, err
	})
}

func damagedChecks(instances []chrome.Instance) (damage []error) {
	for _, instance := range instances {
		if _, err := accounts.Load(instance.AccountsPath()); err != nil {
			damage = append(damage, err)
		}
	}
	return damage
}
