package accounts

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"cubby/internal/fault"
	"cubby/internal/lazy"
	"cubby/internal/policy"
)

const maxLength = 2000

var (
	// A ref or a frame's number means nothing in the next tab.
	numbered = lazy.Regexp(`(^|>>)\s*(@|frame=)\d+\s*($|>>)`)
	words    = lazy.Regexp(`(?:^|>>)\s*(?:text|label|row)=(.*?)(?:\s>>|$)`)
	// attribute matches a test of an attribute's value in CSS.
	attribute = lazy.Regexp(`\[\s*([\w-]+)\s*[~|^$*]?=([^\]]*)\]`)
	// These attributes name a part of the page, so "user" in them is no account.
	structural = lazy.Regexp(`^(id|class|name|role|type|data-(test|qa|cy|e2e).*)$`)
)

// New returns a check that has not run yet.
func New(address, selector string) (Check, error) {
	check := Check{Site: SiteOf(address), URL: address, Selector: strings.TrimSpace(selector), State: Unknown}
	steps := strings.Split(check.Selector, ">>")
	switch {
	case policy.HostOf(address) == "" || len(address) > maxLength:
		return check, fault.New(fault.InvalidArgument, "%.100q is not the address of a web page. Give the http or https address of a page that names the account.", address)
	case check.Selector == "" || utf8.RuneCountInString(selector) > maxLength:
		return check, fault.New(fault.InvalidArgument, "The selector is blank or too long. Give a CSS selector of the element that names the account.")
	case numbered().MatchString(check.Selector):
		return check, fault.New(fault.InvalidArgument, "A ref or a frame's number does not last, so the check was not stored. Give a CSS selector of the element that names the account.")
	case words().MatchString(strings.TrimPrefix(steps[len(steps)-1], ">")):
		return check, errFixedName()
	}
	return check, nil
}

func errFixedName() error {
	return fault.New(fault.InvalidArgument, "This selector finds its element by the words in it, so it could never find another account, and the check was not stored. Give a CSS selector of the place where the name stands, such as \"header .user-name\".")
}

// asksFor reports whether the selector looks for this very account, as img[title=ann] does.
func asksFor(selector, account string) bool {
	var values []string
	for _, match := range words().FindAllStringSubmatch(selector, -1) {
		values = append(values, match[1])
	}
	for _, match := range attribute().FindAllStringSubmatch(selector, -1) {
		if !structural().MatchString(match[1]) {
			values = append(values, match[2])
		}
	}
	// The words at its end are the likeliest to be the name itself, as in "Signed in as ann".
	name := wordsOf(account)
	return len(name) > 0 && slices.ContainsFunc(values, func(value string) bool { return slices.Contains(wordsOf(value), name[len(name)-1]) })
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
