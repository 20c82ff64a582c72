package policy

import (
	"cmp"
	"maps"
	"slices"

	"cubby/internal/auth"
	"cubby/internal/fault"
)

// Refusal tells an agent that a mode does not allow its call, and what still works. site is "" for the browser's own mode.
func (m Mode) Refusal(browser, site string) error {
	switch {
	case m == Browse && site == "":
		return fault.New(fault.Forbidden, "The user has put %q in the mode browse, which does not allow this call. You can still read, scroll, follow plain links, navigate and close tabs. Only they can change the mode, in Cubby's window or menu.", browser)
	case m == Browse:
		return fault.New(fault.Forbidden, "In %q, the user has put %s in the mode browse, which does not allow this call. You can still read, scroll, follow plain links, navigate and close tabs. Only they can change the mode, in Cubby's window.", browser, site)
	case site == "":
		return fault.New(fault.Forbidden, "The user has made %q read-only, which does not allow this call. Reading pages and screenshots still work. Only they can change the mode, in Cubby's window or menu.", browser)
	}
	return fault.New(fault.Forbidden, "In %q, the user has made %s read-only, which does not allow this call. Reading its open pages and screenshots still work. Only they can change the mode, in Cubby's window.", browser, site)
}

// actions are the kinds that the call is sure to include. One that acts and declares none counts as the most.
func (r Request) actions() []Action {
	if r.Effect == Acts && len(r.Actions) == 0 {
		return []Action{Submit}
	}
	return r.Actions
}

// decideMode refuses what no site of the browser allows, and the opening of an address whose mode forbids that.
// The rest depends on the page, and is decided when the extension has named its site.
func decideMode(modes Modes, browser string, request Request) error {
	for _, address := range request.URLs {
		switch mode := modes.OnURL(address); {
		case request.Effect != Acts || mode.Judge(Navigate) != Refused:
		case mode == modes.Default():
			return mode.Refusal(browser, "")
		default:
			return mode.Refusal(browser, cmp.Or(HostOf(address), "a site that this address may lead to"))
		}
	}
	for _, action := range request.actions() {
		if modes.Loosest().Judge(action) == Refused {
			return modes.Default().Refusal(browser, "")
		}
	}
	return nil
}

// reconsiderMode ends a call that some site now holds or refuses and did not before, since the call may have come to that site.
func reconsiderMode(earlier, modes Modes, browser string, request Request) error {
	hosts := slices.Concat([]string{""}, slices.Sorted(maps.Keys(earlier.Sites)), slices.Sorted(maps.Keys(modes.Sites)))
	for _, host := range hosts {
		for _, action := range slices.Concat(request.actions(), request.PossibleActions) {
			verdict := modes.On(host).Judge(action)
			switch {
			case verdict <= earlier.On(host).Judge(action):
			case verdict == Held && request.Principal.Kind == auth.Person: // their own runs need no approval
			case host == "":
				return fault.New(fault.Forbidden, "The user has just put %q in the mode %s, which has ended the call. Read the page to see what was done.", browser, modes.On(host))
			default:
				return fault.New(fault.Forbidden, "In %q, the user has just put %s in the mode %s, which has ended the call. Read the page to see what was done.", browser, host, modes.On(host))
			}
		}
	}
	return nil
}
