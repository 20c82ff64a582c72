package mcp

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"cubby/internal/fault"
)

// arguments holds checked values: string, int64, float64, bool, []any and arguments.
type arguments map[string]any

func (a arguments) text(name string) string {
	value, _ := a[name].(string)
	return value
}

func (a arguments) integer(name string) int64 {
	value, _ := a[name].(int64)
	return value
}

func (a arguments) texts(name string) (values []string) {
	list, _ := a[name].([]any)
	for _, item := range list {
		value, _ := item.(string)
		values = append(values, value)
	}
	return values
}

func invalid(format string, args ...any) error {
	return fault.Relayed(fault.InvalidArgument, fmt.Sprintf(format, args...))
}

func decodeObject(raw []byte) (object map[string]any, err error) {
	if len(raw) == 0 {
		return nil, nil
	}
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.UseNumber()
	if decoder.Decode(&object) != nil {
		return nil, invalid("The arguments have to be one JSON object.")
	}
	return object, nil
}

// checkFields refuses an unknown argument by name: a misspelt tabId would act on the wrong tab.
func checkFields(params []param, given map[string]any) (arguments, error) {
	for _, name := range slices.Sorted(maps.Keys(given)) {
		// Gemini CLI adds wait_for_previous to every tool, and some clients cannot send a call without arguments.
		if name != "wait_for_previous" && len(params) > 0 && !slices.ContainsFunc(params, func(p param) bool { return p.name == name }) {
			return nil, unknownArgument(name, params)
		}
	}
	checked := arguments{}
	for _, p := range params {
		value := given[p.name]
		if value == nil || value == "" && p.isUnsetWhenEmpty() {
			if p.required {
				return nil, invalid("The argument %q is missing. Give %s.%s", p.name, p.expectation(), p.advice())
			}
			if p.fallback != nil {
				checked[p.name] = p.fallback
			}
			continue
		}
		var err error
		if checked[p.name], err = p.check(value); err != nil {
			return nil, err
		} else if checked[p.name] == nil {
			delete(checked, p.name)
		}
	}
	return checked, nil
}

// isUnsetWhenEmpty is for clients that fill in every argument. An empty selector or tabId stays a mistake, since to leave it out would change the target.
func (p param) isUnsetWhenEmpty() bool { return !p.required && (p.choices != nil || p.name == "query") }

func unknownArgument(name string, params []param) error {
	names := make([]string, len(params))
	for i, p := range params {
		if strings.EqualFold(p.name, strings.ReplaceAll(name, "_", "")) {
			return invalid("There is no argument %.100q. Write %q.", name, p.name)
		}
		names[i] = p.name
	}
	return invalid("There is no argument %.100q. The arguments are: %s.", name, strings.Join(names, ", "))
}

func (p param) check(value any) (any, error) {
	if p.read != nil {
		return p.read(value)
	}
	switch given := value.(type) {
	case bool:
		if p.kind == "boolean" {
			return given, nil
		}
	case json.Number:
		if number, ok := p.number(given.String()); ok {
			return number, nil
		}
	case string:
		if number, ok := p.number(given); ok {
			return number, nil
		}
		if p.kind == "string" && p.acceptsText(given) {
			return given, nil
		}
		// Clients with strict schemas cannot pass an object of free form, such as a step's arguments.
		if p.kind == "object" && p.fields == nil {
			decode := decodeObject
			if p.name == "arguments" {
				decode = decodeArguments
			}
			if object, err := decode([]byte(given)); err == nil {
				return object, nil
			}
		}
	case []any:
		if p.kind == "array" && p.inBounds(float64(len(given))) {
			return p.checkItems(given)
		}
	case map[string]any:
		if p.kind == "object" && p.fields != nil {
			return checkFields(p.fields, given)
		} else if p.kind == "object" {
			return given, nil
		}
	}
	// The value is not repeated: it may be a password.
	return nil, invalid("The argument %q has to be %s.%s", p.name, p.expectation(), p.advice())
}

// advice ends an error with the note that the tool list leaves out.
func (p param) advice() string { return strings.TrimRight(" "+p.about, " ") }

func (p param) checkItems(given []any) (any, error) {
	item, checked := *p.items, make([]any, len(given))
	for i, value := range given {
		item.name = fmt.Sprintf("%s[%d]", p.name, i)
		var err error
		if checked[i], err = item.check(value); err != nil {
			return nil, err
		}
	}
	return checked, nil
}

func (p param) acceptsText(text string) bool {
	matches := true
	if p.pattern != "" {
		matches, _ = regexp.MatchString(p.pattern, text)
	}
	return matches && p.inBounds(float64(utf8.RuneCountInString(text))) && (p.choices == nil || slices.Contains(p.choices, text))
}

func (p param) number(text string) (any, bool) {
	if p.kind != "integer" && p.kind != "number" {
		return nil, false
	}
	number, err := strconv.ParseFloat(text, 64)
	if err != nil || !p.inBounds(number) || math.Abs(number) > maxSafeInteger {
		return nil, false
	}
	if p.kind == "number" {
		return number, true
	}
	return int64(number), number == math.Trunc(number)
}

func (p param) inBounds(size float64) bool {
	return size >= float64(p.least) && (p.most == 0 || size <= float64(p.most))
}

func (p param) expectation() string {
	bounds := fmt.Sprintf("%d to %d", p.least, p.most)
	if p.most == 0 {
		bounds = fmt.Sprintf("%d or more", p.least)
	}
	switch {
	case p.choices != nil:
		return "one of " + strings.Join(p.choices, ", ")
	case p.pattern != "":
		return "a string that matches " + p.pattern
	case p.kind == "string" && (p.least > 0 || p.most > 0):
		return "a string of " + bounds + " characters"
	case p.kind == "integer":
		return "a whole number, " + bounds
	case p.kind == "number":
		return "a number, " + bounds
	case p.kind == "array":
		return "a list of " + bounds + " items"
	case p.kind == "boolean":
		return "true or false"
	}
	return "a JSON " + p.kind
}
