package tasks

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"cubby/internal/fault"
	"cubby/internal/lazy"
)

// selectorPart is what stands between two >> of a selector. It is read as the extension's parse.js reads it.
type selectorPart struct {
	// kind is "text", "label" or "row", or else empty.
	kind, words string
	// source is the part as it was written, and joint is the >> or >>> after it.
	source, joint string
}

// space is JavaScript's \s.
const space = `[\s\v\p{Z}\x{FEFF}]`

var (
	wordsStart   = lazy.Regexp(`^` + space + `*(text|label|row)=`)
	jsonWords    = lazy.Regexp(`(?s)^(json:("(?:\\.|[^"\\])*"))(?:` + space + `*$|` + space + `+>>)`)
	quotedWords  = lazy.Regexp(`^("([^"]*)")(?:` + space + `*$|` + space + `+>>)`)
	plainWords   = lazy.Regexp(`(?s)^((.*?))(?:` + space + `+>>>?` + space + `|$)`)
	cssToken     = lazy.Regexp(`(?s)^(?:\\.|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|.)`)
	selectorJoin = lazy.Regexp(`^` + space + `*>>>?`)
	ref          = lazy.Regexp(`^` + space + `*(@|frame=)\d+` + space + `*$`)
	nthOpening   = lazy.Regexp(`(?i):nth-[a-z-]+\(\s*$`)
	nameOpening  = lazy.Regexp(`([#.][\pL\pN_\x{FFFD}-]*|\[[^\]]*=\s*[\pL\pN_\x{FFFD}-]*)$`)
)

func splitSelector(selector string) (parts []selectorPart) {
	for {
		part := firstPart(selector)
		part.joint = selectorJoin().FindString(selector[len(part.source):])
		parts = append(parts, part)
		if part.joint == "" {
			return parts
		}
		selector = selector[len(part.source)+len(part.joint):]
	}
}

func firstPart(selector string) selectorPart {
	start := wordsStart().FindStringSubmatch(selector)
	if start == nil {
		end := 0
		for end < len(selector) && !strings.HasPrefix(selector[end:], ">>") {
			end += len(cssToken().FindString(selector[end:]))
		}
		return selectorPart{source: selector[:end]}
	}
	rest := selector[len(start[0]):]
	match := jsonWords().FindStringSubmatch(rest)
	if match != nil {
		// A hole is no UTF-8, so the pieces around it are decoded one by one.
		pieces := strings.Split(match[2][1:len(match[2])-1], hole)
		for i, piece := range pieces {
			_ = json.Unmarshal([]byte(`"`+piece+`"`), &pieces[i]) // a wrong escape stays as it was written
		}
		match[2] = strings.Join(pieces, hole)
	} else if match = quotedWords().FindStringSubmatch(rest); match == nil {
		match = plainWords().FindStringSubmatch(rest)
	}
	return selectorPart{kind: start[1], words: match[2], source: start[0] + match[1]}
}

func hasRef(selector string) bool {
	return slices.ContainsFunc(splitSelector(selector), func(part selectorPart) bool { return ref().MatchString(part.source) })
}

// selector writes each value as the words of its part, or as one name or string of CSS.
func (t template) selector(values []string) (string, error) {
	var out strings.Builder
	for _, part := range splitSelector(t.text) {
		count := strings.Count(part.source, hole)
		written, err := part.write(t.names[:count], values[:count])
		if err != nil {
			return "", err
		}
		t.names, values = t.names[count:], values[count:]
		out.WriteString(written + part.joint)
	}
	return out.String(), nil
}

func (p selectorPart) write(names, values []string) (string, error) {
	t := template{p.source, names}
	if blank := slices.IndexFunc(values, func(value string) bool { return strings.TrimSpace(value) == "" }); blank >= 0 {
		return "", t.unfit(blank, fault.Note("It is empty, so the step could find the wrong element."))
	}
	if p.kind == "" {
		if _, isOpen := cssQuoteAt(p.source, len(p.source)); isOpen {
			return "", fault.New(fault.InvalidArgument, "A quote in the selector is not closed. Close it.")
		}
		return t.expand(func(i int, before, _ string) (string, error) { return t.inCSS(i, values[i], before) })
	}
	// Words that open a quote are written again too, or a later value could close it.
	if len(names) == 0 && !strings.Contains(p.words, `"`) {
		return p.source, nil
	}
	t.text = p.words
	words, _ := t.expand(func(i int, _, _ string) (string, error) { return values[i], nil }) // this function never fails
	start := wordsStart().FindString(p.source)
	if words = strings.TrimSpace(words); strings.Contains(words, `"`) {
		return start + "json:" + strings.TrimSpace(string(encode(words, ""))), nil
	}
	return start + `"` + words + `"`, nil
}

// cssQuoteAt reports whether an offset lies inside a string, and whether a quote before it is never closed.
func cssQuoteAt(css string, offset int) (isInside, isOpen bool) {
	for at := 0; at < offset; {
		token := cssToken().FindString(css[at:])
		isOpen = isOpen || token == `"` || token == `'`
		at += len(token)
		isInside = at > offset
	}
	return isInside, isOpen
}

func (t template) inCSS(i int, value, before string) (string, error) {
	isQuoted, _ := cssQuoteAt(t.text, len(before))
	switch {
	case !isQuoted && nthOpening().MatchString(before):
		if value = strings.TrimSpace(value); !digits().MatchString(value) {
			return "", t.unfit(i, fault.Note("It has to be a whole number."))
		}
		return value, nil
	case endsInEscape(before), !isQuoted && !nameOpening().MatchString(before):
		return "", t.misplaced(i, fault.Note(`In a selector, put it after text=, label= or row=, or in CSS such as [name="…"].`))
	}
	var out strings.Builder
	for at, r := range value {
		if unicode.IsLetter(r) || at > 0 && unicode.IsDigit(r) {
			out.WriteRune(r)
		} else {
			fmt.Fprintf(&out, `\%x `, r)
		}
	}
	return out.String(), nil
}

// endsInEscape reports whether a backslash at the end of text would take the next character.
func endsInEscape(text string) bool { return (len(text)-len(strings.TrimRight(text, `\`)))%2 == 1 }
