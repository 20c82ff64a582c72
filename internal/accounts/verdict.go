package accounts

import (
	"cmp"
	"net/http"
	"time"
	"unicode/utf8"

	"cubby/internal/fault"
)

const maxName = 200

// Reason says why a check has found no account.
type Reason string

// The reasons. The first two are those of a state of signed out.
const (
	Absent     Reason = "absent"
	Redirected Reason = "redirected"
	NotLoaded  Reason = "not_loaded"
	Loading    Reason = "loading"
	Several    Reason = "several"
	Hidden     Reason = "hidden"
	Nameless   Reason = "nameless"
	TooLong    Reason = "too_long"
)

// Note says the reason in a sentence.
func (r Reason) Note() *fault.Error {
	switch r {
	case Absent:
		return fault.Note("The page has loaded, and names no account there.")
	case Redirected:
		return fault.Note("The page has led on to a sign-in page or to another site.")
	case NotLoaded:
		return fault.Note("The page or its data did not load. Check the address and the network, and try again.")
	case Loading:
		return fault.Note("The page was still loading. Try again.")
	case Several:
		return fault.Note("The selector matches several visible elements. It has to match one.")
	case Hidden:
		return fault.Note("The selector matches only a hidden element, as in a closed menu. It needs a visible one, such as an avatar with the name as its title.")
	case Nameless:
		return fault.Note("The selector's element has no text, title or alt. It needs one that names the account.")
	case TooLong:
		return fault.Note("The selector's element holds too much text for a name. It needs the one that holds the name alone.")
	}
	return fault.Note("The check has not run yet.")
}

// Sighting is what the extension has seen on a check's page.
type Sighting struct {
	// Failed says that the page did not load, or could not be read.
	Failed     bool `json:"failed"`
	HTTPStatus int  `json:"httpStatus"`
	// HasLeft says that the tab has ended on another domain.
	HasLeft bool `json:"hasLeft"`
	// AtSignIn says that the tab was led to another page, which asks for a password.
	AtSignIn bool `json:"atSignIn"`
	// Unrest is "server" or "changing" for a page that did not come to rest.
	Unrest string `json:"unrest"`
	// LacksData says that the page is blank, or that a request to its own domain has failed.
	LacksData bool `json:"lacksData"`
	// Visible counts the visible matches, and Hidden the hidden ones that name something.
	Visible int `json:"visible"`
	Hidden  int `json:"hidden"`
	// Name is what the one visible match says. Says is "nobody" for words such as "Sign in", and "wait" for such as "Loading…".
	Name string `json:"name"`
	Says string `json:"says"`
	// IsPicture says that the one visible match shows a picture.
	IsPicture bool `json:"isPicture"`
}

// judge gives a state only on evidence, and else Unknown.
func (s Sighting) judge(expected string) (State, Reason) {
	isDenied := s.HTTPStatus == http.StatusUnauthorized || s.HTTPStatus == http.StatusForbidden
	isNamed := s.Visible == 1 && s.Name != "" && !s.HasLeft
	switch {
	case s.HTTPStatus >= http.StatusInternalServerError || s.Failed && !isDenied:
		return Unknown, NotLoaded
	case isNamed && s.Name == expected:
		return SignedIn, ""
	case isDenied:
		return SignedOut, Absent
	case s.HTTPStatus >= http.StatusBadRequest:
		return Unknown, NotLoaded
	case s.Says == "wait" || s.Unrest == "server" && !isNamed:
		return Unknown, Loading
	case s.HasLeft || s.AtSignIn:
		return SignedOut, Redirected
	case s.LacksData:
		return Unknown, NotLoaded
	case s.Visible > 1:
		return Unknown, Several
	case utf8.RuneCountInString(s.Name) > maxName:
		return Unknown, TooLong
	case isNamed && s.Says == "" && expected == "":
		return SignedIn, ""
	case isNamed && s.Says == "":
		return OtherAccount, ""
	case s.Unrest != "":
		return Unknown, Loading
	case s.Visible == 0 && s.Hidden > 0:
		return Unknown, Hidden
	case !isNamed && s.IsPicture:
		return Unknown, Nameless
	}
	return SignedOut, Absent
}

// After returns the check with its verdict on a sighting. The first account that it finds becomes the expected one.
func (c Check) After(seen Sighting, now time.Time) Check {
	c.State, c.Reason = seen.judge(c.Expected)
	c.CheckedAt = now.UTC().Truncate(time.Second)
	switch c.State {
	case SignedIn:
		c.Expected, c.Other = cmp.Or(c.Expected, seen.Name), ""
	case OtherAccount:
		c.Other = seen.Name
	case SignedOut, Unknown:
	}
	return c
}

// Flaw says why a new check that has just run could never tell accounts apart, or is nil.
func (c Check) Flaw() error {
	switch {
	case c.Reason == Several || c.Reason == Hidden || c.Reason == Nameless || c.Reason == TooLong:
		return fault.New(fault.InvalidArgument, "The check was not stored. %v", c.Reason.Note())
	case asksFor(c.Selector, c.Account()):
		return errFixedName()
	}
	return nil
}
