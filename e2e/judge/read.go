package judge

import (
	"encoding/json"
	"regexp"
	"strings"
)

// Control is a control as a read lists it.
type Control struct {
	// Target is its ref or its selector.
	Target, Role, Name, Value, State string
}

func (c Control) String() string { return "[" + c.Role + " " + c.Name + " " + c.Target + "]" }

// Read is a reply without the notation of its format.
type Read struct {
	Format   string
	Text     string
	Controls []Control
	// Part is set if the reply does not claim to hold the whole page.
	Part bool
	// source is the text with its notation.
	source string
}

const quoted = `"(?:[^"\\]|\\.)*"`

var (
	markPattern = regexp.MustCompile(`\[([a-z]+)(?: ((?:[^\[\]\\\n]|\\.|\[[^\[\]@\n]*\])*?))? (@\d+)\](?:=(` + quoted + `))?(?:\{((?:` + quoted + `|[^{}"\n])*)\})?`)
	quotedText  = regexp.MustCompile(quoted)
	// notation is what Cubby writes around a page's own words.
	notation = regexp.MustCompile("(?m)\\[(end of )?(modal|frame)\\b[^\\]\\n]*|^\\[\\d+ more options, which query finds\\]$|^[ >]*```\\S*$|^[ >]*\\d+\\. |\\[[x ]\\]|<br>|</?su[bp]>")
	address  = regexp.MustCompile(`\]\((?:<[^>]*>|(?:[^()\s\\]|\\.|\([^()\s]*\))*)\)`)
	cutWord  = regexp.MustCompile(`[\p{L}\d.,]*…`)
	escape   = regexp.MustCompile(`\\([[:punct:]])`)
)

func unquote(text string) (plain string) {
	if json.Unmarshal([]byte(text), &plain) != nil {
		return text
	}
	return plain
}

// ParseText takes apart the text of a reply in any format.
func ParseText(format, text string) Read {
	r := Read{Format: format, source: text}
	if format == "markdown" {
		text = address.ReplaceAllString(text, "]")
	}
	text = markPattern.ReplaceAllStringFunc(text, func(mark string) string {
		m := markPattern.FindStringSubmatch(mark)
		r.Controls = append(r.Controls, Control{Role: m[1], Name: escape.ReplaceAllString(m[2], "$1"), Target: m[3], Value: unquote(m[4]), State: m[5]})
		return " "
	})
	r.Text = text
	if format == "markdown" || format == "outline" {
		r.Text = escape.ReplaceAllString(text, "$1")
	}
	return r
}

// stated gives what the read states as the page's own text.
func (r Read) stated() string {
	texts := []string{notation.ReplaceAllString(r.Text, " ")}
	for _, c := range r.Controls {
		texts = append(texts, c.Value)
		for _, option := range quotedText.FindAllString(c.State, -1) {
			texts = append(texts, unquote(option))
		}
	}
	return cutWord.ReplaceAllString(strings.Join(texts, "\n"), " ")
}

// all gives every word from which a reader could learn of the page.
func (r Read) all() string {
	texts := []string{r.Text}
	for _, c := range r.Controls {
		texts = append(texts, c.Name, c.Value, c.State)
	}
	return strings.Join(texts, "\n")
}
