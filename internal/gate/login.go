package gate

import (
	"context"
	"encoding/json"
	"strings"

	"cubby/chrome"
	"cubby/internal/events"
	"cubby/internal/fault"
	"cubby/internal/lang"
	"cubby/internal/policy"
)

// CookieCount is the outcome of a login copy.
type CookieCount struct {
	Copied  int `json:"copied"`
	Skipped int `json:"skipped"`
	// Replaced cookies had another value in the target, and Kept ones are its others on those domains.
	Replaced int `json:"replaced"`
	Kept     int `json:"kept"`
}

// CopyLogin passes the cookies of some domains from one browser to another. They exist here only in memory, undecoded.
func (p *Pass) CopyLogin(ctx context.Context, source, target string, asked []string) (count CookieCount, err error) {
	if chrome.IDOf(source) == chrome.IDOf(target) {
		return count, fault.New(fault.InvalidArgument, "The source and the target are the same browser. Name two different ones.")
	}
	domains, err := p.gate.Allowed.LoginDomains(asked)
	if err != nil {
		return count, err
	}
	err = p.extend(func(request *policy.Request) {
		for _, domain := range domains {
			request.URLs = append(request.URLs, "https://"+domain)
		}
	})
	if err != nil {
		return count, err
	}
	if _, err := p.link(ctx, target); err != nil {
		return count, err
	}
	done, err := p.holdLoginCopy(ctx, source, target, domains)
	if err != nil {
		return count, err
	}
	defer done()
	send := func(browser, method string, cookies json.RawMessage, result any) error {
		reply, err := p.Send(ctx, Command{Browser: browser, Method: method, Params: map[string]any{"domains": domains, "cookies": cookies, "source": source}})
		if err != nil {
			return err
		}
		return json.Unmarshal(reply.Result, result)
	}
	var read struct {
		Cookies json.RawMessage
		Skipped int
	}
	if err = send(source, "readCookies", nil, &read); err == nil {
		err = send(target, "writeCookies", read.Cookies, &count)
	}
	count.Skipped += read.Skipped
	// The target itself reports a copy that replaced cookies, and the person then hears how to undo it.
	if err == nil && count.Replaced == 0 {
		p.gate.bus.Publish(events.Notice{Message: lang.NewMessage("%s copied the logins of %s from %q to %q.", p.call.Caller.Name, strings.Join(domains, ", "), source, target)})
	}
	return count, err
}
