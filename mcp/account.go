package mcp

import (
	"context"
	"time"

	"cubby/internal/accounts"
	"cubby/internal/fault"
	"cubby/internal/gate"
	"cubby/internal/policy"
)

const accountFields = `{site: string, state: "signed_in" | "signed_out" | "other_account" | "unknown", account?: string, checkedAt?: string, expected?: string, reason?: string}[]`

func accountTool() tool {
	return tool{
		name: gate.AccountTool, title: "Check who is signed in", effect: acts, effectOf: effectOfAccount, touches: namedBrowser, run: checkAccount,
		about:  "Checks who is signed in. url and selector (CSS of the account's name) store a check that runs must pass.",
		detail: "It works in a closed browser too.",
		params: []param{
			instanceName, address.saying("A page that names the account."),
			{name: "selector", kind: "string", least: 1, about: "CSS of the visible name or avatar."},
		},
		prepare: prepareAccount,
		reply: replyShape{
			fields: "accounts: " + accountFields + ", note?: string",
			about: "`account` is who was found. `expected` is given while actions on the site are refused, and `reason` for `unknown`. " +
				"With `url` alone, only the checks of that site run. See [who is signed in](../users/accounts.md).",
		},
	}
}

// effectOfAccount counts loading an address of the agent's choice as acting. The pages of stored checks are safe to load again.
func effectOfAccount(c *call) policy.Effect {
	if c.args.has("selector") {
		return acts
	}
	return arranges
}

func prepareAccount(c *call) error {
	switch url := c.args.text(address.name); {
	case c.args.has("selector") && url == "":
		return fault.New(fault.InvalidArgument, "A check needs both url and selector. Give the page that names the account too, or neither to run the stored checks.")
	case c.args.has("selector"):
		_, err := accounts.New(url, c.args.text("selector"))
		return err
	case url != "" && accounts.SiteOf(url) == "":
		return fault.New(fault.InvalidArgument, "%.100q is not the address of a web page. Give the http or https address of a page that names the account.", url)
	}
	return nil
}

type accountReply struct {
	Site      string         `json:"site"`
	State     accounts.State `json:"state"`
	Account   string         `json:"account,omitempty"`
	CheckedAt time.Time      `json:"checkedAt,omitzero"`
	Expected  string         `json:"expected,omitempty"`
	Reason    string         `json:"reason,omitempty"`
}

func describeAccount(check accounts.Check) accountReply {
	reply := accountReply{Site: check.Site, State: check.State, Account: check.Account(), CheckedAt: check.CheckedAt}
	if check.Other != "" {
		reply.Expected = check.Expected
	}
	if check.State == accounts.Unknown {
		reply.Reason = check.Reason.Note().Error()
	}
	return reply
}

func checkAccount(ctx context.Context, c *call) (any, error) {
	defer c.reportWaiting()()
	checks, note, err := runChecks(ctx, c)
	if err != nil {
		return nil, err
	}
	reply := struct {
		Accounts []accountReply `json:"accounts"`
		Note     string         `json:"note,omitempty"`
	}{each(checks, describeAccount), note}
	if c.runTab == nil {
		return reply, nil
	}
	// As a step of a run, it decides the row's outcome.
	for _, check := range checks {
		if err := check.Refusal(); err != nil {
			return reply, err
		}
	}
	if len(checks) == 0 {
		return reply, fault.Relayed(fault.AccountUnknown, note)
	}
	return reply, nil
}

func runChecks(ctx context.Context, c *call) (checks accounts.Checks, note string, err error) {
	name, url := c.args.text(instanceName.name), c.args.text(address.name)
	if !c.args.has("selector") {
		if checks, err = c.pass.CheckAccounts(ctx, name, accounts.SiteOf(url)); len(checks) == 0 {
			note = "There is no check to run. Store one with url and selector while the right account is signed in."
		}
		return checks, note, err
	}
	check, err := accounts.New(url, c.args.text("selector"))
	if err != nil {
		return nil, "", err
	}
	checks, isStored, err := c.pass.StoreCheck(ctx, name, check)
	switch own := checks.Of(check.Site); {
	case isStored && own.Expected == "":
		note = "The first account that this check finds will be the expected one. If someone is signed in, the selector is wrong: give another."
	case isStored:
	case own != nil && own.Expected == "" && !own.ByPerson:
		note = "The check was not stored."
	case own == nil || own.URL != check.URL || own.Selector != check.Selector:
		note = "The site has a check already, which ran in place of this one. Only the user can change it, in Cubby's window."
	}
	return checks, note, err
}
