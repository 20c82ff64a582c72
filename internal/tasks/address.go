package tasks

import (
	"net/url"
	"regexp"
	"strings"
	"unicode"

	"cubby/internal/fault"
	"cubby/internal/lazy"
)

var (
	webAddress  = lazy.Regexp(`(?i)^https?://[^/\\?#]`)
	addressHead = lazy.Regexp(`(?i)^(https?|file)://`)
	hostAndPort = lazy.Regexp(`^[\pL\pN_-]+(\.[\pL\pN_-]+)*(:\d+)?$`)
	hostLabel   = lazy.Regexp(`^[\pL\p{Nd}_-]+$`)
	digits      = lazy.Regexp(`^\d+$`)
	noSegment   = lazy.Regexp(`(?i)^(\.|%2e){0,2}$`)
)

// address encodes each value for its part of the address. A value chooses the site only where the task leaves the site open.
func (t template) address(values []string) (string, error) {
	// A browser drops these characters, so they must not hide where a part ends.
	t.text = strings.NewReplacer("\t", "", "\r", "", "\n", "").Replace(strings.TrimSpace(t.text))
	startsWithName := strings.HasPrefix(t.text, hole)
	head := addressHead().FindString(t.text)
	if head == "" && !startsWithName {
		return "", t.misplaced(0, fault.Note("Begin the address with http:// or https://."))
	}
	return t.expand(func(i int, before, after string) (string, error) {
		switch rest := before[len(head):]; {
		case before == "":
			return t.wholeAddress(strings.TrimSpace(values[i]), after)
		case strings.ContainsAny(rest, "?#"):
			return percentEncode(values[i]), nil
		case startsWithName || strings.ContainsAny(strings.TrimLeft(rest, `/\`), `/\`) || strings.EqualFold(head, "file://") && rest != "":
			// No encoding keeps a browser from reading a part that is only dots as a way up.
			segment := before[strings.LastIndexAny(before, `/\`)+1:] + values[i] + upTo(after, `/\?#`)
			if noSegment().MatchString(strings.ReplaceAll(segment, hole, "")) && noSegment().MatchString(percentEncode(values[i])) {
				return "", t.unfit(i, fault.Note("It is empty or only dots, so the address would be that of another page."))
			}
			return percentEncode(values[i]), nil
		default:
			return t.inAuthority(i, values[i], rest, upTo(after, `/\?#`))
		}
	})
}

// wholeAddress checks a value that is the address, or its beginning.
func (t template) wholeAddress(value, after string) (string, error) {
	switch {
	case after != "" && !strings.ContainsAny(after[:1], "/?#"):
		return "", t.misplaced(0, fault.Note("Begin the address with http:// or https://."))
	case !webAddress().MatchString(value) || strings.ContainsFunc(value, unicode.IsControl):
		return "", t.unfit(0, fault.Note("It has to be an address that begins with http:// or https://."))
	case after != "" && strings.ContainsAny(value, "?#"):
		return "", t.unfit(0, fault.Note("The address goes on after it, so it cannot hold ? or #."))
	case strings.HasPrefix(after, "/"):
		return strings.TrimRight(value, "/"), nil
	}
	return value, nil
}

// inAuthority checks a value between the // and the path. before and after are the rest of that part.
func (t template) inAuthority(i int, value, before, after string) (string, error) {
	if strings.Contains(after, "@") {
		return percentEncode(value), nil
	}
	before = before[strings.LastIndex(before, "@")+1:]
	var form *regexp.Regexp
	switch {
	case before == "" && upTo(after, ":") == "":
		form = hostAndPort()
	case strings.HasSuffix(before, ":") && after == "":
		form = digits()
	case strings.Contains(strings.TrimRight(upTo(after, ":"), "."), "."):
		form = hostLabel()
	default:
		return "", t.misplaced(i, fault.Note("It could change the site. Put a / before it."))
	}
	if value = strings.TrimSpace(value); !form.MatchString(value) {
		return "", t.unfit(i, fault.Note("It is part of the site's name, and would lead to another site."))
	}
	return value, nil
}

func upTo(text, ends string) string {
	if end := strings.IndexAny(text, ends); end >= 0 {
		return text[:end]
	}
	return text
}

// percentEncode leaves only characters that mean nothing in any part of an address.
func percentEncode(text string) string { return strings.ReplaceAll(url.QueryEscape(text), "+", "%20") }
