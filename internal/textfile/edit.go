package textfile

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/tailscale/hujson"

	"cubby/internal/fault"
)

// Marshal is json.MarshalIndent for plain data. It keeps <, > and & readable.
func Marshal(value any, prefix, indent string) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(prefix, indent)
	_ = encoder.Encode(value) // plain data
	return bytes.TrimSpace(out.Bytes())
}

// lastMember finds a key as JSON parsers do: of two, the later one counts.
func lastMember(object *hujson.Object, key string) int {
	for i, member := range slices.Backward(object.Members) {
		if name, _ := member.Name.Value.(hujson.Literal); name.String() == key {
			return i
		}
	}
	return -1
}

// SetMember returns the text with value under a path of keys.
// A new member goes first, which leaves the commas of the others alone.
func (f File) SetMember(value any, path ...string) ([]byte, error) {
	at, err := f.JSON()
	if err != nil {
		return nil, err
	}
	newline := []byte(f.Newline())
	if at == nil {
		if len(f.Text) > 0 && !bytes.HasSuffix(f.Text, []byte("\n")) {
			f.Text = slices.Concat(f.Text, newline)
		}
		f.Text = slices.Concat(f.Text, []byte("{}"), newline)
		return f.SetMember(value, path...)
	}
	unit := indentUnit(at)
	render := func(depth int) []byte {
		for _, key := range slices.Backward(path[depth:]) {
			value = map[string]any{key: value}
		}
		return bytes.ReplaceAll(Marshal(value, string(bytes.Repeat(unit, depth)), string(unit)), []byte("\n"), newline)
	}
	for depth, key := range path {
		object, isObject := at.Value.(*hujson.Object)
		if at.Value.Kind() == 'n' {
			return Splice(f.Text, at.StartOffset, at.EndOffset, render(depth)), nil
		} else if !isObject {
			return nil, f.Mistake(at.StartOffset, fault.Note("An object in { and } is expected here."))
		}
		if index := lastMember(object, key); index >= 0 {
			at = &object.Members[index].Value
			continue
		}
		member := slices.Concat(newline, bytes.Repeat(unit, depth+1), Marshal(key, "", ""), []byte(": "), render(depth+1))
		switch {
		case len(object.Members) > 0:
			member = append(member, ',')
		case len(object.AfterExtra) == 0:
			member = slices.Concat(member, newline, bytes.Repeat(unit, depth))
		}
		return Splice(f.Text, at.StartOffset+1, at.StartOffset+1, member), nil
	}
	return Splice(f.Text, at.StartOffset, at.EndOffset, render(len(path))), nil
}

func indentUnit(root *hujson.Value) []byte {
	if object, _ := root.Value.(*hujson.Object); len(object.Members) > 0 {
		before := object.Members[0].Name.BeforeExtra
		if start := bytes.LastIndexByte(before, '\n') + 1; start > 0 && start < len(before) && len(bytes.TrimSpace(before[start:])) == 0 {
			return before[start:]
		}
	}
	return []byte("  ")
}

// Member returns the value under a path of keys, or nil.
func (f File) Member(path ...string) (*hujson.Value, error) {
	at, err := f.JSON()
	if at == nil {
		return nil, err
	}
	for _, key := range path {
		object, isObject := at.Value.(*hujson.Object)
		if !isObject || lastMember(object, key) < 0 {
			return nil, nil
		}
		at = &object.Members[lastMember(object, key)].Value
	}
	return at, nil
}

// RemoveMember returns the text without the member under a path of keys, however often it is there.
func (f File) RemoveMember(path ...string) ([]byte, error) {
	parents, key := path[:len(path)-1], path[len(path)-1]
	for {
		parent, err := f.Member(parents...)
		if parent == nil {
			return f.Text, err
		}
		object, isObject := parent.Value.(*hujson.Object)
		if !isObject || lastMember(object, key) < 0 {
			return f.Text, nil
		}
		f.Text = withoutMember(f.Text, object.Members, lastMember(object, key))
	}
}

// withoutMember removes a member and one comma. The comments around it stay.
func withoutMember(text []byte, members []hujson.ObjectMember, index int) []byte {
	commaAfter := func(member hujson.ObjectMember) int { return member.Value.EndOffset + len(member.Value.AfterExtra) }
	member := members[index]
	start, hasComma := member.Name.StartOffset, text[commaAfter(member)] == ','
	if len(bytes.TrimSpace(member.Name.BeforeExtra)) == 0 {
		start -= len(member.Name.BeforeExtra)
	}
	if hasComma {
		text = Splice(text, commaAfter(member), commaAfter(member)+1, nil)
	}
	text = Splice(text, start, member.Value.EndOffset, nil)
	if !hasComma && index > 0 {
		text = Splice(text, commaAfter(members[index-1]), commaAfter(members[index-1])+1, nil)
	}
	return text
}

// Splice returns a copy of text with insert in place of the bytes from start to end.
func Splice(text []byte, start, end int, insert []byte) []byte {
	return slices.Concat(text[:start], insert, text[end:])
}
