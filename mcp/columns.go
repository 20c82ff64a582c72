package mcp

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	maxColumns    = 100
	maxColumnName = 100
)

var (
	columns = param{name: "columns", kind: "object", read: readColumns, about: "{name: selector inside a row}, to give only those parts. column=Price is the cell under that heading.", hint: "Only these: {name: column=Heading, or CSS}"}
	links   = param{name: "links", kind: "boolean", about: "Add columns with the links' addresses.", hint: "Adds each link's URL as a column."}
)

// column is one named part of each row.
type column struct {
	Name     string `json:"name"`
	Selector string `json:"selector"`
}

// decodeArguments is decodeObject for the arguments of a call or a step. A Go map has no order,
// so it turns `columns` into a list of objects with one name each, which also keeps its order in a saved task.
func decodeArguments(raw []byte) (map[string]any, error) {
	given, err := decodeObject(raw)
	if err == nil && bytes.Contains(raw, []byte(`"columns"`)) {
		orderColumns(given, raw)
	}
	return given, err
}

// orderColumns leaves all that has another shape to the checks.
func orderColumns(given map[string]any, raw []byte) {
	var written struct {
		Columns json.RawMessage
		Steps   []struct{ Arguments json.RawMessage }
	}
	_ = json.Unmarshal(raw, &written)
	if text, isText := given["columns"].(string); isText {
		written.Columns = []byte(text)
	}
	if members, ok := membersOf(written.Columns); ok && given["columns"] != nil {
		given["columns"] = members
	}
	steps, _ := given["steps"].([]any)
	for i, step := range steps[:min(len(steps), len(written.Steps))] {
		fields, _ := step.(map[string]any)
		if own, ok := fields["arguments"].(map[string]any); ok && own["columns"] != nil && own["steps"] == nil {
			orderColumns(own, written.Steps[i].Arguments)
		}
	}
}

// membersOf gives each member of a JSON object as an object of its own, in the order in which they are written.
func membersOf(raw []byte) (members []any, ok bool) {
	decoder := json.NewDecoder(bytes.NewReader(raw))
	if first, _ := decoder.Token(); first != json.Delim('{') || !json.Valid(raw) {
		return nil, false
	}
	members = []any{}
	for decoder.More() {
		var value any
		key, _ := decoder.Token() // the JSON is valid
		_ = decoder.Decode(&value)
		name, _ := key.(string)
		members = append(members, map[string]any{name: value})
	}
	return members, true
}

// readColumns checks what decodeArguments has made of `columns`. Clients that fill in every argument send an empty one.
func readColumns(value any) (any, error) {
	wrong := invalid(`The argument "columns" has to be an object that gives each column's name a selector inside a row, such as {"Date": ".date", "Order": "td:nth-child(2)"}.`)
	if object, isObject := value.(map[string]any); isObject { // a task's file that was written by hand
		value, _ = membersOf(encode(object))
	}
	members, isList := value.([]any)
	switch {
	case value == "" || isList && len(members) == 0:
		return nil, nil
	case !isList:
		return nil, wrong
	case len(members) > maxColumns:
		return nil, invalid("columns takes at most %d names. Leave it out to get all cells.", maxColumns)
	}
	var all []column
	for _, member := range members {
		named, _ := member.(map[string]any)
		if len(named) != 1 {
			return nil, wrong
		}
		for name, given := range named {
			selector, _ := given.(string)
			switch {
			case strings.TrimSpace(selector) == "":
				return nil, wrong
			case strings.TrimSpace(name) == "" || utf8.RuneCountInString(name) > maxColumnName:
				return nil, invalid("Give each column a name of 1 to %d characters.", maxColumnName)
			case slices.ContainsFunc(all, func(earlier column) bool { return earlier.Name == name }):
				return nil, invalid("Two columns are named %q. Give each its own name.", name)
			}
			all = append(all, column{name, selector})
		}
	}
	return all, nil
}
