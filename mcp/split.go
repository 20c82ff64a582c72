package mcp

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A reply that is too large for its client is split into parts, each a JSON object. A field's name is a path into the
// reply, such as "results/2/text", and its value goes on from what earlier parts had there. Short fields come first,
// so the first part says what happened.

// closingFields would let an agent stop, or page on, before it has the content that they speak of. They follow it.
var closingFields = []string{"complete", "nextTextOffset", "nextElementOffset", "nextCursor", "nextOffset"}

// A value whose path would be longer than this is given as the text of its JSON.
const longestPath = 200

var pathEscapes = strings.NewReplacer("~", "~0", "/", "~1")

// section is the content at one path, which may take several parts.
type section struct {
	path string
	// brackets stand around the items in each part: "[]", "{}", or two quotes. A value that is never cut has none.
	brackets string
	// items are the JSON of a list's items or an object's fields, or the one text without its quotes.
	items [][]byte
}

// splitter keeps a value whole if it fits in small.
type splitter struct{ small room }

// split gives the parts of a JSON object. The first has to fit in first, and the others in later, which is no smaller.
func split(body json.RawMessage, first, later room) (parts []json.RawMessage) {
	fields, rest := splitter{first.dividedBy(4)}.hollowFields("", fieldsOf(body))
	const plain = 200
	slices.SortStableFunc(fields, func(a, b field) int {
		return cmp.Compare(min(len(a.value)/plain, 1), min(len(b.value)/plain, 1))
	})
	sections := each(fields, func(f field) section { return section{pathEscapes.Replace(f.name), "", [][]byte{f.value}} })
	sections = append(sections, rest...)
	for size := first; len(sections) > 0; size = later {
		left, written := size.less(len("{}")), [][]byte{}
		for len(sections) > 0 {
			if text := sections[0].cut(&left, size.dividedBy(8)); text != nil {
				written = append(written, text)
			}
			if len(sections[0].items) > 0 {
				break
			}
			sections = sections[1:]
		}
		if len(written) == 0 {
			panic("a reply's part has room for nothing") // no value is over a quarter of it, and no path long
		}
		parts = append(parts, enclose("{}", written))
	}
	return parts
}

// cut removes as much as fits from the start of a section, and gives it as a field. A text begins only with the least room.
func (s *section) cut(left *room, least room) []byte {
	name, r := append(encode(s.path), ':'), *left
	if !r.take(slices.Concat(name, []byte(s.brackets+","))) {
		return nil
	}
	var taken [][]byte
	for len(s.items) > 0 && r.take(s.items[0]) {
		taken, s.items, r = append(taken, s.items[0]), s.items[1:], r.less(len(","))
	}
	if taken == nil && s.brackets == `""` && r.chars >= least.chars && r.bytes >= least.bytes {
		end := fittingEnd(s.items[0], r)
		taken, s.items[0] = [][]byte{s.items[0][:end]}, s.items[0][end:]
	}
	if taken == nil {
		return nil
	}
	*left = r
	return append(name, enclose(s.brackets, taken)...)
}

// fittingEnd finds where to cut the inside of a JSON string: at a line's end if one is near, and never inside a character.
func fittingEnd(text []byte, r room) (end int) {
	lineEnd := 0
	for end < len(text) {
		_, width := utf8.DecodeRune(text[end:])
		switch rest := text[end:]; {
		case startsWithPair(rest):
			width = len(`\ud83d\ude00`)
		case bytes.HasPrefix(rest, []byte(`\u`)):
			width = len(`\u0000`)
		case rest[0] == '\\':
			width = len(`\n`)
		}
		letter := text[end : end+width]
		if !r.take(letter) {
			break
		}
		if end += width; string(letter) == `\n` {
			lineEnd = end
		}
	}
	if lineEnd > end/2 {
		return lineEnd
	}
	return end
}

// startsWithPair reports whether a text starts with the two escapes of one character.
func startsWithPair(text []byte) bool {
	if len(text) < len(`\ud83d\ude00`) || string(text[:2]) != `\u` || string(text[6:8]) != `\u` {
		return false
	}
	code, _ := strconv.ParseUint(string(text[2:6]), 16, 16)
	return code >= 0xd800 && code < 0xdc00
}

// hollow takes the long content out of a value. What is left is small, and the sections complete it.
func (s splitter) hollow(path string, value json.RawMessage) (left json.RawMessage, rest []section) {
	if s.small.holds(value) {
		return value, nil
	}
	var items [][]byte
	var fields []field
	if value[0] == '{' {
		fields = fieldsOf(value)
	}
	brackets := string([]byte{value[0], value[len(value)-1]})
	switch {
	case brackets == `""`:
		return []byte(brackets), []section{{path, brackets, [][]byte{value[1 : len(value)-1]}}}
	case brackets != "[]" && brackets != "{}", len(path) > longestPath,
		slices.ContainsFunc(fields, func(f field) bool { return len(path)+len(encode(f.name)) > longestPath }):
		return s.hollow(path, encode(string(value)))
	case brackets == "{}":
		fields, rest = s.hollowFields(path+"/", fields)
		items = each(fields, func(f field) []byte { return slices.Concat(encode(f.name), []byte{':'}, f.value) })
	default:
		var list []json.RawMessage
		_ = json.Unmarshal(value, &list) // it is part of a reply that was JSON
		for i, item := range list {
			left, more := s.hollow(path+"/"+strconv.Itoa(i), item)
			items, rest = append(items, left), append(rest, more...)
		}
	}
	if left = enclose(brackets, items); s.small.holds(left) {
		return left, rest
	}
	return []byte(brackets), append([]section{{path, brackets, items}}, rest...)
}

func (s splitter) hollowFields(prefix string, fields []field) (left []field, rest []section) {
	var closing []field
	for _, f := range fields {
		value, more := s.hollow(prefix+pathEscapes.Replace(f.name), f.value)
		rest = append(rest, more...)
		switch {
		case more == nil && slices.Contains(closingFields, f.name):
			closing = append(closing, f)
		case more == nil || len(value) > len("{}"):
			left = append(left, field{f.name, value})
		}
	}
	if rest == nil && prefix != "" {
		return append(left, closing...), nil
	}
	for _, f := range closing {
		rest = append(rest, section{prefix + f.name, "", [][]byte{f.value}})
	}
	return left, rest
}

type field struct {
	name  string
	value json.RawMessage
}

// fieldsOf keeps the order of an object's fields.
func fieldsOf(object json.RawMessage) (fields []field) {
	decoder := json.NewDecoder(bytes.NewReader(object))
	_, err := decoder.Token()
	for err == nil && decoder.More() {
		var f field
		name, _ := decoder.Token()
		f.name, _ = name.(string)
		if err = decoder.Decode(&f.value); err == nil {
			fields = append(fields, f)
		}
	}
	return fields
}

func enclose(brackets string, items [][]byte) []byte {
	half := len(brackets) / 2
	return slices.Concat([]byte(brackets[:half]), bytes.Join(items, []byte{','}), []byte(brackets[half:]))
}
