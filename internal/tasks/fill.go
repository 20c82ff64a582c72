package tasks

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"cubby/internal/fault"
	"cubby/internal/lazy"
)

// Values are what names stand for: a cell's text, or any JSON value.
type Values = map[string]any

// place is the kind of argument that a {{name}} stands in, which decides how its value is written.
type place int

const (
	inText place = iota
	inAddress
	inSelector
	inScript
	inMarkdown
	inPath
	inNumber
	inBoolean
	// inChoice decides what a step does, so it is never left to a value.
	inChoice
)

// placeOf has to know each argument that is not plain text. A test holds it to the tool table.
func (s Step) placeOf(argument string) place {
	switch argument {
	case "url":
		return inAddress
	case "selector", "toSelector", "next", "columns":
		return inSelector
	case "expression":
		return inScript
	case "paths", "file":
		return inPath
	case "x", "y", "toX", "toY", "deltaX", "deltaY", "width", "height", "waitMs", "timeoutMs", "holdMs",
		"maxRows", "maxChars", "textOffset", "elementOffset", "quality", "request":
		return inNumber
	case "accept", "observe", "background", "frames", "fullPage", "focus", "links":
		return inBoolean
	case "action", "until", "mode", "input", "format", "output", "kind", "tabId", "isolationName":
		return inChoice
	case "value":
		if slices.Contains([]string{"selector", "gone", "stable"}, s.text("until")) {
			return inSelector
		}
		if s.text("mode") == "markdown" {
			return inMarkdown
		}
	}
	return inText
}

// Fill returns the step with a value in place of each {{name}}. A value stays data, and is not searched for names itself.
// No error repeats a value, which may be a password.
func Fill(step Step, values Values) (Step, error) {
	return step.fill(func(name string, _ template, _ place) (any, error) { return lookUp(values, name) })
}

// Sample fills a step with made-up values of the right kinds, so that its arguments can be checked before the real ones are known.
func Sample(step Step) (Step, error) { return step.fill(sampleValue) }

func sampleValue(name string, t template, where place) (any, error) {
	if where == inAddress && strings.HasPrefix(strings.TrimSpace(t.text), hole) && name == t.names[0] {
		return "https://example.com", nil
	}
	return "1", nil
}

func lookUp(values Values, name string) (any, error) {
	if value, ok := values[name]; ok {
		return value, nil
	}
	key := NameKey(name)
	alike := slices.DeleteFunc(slices.Sorted(maps.Keys(values)), func(other string) bool { return NameKey(other) != key })
	switch len(alike) {
	case 0:
		return nil, fault.New(fault.InvalidArgument, "{{%s}} has no value. Give it as a value or a column. For the braces themselves, write {{{{.", name)
	case 1:
		return values[alike[0]], nil
	}
	return nil, fault.New(fault.InvalidArgument, "{{%s}} could mean %q or %q. Rename one of them.", name, alike[0], alike[1])
}

func (s Step) fill(valueOf func(name string, t template, where place) (any, error)) (Step, error) {
	filled := s
	filled.Arguments = make(map[string]any, len(s.Arguments))
	for _, argument := range slices.Sorted(maps.Keys(s.Arguments)) {
		where := s.placeOf(argument)
		_, isList := s.Arguments[argument].([]any)
		value, err := mapTexts(s.Arguments[argument], func(text string) (any, error) {
			t := parseTemplate(text)
			if t.names == nil {
				return t.text, nil
			}
			values := make([]any, len(t.names))
			for i, name := range t.names {
				value, err := valueOf(name, t, where)
				if err != nil {
					return nil, err
				}
				values[i] = asJSONValue(value)
			}
			if list, ok := values[0].([]any); ok && t.isOneName() && (isList || argument == "options" || argument == "paths") {
				return listItems(list), nil
			}
			return t.write(values, where, argument)
		})
		if err != nil {
			return Step{}, err
		}
		if text, ok := value.(string); ok && s.HasNameIn(argument) && (argument == "options" || argument == "paths") {
			value = []any{text}
		}
		filled.Arguments[argument] = value
	}
	return filled, nil
}

// items are the members of a list that one {{name}} stands for. They take its place in the list around it.
type items []any

func listItems(list []any) (texts items) {
	for _, item := range list {
		texts = append(texts, textOf(item))
	}
	return texts
}

// mapTexts returns a copy of a JSON value, with each string replaced by what change gives.
func mapTexts(value any, change func(string) (any, error)) (any, error) {
	switch value := value.(type) {
	case string:
		changed, err := change(value)
		if list, ok := changed.(items); ok {
			return []any(list), err
		}
		return changed, err
	case []any:
		list := make([]any, 0, len(value))
		for _, item := range value {
			changed, err := mapTexts(item, change)
			if err != nil {
				return nil, err
			}
			_, wasText := item.(string)
			if several, ok := changed.([]any); ok && wasText {
				list = append(list, several...)
			} else {
				list = append(list, changed)
			}
		}
		return list, nil
	case map[string]any:
		object := make(map[string]any, len(value))
		for _, key := range slices.Sorted(maps.Keys(value)) {
			var err error
			if object[key], err = mapTexts(value[key], change); err != nil {
				return nil, err
			}
		}
		return object, nil
	}
	return value, nil
}

var decimal = lazy.Regexp(`^-?(0|[1-9]\d*)(\.\d+)?$`)

func (t template) write(values []any, where place, argument string) (any, error) {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = textOf(value)
	}
	switch where {
	case inChoice:
		return nil, fault.New(fault.InvalidArgument, "{{%s}} cannot stand in %s, which decides what the step does. Write that out.", t.names[0], argument)
	case inAddress:
		return t.address(texts)
	case inSelector:
		return t.selector(texts)
	case inScript:
		return t.script(values)
	case inMarkdown:
		return t.markdown(texts)
	case inPath:
		isSeparator := func(r rune) bool { return r == '/' || r == '\\' }
		for i, text := range texts {
			if !t.isOneName() && slices.Contains(strings.FieldsFunc(text, isSeparator), "..") {
				return nil, t.unfit(i, fault.Note("It would lead out of its folder."))
			}
		}
	}
	text, _ := t.expand(func(i int, _, _ string) (string, error) { return texts[i], nil }) // this function never fails
	switch where {
	case inNumber:
		if text = NameKey(text); !decimal().MatchString(text) {
			return nil, t.unfit(0, fault.Note("%s takes a number, such as 1200 or 0.5.", argument))
		}
		return json.Number(text), nil
	case inBoolean:
		switch NameKey(text) {
		case "true", "yes", "1", "是":
			return true, nil
		case "false", "no", "0", "否":
			return false, nil
		}
		return nil, t.unfit(0, fault.Note("%s takes true or false.", argument))
	}
	return text, nil
}

// unfit is the failure for a value that cannot be written in its place.
func (t template) unfit(i int, reason *fault.Error) error {
	return fault.New(fault.InvalidArgument, "The value of {{%s}} does not fit its place. %v", t.names[i], reason)
}

// misplaced is the failure for a place that no value may take.
func (t template) misplaced(i int, remedy *fault.Error) error {
	return fault.New(fault.InvalidArgument, "{{%s}} stands where its value would not stay data. %v", t.names[i], remedy)
}

// asJSONValue turns any Go value into the types that a JSON decoder gives, with numbers as they were written.
func asJSONValue(value any) (decoded any) {
	if text, ok := value.(string); ok {
		return strings.ToValidUTF8(text, "\uFFFD")
	}
	decoder := json.NewDecoder(bytes.NewReader(encode(value, "")))
	decoder.UseNumber()
	_ = decoder.Decode(&decoded) // what is no JSON counts as null
	return decoded
}

func textOf(value any) string {
	switch value := value.(type) {
	case nil:
		return ""
	case string:
		return value
	}
	return string(bytes.TrimSpace(encode(value, "")))
}

// encode writes JSON for people to read, in which >> and & stay as they are.
func encode(value any, indent string) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	_ = encoder.Encode(value) // steps and values come from JSON
	return out.Bytes()
}
