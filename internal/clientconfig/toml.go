package clientconfig

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"cubby/internal/fault"
	"cubby/internal/textfile"
)

const tomlSection = "mcp_servers"

// tomlFormat is Codex's. Its lines are edited in place, and each result is parsed again before it is used.
type tomlFormat struct{}

// decodeTOML returns Cubby's entry, and all the rest in a form that can be compared.
func decodeTOML(file textfile.File) (entry *Entry, rest string, err error) {
	document := map[string]any{}
	if err := toml.Unmarshal(file.Text, &document); err != nil {
		if file.Newline() == "\r" {
			return nil, "", file.MistakeOnLine(1, fault.Note("TOML does not allow lines that end in CR alone. Save the file with LF or CRLF line ends."))
		}
		line := 1
		if located, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ = located.Position()
		}
		return nil, "", file.MistakeOnLine(line, fault.Note("This is not valid TOML. Look for a missing quote or bracket, or a key that is given twice."))
	}
	servers, _ := document[tomlSection].(map[string]any)
	if own, exists := servers[serverKey]; exists {
		entry = &Entry{}
		fields, _ := own.(map[string]any)
		entry.Command, _ = fields["command"].(string)
		args, _ := fields["args"].([]any)
		for _, arg := range args {
			entry.Args = append(entry.Args, fmt.Sprint(arg))
		}
	}
	if delete(servers, serverKey); servers != nil && len(servers) == 0 {
		delete(document, tomlSection)
	}
	return entry, fmt.Sprint(document), nil
}

func (tomlFormat) find(file textfile.File) (*Entry, error) {
	entry, _, err := decodeTOML(file)
	return entry, err
}

// statement is a table's header or an assignment, with its full key and its place in the text.
type statement struct {
	key        []string
	start, end int
	// valueKey is where the last part of an assignment's key begins.
	valueKey int
	// lastString is where the last string of an assigned list ends.
	lastString int
	// isInline marks an assignment inside { and }, which has no line of its own.
	isInline bool
}

func statements(text []byte) (all []statement) {
	var parser unstable.Parser
	var table []string
	for parser.Reset(text); parser.NextExpression(); {
		node := parser.Expression()
		if node.Kind == unstable.KeyValue {
			all = append(all, assignments(text, table, node, false)...)
			continue
		}
		header := keyed(text, nil, node)
		header.end += bytes.IndexByte(text[header.end:], ']') + 1
		table, all = header.key, append(all, header)
	}
	return all
}

// keyed returns a statement that ends with the node's key.
func keyed(text []byte, table []string, node *unstable.Node) statement {
	s := statement{key: slices.Clone(table)}
	for parts := node.Key(); parts.Next(); {
		s.key = append(s.key, string(parts.Node().Data))
		s.valueKey, s.end = int(parts.Node().Raw.Offset), endOf(parts.Node())
	}
	s.start = bytes.LastIndexByte(text[:s.valueKey], '\n') + 1
	return s
}

// assignments returns an assignment, followed by those in its inline table.
func assignments(text []byte, table []string, node *unstable.Node, isInline bool) []statement {
	s := keyed(text, table, node)
	if s.end, s.isInline = endOf(node), isInline; isInline {
		s.start = int(node.Raw.Offset)
	}
	var inner []statement
	for children := node.Value().Children(); children.Next(); {
		switch child := children.Node(); child.Kind {
		case unstable.KeyValue:
			inner = append(inner, assignments(text, s.key, child, true)...)
		case unstable.String:
			s.lastString = endOf(child)
		}
	}
	return append([]statement{s}, inner...)
}

func endOf(node *unstable.Node) int { return int(node.Raw.Offset + node.Raw.Length) }

func (s statement) isOurs() bool {
	return len(s.key) >= 2 && s.key[0] == tomlSection && s.key[1] == serverKey
}

// JSON's strings and lists of them are TOML too.
func assignment(key string, value any) []byte {
	return append([]byte(key+" = "), textfile.Marshal(value, "", "")...)
}

func (f tomlFormat) put(file textfile.File, entry Entry) ([]byte, error) {
	newline := []byte(file.Newline())
	if old, _ := f.find(file); old != nil && old.Command != "" {
		return f.verified(file, updated(file.Text, *old, entry, newline), &entry)
	}
	text := withoutOurLines(file.Text)
	if len(text) > 0 && !bytes.HasSuffix(text, []byte("\n")) {
		text = slices.Concat(text, newline)
	}
	if len(text) > 0 {
		text = slices.Concat(text, newline)
	}
	header := []byte("[" + tomlSection + "." + serverKey + "]")
	text = slices.Concat(text, bytes.Join([][]byte{header, assignment("command", entry.Command), assignment("args", entry.Args), nil}, newline))
	return f.verified(file, text, &entry)
}

// updated changes only the command and the arguments, so that the person's additions to the entry stay.
func updated(text []byte, old, entry Entry, newline []byte) []byte {
	field := func(name string) (statement, bool) {
		for _, s := range statements(text) {
			if slices.Equal(s.key, []string{tomlSection, serverKey, name}) {
				return s, true
			}
		}
		return statement{}, false
	}
	args, hasArgs := field("args")
	if added, ok := entry.argsAfter(old); ok {
		text = textfile.Splice(text, args.lastString, args.lastString, moreElements(added))
	} else if hasArgs {
		text = textfile.Splice(text, args.valueKey, args.end, assignment("args", entry.Args))
	}
	command, _ := field("command")
	if !hasArgs {
		separator := newline
		if command.isInline {
			separator = []byte(", ")
		}
		// The new key repeats what stands before "command", such as "cubby.".
		text = textfile.Splice(text, command.end, command.end, slices.Concat(separator, text[command.start:command.valueKey], assignment("args", entry.Args)))
	}
	if old.Command != entry.Command {
		text = textfile.Splice(text, command.valueKey, command.end, assignment("command", entry.Command))
	}
	return text
}

func (f tomlFormat) remove(file textfile.File) ([]byte, error) {
	return f.verified(file, withoutOurLines(file.Text), nil)
}

// withoutOurLines keeps comments, also one at the end of a line that goes.
func withoutOurLines(text []byte) []byte {
	for _, s := range slices.Backward(statements(text)) {
		if !s.isOurs() || s.isInline {
			continue
		}
		if rest, _, _ := bytes.Cut(text[s.end:], []byte("\n")); len(bytes.TrimSpace(rest)) == 0 {
			s.end = min(s.end+len(rest)+1, len(text))
		}
		text = textfile.Splice(text, s.start, s.end, nil)
	}
	return text
}

// verified refuses an edit that has not given the wanted entry, or that has changed anything else.
func (tomlFormat) verified(file textfile.File, text []byte, want *Entry) ([]byte, error) {
	_, before, err := decodeTOML(file)
	if err != nil {
		return nil, err
	}
	got, after, err := decodeTOML(textfile.File{Text: text})
	if err == nil && after == before && (got == nil) == (want == nil) && (got == nil || got.Is(*want)) {
		return text, nil
	}
	return nil, file.Mistake(max(bytes.Index(file.Text, []byte(tomlSection)), 0),
		fault.Note("The servers are written in a form that Cubby cannot edit safely. Give each a table of its own, such as [mcp_servers.name]."))
}
