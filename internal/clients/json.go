package clients

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/tailscale/hujson"

	"cubby/internal/fault"
	"cubby/internal/textfile"
)

// jsonFormat keeps its servers under one key. Comments and trailing commas may be there.
type jsonFormat struct {
	section string
	// kind is the entry's "type", for clients that want one.
	kind string
	// hasCommandList says that "command" is a list of the program and its arguments.
	hasCommandList bool
}

func (f jsonFormat) find(file textfile.File) (*Entry, error) {
	// The standard parser skips what it is not asked for, and so needs far less memory.
	var top map[string]json.RawMessage
	if json.Unmarshal(file.Text, &top) != nil || top == nil {
		root, err := file.JSON()
		if root == nil {
			return nil, err
		}
		root.Standardize()
		if err := json.Unmarshal(root.Pack(), &top); err != nil {
			return nil, file.Mistake(0, fault.Note("The file has to hold one object, in { and }."))
		}
	}
	var servers map[string]json.RawMessage
	if _ = json.Unmarshal(top[f.section], &servers); servers[serverKey] == nil {
		return nil, nil // put reports a section that is no object
	}
	// Whatever is there counts as an entry. A struct would also take "Args" for "args", which clients do not.
	var entry Entry
	var fields map[string]json.RawMessage
	_ = json.Unmarshal(servers[serverKey], &fields)
	_ = json.Unmarshal(fields["type"], &entry.Type)
	_ = json.Unmarshal(fields["command"], &entry.Command)
	_ = json.Unmarshal(fields["args"], &entry.Args)
	if f.hasCommandList && json.Unmarshal(fields["command"], &entry.Args) == nil && len(entry.Args) > 0 {
		entry.Command, entry.Args = entry.Args[0], entry.Args[1:]
	}
	return &entry, nil
}

func (f jsonFormat) put(file textfile.File, entry Entry) (_ []byte, err error) {
	old, _ := f.find(file)
	isUpdate := old != nil && old.Command != "" // the user's own additions to the entry then stay
	if command := append([]string{entry.Command}, entry.Args...); f.hasCommandList && isUpdate {
		return setMember(file, command, f.section, serverKey, "command")
	} else if f.hasCommandList {
		return setMember(file, map[string]any{"type": f.kind, "command": command}, f.section, serverKey)
	}
	if isUpdate {
		if old.Command != entry.Command {
			if file.Text, err = setMember(file, entry.Command, f.section, serverKey, "command"); err != nil {
				return nil, err
			}
		}
		if added, ok := entry.argsAfter(*old); ok {
			return f.appendArgs(file, added)
		}
		return setMember(file, entry.Args, f.section, serverKey, "args")
	}
	entry.Type = f.kind
	return setMember(file, entry, f.section, serverKey)
}

// appendArgs extends the entry's list of arguments, which is not empty, and keeps the comments in it.
func (f jsonFormat) appendArgs(file textfile.File, added []string) ([]byte, error) {
	at, err := file.JSON()
	if err != nil {
		return nil, err
	}
	for _, key := range []string{f.section, serverKey, "args"} {
		object, _ := at.Value.(*hujson.Object)
		at = &object.Members[lastMember(object, key)].Value
	}
	list, _ := at.Value.(*hujson.Array)
	end := list.Elements[len(list.Elements)-1].EndOffset
	return splice(file.Text, end, end, moreElements(added)), nil
}

// moreElements is the text that continues a list after its last element, in JSON and in TOML.
func moreElements(added []string) (text []byte) {
	for _, element := range added {
		text = slices.Concat(text, []byte(", "), marshal(element, "", ""))
	}
	return text
}

func marshal(value any, prefix, indent string) []byte {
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

// setMember puts value under a path of keys. A new member goes first, which leaves the commas of the others alone.
func setMember(file textfile.File, value any, path ...string) ([]byte, error) {
	at, err := file.JSON()
	if err != nil {
		return nil, err
	}
	newline := []byte(file.Newline())
	if at == nil {
		if len(file.Text) > 0 && !bytes.HasSuffix(file.Text, []byte("\n")) {
			file.Text = slices.Concat(file.Text, newline)
		}
		file.Text = slices.Concat(file.Text, []byte("{}"), newline)
		return setMember(file, value, path...)
	}
	unit := indentUnit(at)
	render := func(depth int) []byte {
		for _, key := range slices.Backward(path[depth:]) {
			value = map[string]any{key: value}
		}
		return bytes.ReplaceAll(marshal(value, string(bytes.Repeat(unit, depth)), string(unit)), []byte("\n"), newline)
	}
	for depth, key := range path {
		object, isObject := at.Value.(*hujson.Object)
		if at.Value.Kind() == 'n' {
			return splice(file.Text, at.StartOffset, at.EndOffset, render(depth)), nil
		} else if !isObject {
			return nil, file.Mistake(at.StartOffset, fault.Note("An object in { and } is expected here."))
		}
		if index := lastMember(object, key); index >= 0 {
			at = &object.Members[index].Value
			continue
		}
		member := slices.Concat(newline, bytes.Repeat(unit, depth+1), marshal(key, "", ""), []byte(": "), render(depth+1))
		switch {
		case len(object.Members) > 0:
			member = append(member, ',')
		case len(object.AfterExtra) == 0:
			member = slices.Concat(member, newline, bytes.Repeat(unit, depth))
		}
		return splice(file.Text, at.StartOffset+1, at.StartOffset+1, member), nil
	}
	return splice(file.Text, at.StartOffset, at.EndOffset, render(len(path))), nil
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

func (f jsonFormat) remove(file textfile.File) ([]byte, error) {
	for {
		root, err := file.JSON()
		if root == nil {
			return file.Text, err
		}
		top, _ := root.Value.(*hujson.Object)
		servers := &hujson.Object{}
		if index := lastMember(top, f.section); index >= 0 && top.Members[index].Value.Value.Kind() == '{' {
			servers, _ = top.Members[index].Value.Value.(*hujson.Object)
		}
		index := lastMember(servers, serverKey)
		if index < 0 {
			return file.Text, nil
		}
		file.Text = withoutMember(file.Text, servers.Members, index)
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
		text = splice(text, commaAfter(member), commaAfter(member)+1, nil)
	}
	text = splice(text, start, member.Value.EndOffset, nil)
	if !hasComma && index > 0 {
		text = splice(text, commaAfter(members[index-1]), commaAfter(members[index-1])+1, nil)
	}
	return text
}

func splice(text []byte, start, end int, insert []byte) []byte {
	return slices.Concat(text[:start], insert, text[end:])
}
