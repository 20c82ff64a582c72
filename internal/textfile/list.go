package textfile

import (
	"bytes"
	"slices"

	"github.com/tailscale/hujson"
)

// SetList is SetMember for a list of texts. A list that is there keeps its comments and its layout.
func (f File) SetList(items []string, path ...string) ([]byte, error) {
	for {
		at, err := f.Member(path...)
		if err != nil {
			return nil, err
		}
		if at == nil || at.Value.Kind() != '[' {
			return f.SetMember(items, path...)
		}
		list, _ := at.Value.(*hujson.Array)
		switch same := sameStart(list.Elements, items); {
		case same < len(list.Elements):
			f.Text = withoutElement(f.Text, list.Elements, same)
		case same < len(items):
			f.Text = f.withElement(*at, list.Elements, Marshal(items[same], "", ""))
		default:
			return f.Text, nil
		}
	}
}

// sameStart counts the first elements that are as wanted.
func sameStart(elements []hujson.Value, items []string) (count int) {
	for ; count < min(len(elements), len(items)); count++ {
		literal, _ := elements[count].Value.(hujson.Literal)
		if literal.Kind() != '"' || literal.String() != string([]rune(items[count])) { // as in JSON, bad bytes are replaced
			break
		}
	}
	return count
}

func withoutElement(text []byte, elements []hujson.Value, index int) []byte {
	members := make([]hujson.ObjectMember, len(elements))
	for i, element := range elements {
		members[i] = hujson.ObjectMember{Name: element, Value: element}
	}
	return withoutMember(text, members, index)
}

// withElement adds to the end of a list, on a line of its own if the list's bracket has one.
func (f File) withElement(list hujson.Value, elements []hujson.Value, element []byte) []byte {
	closing := list.EndOffset - 1
	end := len(bytes.TrimRight(f.Text[:closing], " \t\r\n"))
	lead := []byte(" ")
	if space := f.Text[end:closing]; bytes.ContainsAny(space, "\r\n") {
		indent := space[bytes.LastIndexAny(space, "\r\n")+1:]
		root, _ := f.JSON() // it has given the list
		lead = slices.Concat([]byte(f.Newline()), indent, indentUnit(root))
	} else if len(elements) == 0 {
		lead = nil
	}
	text := Splice(f.Text, end, end, slices.Concat(lead, element))
	if len(elements) > 0 {
		if last := elements[len(elements)-1]; f.Text[last.EndOffset+len(last.AfterExtra)] != ',' {
			text = Splice(text, last.EndOffset, last.EndOffset, []byte(","))
		}
	}
	return text
}
