package tasks

import (
	"slices"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"cubby/internal/lazy"
)

// placeholder matches {{name}}, and {{{{, which is how a literal {{ is written. Any other braces are plain text.
var placeholder = lazy.Regexp(`\{\{\{\{|\{\{[^\S\n]*([^{}\s][^{}\n]{0,199})\}\}`)

// hole stands for a {{name}} while the text around it is read. No valid UTF-8 has this byte.
const hole = "\xff"

// template is a text with one hole for each of its names.
type template struct {
	text  string
	names []string
}

func parseTemplate(text string) (t template) {
	t.text = placeholder().ReplaceAllStringFunc(strings.ToValidUTF8(text, "\uFFFD"), func(match string) string {
		if match == "{{{{" {
			return "{{"
		}
		t.names = append(t.names, strings.TrimSpace(match[2:len(match)-2]))
		return hole
	})
	return t
}

// isOneName reports whether the text is a {{name}} and nothing else.
func (t template) isOneName() bool { return strings.TrimSpace(t.text) == hole }

// expand puts into each hole what write gives for its index and for the text on either side of it.
func (t template) expand(write func(i int, before, after string) (string, error)) (string, error) {
	var out strings.Builder
	start := 0
	for i := range t.names {
		at := start + strings.Index(t.text[start:], hole)
		written, err := write(i, t.text[:at], t.text[at+1:])
		if err != nil {
			return "", err
		}
		out.WriteString(t.text[start:at] + written)
		start = at + 1
	}
	return out.String() + t.text[start:], nil
}

// NameKey is the same for names that differ only in letter case, spacing or character width, as column headings do.
func NameKey(name string) string {
	return strings.Join(strings.Fields(cases.Fold().String(norm.NFKC.String(name))), " ")
}

func hasName(names []string, name string) bool {
	key := NameKey(name)
	return slices.ContainsFunc(names, func(other string) bool { return NameKey(other) == key })
}

func addNames(names []string, more ...string) []string {
	for _, name := range more {
		if !hasName(names, name) {
			names = append(names, name)
		}
	}
	return names
}
