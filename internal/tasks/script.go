package tasks

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"cubby/internal/fault"
	"cubby/internal/lazy"
)

// scriptPlace is where a hole lies in JavaScript.
type scriptPlace int

const (
	inCode scriptPlace = iota
	inString
	// elsewhere is a comment, a regular expression or an escape.
	elsewhere
)

// script writes each value as a JSON literal or, between the author's quotes, as the inside of one.
func (t template) script(values []any) (string, error) {
	// Only a parser can tell what a / after ) or } begins, so both readings have to agree.
	places, otherwise := scriptPlaces(t.text, false), scriptPlaces(t.text, true)
	return t.expand(func(i int, _, _ string) (string, error) {
		switch {
		case places[i] == elsewhere || places[i] != otherwise[i]:
			return "", t.misplaced(i, fault.Note("In a script, keep it out of comments and regular expressions, and away from a backslash. Give it to a variable first."))
		case places[i] == inString:
			return escapeScript(textOf(values[i])), nil
		}
		if _, isObject := values[i].(map[string]any); isObject {
			return "(" + literal(values[i]) + ")", nil
		}
		// The spaces keep a number from joining a sign or a dot beside it.
		return " " + literal(values[i]) + " ", nil
	})
}

func literal(value any) string {
	var members []string
	switch value := value.(type) {
	case nil:
		return "null"
	case string:
		return `"` + escapeScript(value) + `"`
	case []any:
		for _, item := range value {
			members = append(members, literal(item))
		}
		return "[" + strings.Join(members, ",") + "]"
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			members = append(members, literal(key)+":"+literal(value[key]))
		}
		return "{" + strings.Join(members, ",") + "}"
	}
	return textOf(value)
}

// escapeScript leaves no punctuation, so the result is harmless between any kind of quotes.
func escapeScript(text string) string {
	var out strings.Builder
	for _, r := range text {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == ' ' || r > 0xFFFF {
			out.WriteRune(r)
		} else {
			fmt.Fprintf(&out, `\u%04x`, r)
		}
	}
	return out.String()
}

var (
	scriptComment = lazy.Regexp(`^(?:(?://|<!--)[^\n\r\x{2028}\x{2029}]*|/\*(?s:.*?)(?:\*/|$))`)
	scriptString  = lazy.Regexp(`(?s)^(?:"(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])*'?)`)
	templateText  = lazy.Regexp("(?s)^.(?:\\\\.|[^\\\\])*?(?:`|\\$\\{|\\\\?$)")
	scriptRegexp  = lazy.Regexp(`^/(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\\[\n])+/`)
	scriptWord    = lazy.Regexp(`(?s)^(?:\.?[\pL\pN_$]+|\+\+|--|.)`)
	beforeOperand = lazy.Regexp(`^(?:|[-+*/%=<>!&|^~?:;,(\[{]|return|typeof|instanceof|in|of|new|delete|void|throw|case|do|else|yield|await)$`)
)

// scriptPlaces returns the place of each hole. doubtIsRegexp says how to read a / that could also divide.
func scriptPlaces(script string, doubtIsRegexp bool) (places []scriptPlace) {
	// resumesTemplate has an entry for each open brace, which is true for that of a ${.
	var resumesTemplate []bool
	last := ""
	for script != "" {
		token, where := scriptWord().FindString(script), inCode
		next, depth := token, len(resumesTemplate)
		isDoubt := last == ")" || last == "}" || last == "++" || last == "--"
		switch {
		case scriptComment().MatchString(script):
			token, where, next = scriptComment().FindString(script), elsewhere, last
		case token == `"` || token == "'":
			token, where = scriptString().FindString(script), inString
		case token == "`", token == "}" && depth > 0 && resumesTemplate[depth-1]:
			if token == "}" {
				resumesTemplate = resumesTemplate[:depth-1]
			}
			token, where, next = templateText().FindString(script), inString, "`"
			if strings.HasSuffix(token, "${") {
				resumesTemplate, next = append(resumesTemplate, true), "{"
			}
		case token == "{":
			resumesTemplate = append(resumesTemplate, false)
		case token == "}" && depth > 0:
			resumesTemplate = resumesTemplate[:depth-1]
		case token == "/" && (beforeOperand().MatchString(last) || isDoubt && doubtIsRegexp) && scriptRegexp().MatchString(script):
			token, where, next = scriptRegexp().FindString(script), elsewhere, `"`
		case strings.TrimSpace(token) == "":
			next = last
		}
		for at := range len(token) {
			if token[at] == hole[0] && endsInEscape(token[:at]) {
				places = append(places, elsewhere)
			} else if token[at] == hole[0] {
				places = append(places, where)
			}
		}
		script, last = script[len(token):], next
	}
	return places
}
