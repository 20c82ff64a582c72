package clientconfig

import (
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
	// nest is a key under which the client may keep the entry's command and arguments.
	nest string
}

// raw returns Cubby's entry as the file has it, without comments, or nil.
func (f jsonFormat) raw(file textfile.File) (json.RawMessage, error) {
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
	_ = json.Unmarshal(top[f.section], &servers) // put reports a section that is no object
	return servers[serverKey], nil
}

// fields returns the object that holds the command, and the keys that lead to it.
func (f jsonFormat) fields(raw json.RawMessage) (fields map[string]json.RawMessage, keys []string) {
	_ = json.Unmarshal(raw, &fields)
	var nested map[string]json.RawMessage
	if f.nest != "" && json.Unmarshal(fields[f.nest], &nested) == nil && nested != nil {
		return nested, []string{f.section, serverKey, f.nest}
	}
	return fields, []string{f.section, serverKey}
}

func (f jsonFormat) find(file textfile.File) (*Entry, error) {
	raw, err := f.raw(file)
	if raw == nil {
		return nil, err
	}
	// Whatever is there counts as an entry. A struct would also take "Args" for "args", which clients do not.
	var entry Entry
	fields, _ := f.fields(raw)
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
		return file.SetMember(command, f.section, serverKey, "command")
	} else if f.hasCommandList {
		return file.SetMember(map[string]any{"type": f.kind, "command": command}, f.section, serverKey)
	}
	if isUpdate {
		raw, _ := f.raw(file)
		_, keys := f.fields(raw)
		if old.Command != entry.Command {
			if file.Text, err = file.SetMember(entry.Command, append(keys, "command")...); err != nil {
				return nil, err
			}
		}
		if added, ok := entry.argsAfter(*old); ok {
			return appendArgs(file, append(keys, "args"), added)
		}
		return file.SetMember(entry.Args, append(keys, "args")...)
	}
	entry.Type = f.kind
	return file.SetMember(entry, f.section, serverKey)
}

// appendArgs extends the entry's list of arguments, which is not empty, and keeps the comments in it.
func appendArgs(file textfile.File, keys, added []string) ([]byte, error) {
	at, err := file.Member(keys...)
	if err != nil {
		return nil, err
	}
	list, _ := at.Value.(*hujson.Array)
	end := list.Elements[len(list.Elements)-1].EndOffset
	return textfile.Splice(file.Text, end, end, moreElements(added)), nil
}

// moreElements is the text that continues a list after its last element, in JSON and in TOML.
func moreElements(added []string) (text []byte) {
	for _, element := range added {
		text = slices.Concat(text, []byte(", "), textfile.Marshal(element, "", ""))
	}
	return text
}

func (f jsonFormat) remove(file textfile.File) ([]byte, error) {
	return file.RemoveMember(f.section, serverKey)
}
