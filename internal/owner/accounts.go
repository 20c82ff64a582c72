package owner

import (
	"context"
	"slices"
	"time"

	"cubby/chrome"
	"cubby/internal/accounts"
	"cubby/internal/allowlist"
	"cubby/internal/browsers"
	"cubby/internal/fault"
	"cubby/internal/gate"
	"cubby/internal/lang"
	"cubby/internal/policy"
)

// Each is the method of Owner with the same name.
var (
	RemoveCheck   = operation("remove-check", (*Owner).RemoveCheck)
	AcceptAccount = operation("accept-account", (*Owner).AcceptAccount)
	SetCheck      = operation("set-check", (*Owner).SetCheck)
	CheckAccounts = operation("check-accounts", (*Owner).CheckAccounts)
	OpenSite      = operation("open-site", (*Owner).OpenSite)
)

// Account is an account check as the person sees it. accounts.Check explains the fields.
type Account struct {
	Site     string         `json:"site"`
	URL      string         `json:"url"`
	Selector string         `json:"selector"`
	State    accounts.State `json:"state"`
	Account  string         `json:"account,omitempty"`
	Expected string         `json:"expected,omitempty"`
	Other    string         `json:"other,omitempty"`
	// Reason is a sentence in the person's language.
	Reason    string    `json:"reason,omitempty"`
	CheckedAt time.Time `json:"checkedAt,omitzero"`
}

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

// SetCheck stores a check and runs it. On the same site, the expected account stays.
func (o *Owner) SetCheck(ctx context.Context, a AccountCheck) (Outcome, error) {
	check, err := accounts.New(allowlist.CompleteURL(a.URL), a.Selector)
	if err != nil {
		return Outcome{}, err
	}
	check.ByPerson = true
	return o.change(a.Name, func(s *browsers.Supervisor) error {
		checks, err := s.Checks()
		if err != nil {
			return err
		}
		if own := checks.Of(check.Site); own != nil && own.Site != a.Site {
			return fault.New(fault.InvalidArgument, "The browser has a check for %s already. Change or remove that one.", own.Site)
		} else if own != nil {
			check.Expected, check.Other = own.Expected, own.Other
		}
		err = o.withPass(ctx, a.Name, []string{check.URL}, func(ctx context.Context, pass *gate.Pass) (err error) {
			check, err = pass.TryCheck(ctx, a.Name, check)
			return err
		})
		// While agents are paused, the check is stored all the same, and runs before their next run's first step.
		if err != nil && !fault.Is(err, fault.Paused) {
			return err
		}
		return s.UpdateChecks(func(checks *accounts.Checks) error {
			*checks = slices.DeleteFunc(*checks, func(c accounts.Check) bool { return c.Site == a.Site && c.Site != check.Site })
			checks.Put(check)
			return nil
		})
	})
}

// CheckAccounts runs the check of a site, or without a site all of the browser's. A closed browser is opened for it, and closed again.
func (o *Owner) CheckAccounts(ctx context.Context, a AccountSite) (Outcome, error) {
	return o.change(a.Name, func(s *browsers.Supervisor) error {
		checks, err := s.Checks()
		if err != nil {
			return err
		}
		var urls []string
		if check := checks.Of(a.Site); check != nil {
			urls = append(urls, check.URL)
		} else if a.Site != "" {
			return noCheck(a.Site)
		}
		return o.withPass(ctx, a.Name, urls, func(ctx context.Context, pass *gate.Pass) error {
			_, err := pass.CheckAccounts(ctx, a.Name, a.Site)
			return err
		})
	})
}

// withPass runs a check for the person. Like their runs, it keeps to pauses and site rules.
func (o *Owner) withPass(ctx context.Context, name string, urls []string, work func(context.Context, *gate.Pass) error) error {
	ctx, pass, err := o.c.Gate.Admit(ctx, gate.Call{
		Caller: person(),
		Tool:   gate.AccountTool, Effect: policy.Arranges, Browsers: []string{name}, URLs: urls, Trace: o.c.Trace.Begin(gate.AccountTool),
	})
	if err != nil {
		return err
	}
	return pass.End(work(ctx, pass))
}

// Visit names a browser, and a web page to show in it.
type Visit struct {
	Name string `json:"name"`
	URL  string `json:"url"`
}

// OpenSite opens a browser for the person on a page, such as that of a check where they have to sign in.
func (o *Owner) OpenSite(ctx context.Context, v Visit) (Outcome, error) {
	if policy.HostOf(v.URL) == "" {
		return Outcome{}, fault.New(fault.InvalidArgument, "%.100q is not the address of a web page. Give one that begins with http or https.", v.URL)
	}
	return o.on(v.Name, func(s *browsers.Supervisor) ([]lang.Message, error) {
		opened, err := s.Open(ctx, browsers.Opening{URL: v.URL})
		return opened.Notes, err
	})
}

func accountsOf(instance chrome.Instance) (listed []Account) {
	checks, _ := accounts.Load(instance.AccountsPath()) // damagedChecks reports the failure
	for _, c := range checks {
		account := Account{Site: c.Site, URL: c.URL, Selector: c.Selector, State: c.State, Account: c.Account(), Expected: c.Expected, Other: c.Other, CheckedAt: c.CheckedAt}
		if c.State == accounts.Unknown || c.State == accounts.SignedOut {
			account.Reason = lang.Error(c.Reason.Note())
		}
		listed = append(listed, account)
	}
	return listed
}

func damagedChecks(instances []chrome.Instance) (damage []error) {
	for _, instance := range instances {
		if _, err := accounts.Load(instance.AccountsPath()); err != nil {
			damage = append(damage, err)
		}
	}
	return damage
}
