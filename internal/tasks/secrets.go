package tasks

import (
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"cubby/internal/lazy"
)

const (
	// distinctiveLength is the length from which a text that equals a secret is taken for that secret.
	distinctiveLength = 6
	// pinLength is that length for a whole word, where the field was seen to be a secret.
	pinLength = 4
	// longestSecret bounds the pattern that finds a secret. A longer text is a message or a document.
	longestSecret = 4096
)

// typedArgument names the argument whose text a step types into a field, if it has one.
func (s Step) typedArgument() string {
	switch {
	case s.ShortTool() == "fill":
		return "value"
	case s.ShortTool() == "press" && utf8.RuneCountInString(s.text("key")) == 1:
		return "key"
	}
	return ""
}

// secret is a text that must not be saved, and the {{name}} that takes its place.
type secret struct{ text, parameter string }

// withoutSecrets turns each text that a step types into a parameter, unless its field was seen to be no secret.
// It does the same for a password in an address or a script.
func (d Draft) withoutSecrets() (steps []Step, description string) {
	taken := append(Parameters(d.Steps), BrowserName)
	for _, step := range d.Steps {
		taken = append(taken, step.As)
	}
	parameterOf := map[string]string{}
	var secrets []secret
	// note has a text replaced wherever else it stands, unless it is so short that it could stand there by chance.
	note := func(text, parameter string, isSecret bool) {
		if length := utf8.RuneCountInString(text); length <= longestSecret && (length >= distinctiveLength || isSecret && length >= pinLength) {
			secrets = append(secrets, secret{text, parameter})
		}
	}
	parameterFor := func(text string, step Step, isSecret bool) string {
		if parameterOf[text] == "" {
			name := freeName(step, isSecret, taken)
			taken, parameterOf[text] = append(taken, name), "{{"+name+"}}"
			note(text, parameterOf[text], isSecret)
		}
		return parameterOf[text]
	}
	for i, step := range d.Steps {
		step.Arguments = maps.Clone(step.Arguments)
		steps = append(steps, step)
		argument := step.typedArgument()
		typed := textOf(step.Arguments[argument])
		isSecret, wasSeen := d.Secret[i]
		if wasSeen && !isSecret {
			continue
		}
		if t := parseTemplate(typed); strings.ReplaceAll(t.text, hole, "") != "" {
			step.Arguments[argument] = parameterFor(typed, step, isSecret)
		} else if isSecret {
			for _, values := range d.Values {
				for _, name := range t.names {
					value, _ := lookUp(values, name) // it is either a value or a column
					parameterOf[textOf(value)] = "{{" + name + "}}"
					note(textOf(value), "{{"+name+"}}", true)
				}
			}
		}
	}
	for _, step := range steps {
		for _, place := range passwordPlaces {
			if text := step.text(place.argument); text != "" {
				step.Arguments[place.argument] = replaceGroup(text, place.pattern(), func(found string) string {
					if strings.Contains(found, "{{") {
						return found
					}
					if plain, err := url.QueryUnescape(found); err == nil && place.argument == "url" && parameterOf[found] == "" {
						found = plain
					}
					return parameterFor(found, Step{}, true)
				})
			}
		}
	}
	// A secret may begin with another.
	slices.SortStableFunc(secrets, func(a, b secret) int { return len(b.text) - len(a.text) })
	description = d.Description
	for _, s := range slices.Compact(secrets) {
		replace := s.replacer()
		description = replace(description)
		for _, step := range steps {
			for argument, value := range step.Arguments {
				// A password such as "password" would else be found in the selector of its own field.
				if where := step.placeOf(argument); where == inText || where == inAddress || where == inScript {
					step.Arguments[argument], _ = mapTexts(value, func(text string) (any, error) { return replace(text), nil }) // this function never fails
				}
			}
		}
	}
	return steps, description
}

const passwordName = `(?:password|passwd|pwd|passcode)`

// passwordPlaces are where an address or a script says that a text is a password. The one group that matches is that text.
var passwordPlaces = []struct {
	argument string
	pattern  func() *regexp.Regexp
}{
	{"url", lazy.Regexp(`(?i)^\s*https?://[^/?#:@]*:([^/?#]+)@|[?&#][\w.-]*` + passwordName + `=([^&#]+)`)},
	{"expression", lazy.Regexp(`(?i)[?&]\w*` + passwordName + "=([^&#\\s'\"`$]+)|" +
		passwordName + `(?:["']?\s*:|\s+=|["'\])]*\.value\s*=)\s*(?:"((?:\\.|[^"\\\n])+)"|'((?:\\.|[^'\\\n])+)')\s*(?:[,;})\n]|$)`)},
}

// replaceGroup replaces, in each match, the one group that has matched.
func replaceGroup(text string, pattern *regexp.Regexp, with func(string) string) string {
	var out strings.Builder
	start := 0
	for _, match := range pattern.FindAllStringSubmatchIndex(text, -1) {
		group := slices.DeleteFunc(match[2:], func(at int) bool { return at < 0 })
		out.WriteString(text[start:group[0]] + with(text[group[0]:group[1]]))
		start = group[1]
	}
	return out.String() + text[start:]
}

// replacer finds the secret however an address or a script spells it, and a short one only as a word of its own.
func (s secret) replacer() func(string) string {
	var spelling strings.Builder
	for _, r := range s.text {
		encoded := ""
		for _, b := range []byte(string(r)) {
			encoded += fmt.Sprintf("%%%02x", b)
		}
		plain := regexp.QuoteMeta(string(r))
		if r == ' ' {
			plain = "[ +]"
		} else if unicode.IsPunct(r) || unicode.IsSymbol(r) {
			plain = `\\?` + plain
		}
		fmt.Fprintf(&spelling, `(?:(?i:%s|\\u%04x)|%s)`, encoded, r, plain)
	}
	found := "(" + spelling.String() + ")"
	if utf8.RuneCountInString(s.text) < distinctiveLength {
		found = `(?:^|\W)` + found + `(?:\W|$)`
	}
	pattern := regexp.MustCompile(found)
	replace := func(text string) string {
		return replaceGroup(text, pattern, func(string) string { return s.parameter })
	}
	return func(text string) string {
		var out strings.Builder
		start := 0
		for _, name := range placeholder().FindAllStringIndex(text, -1) {
			out.WriteString(replace(text[start:name[0]]) + text[name[0]:name[1]])
			start = name[1]
		}
		return out.String() + replace(text[start:])
	}
}

// freeName names a new parameter after the label of its field, where the step gives one.
func freeName(step Step, isSecret bool, taken []string) string {
	stem := "text"
	if isSecret {
		stem = "secret"
	}
	parts := splitSelector(step.text("selector"))
	if label := strings.TrimSpace(parts[len(parts)-1].words); label != "" && len(label) <= 60 && !strings.ContainsAny(label, "{}=\n") {
		stem = label
	}
	name := stem
	for n := 2; hasName(taken, name); n++ {
		name = fmt.Sprintf("%s %d", stem, n)
	}
	return name
}
