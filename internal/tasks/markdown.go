package tasks

import (
	"bytes"
	"fmt"
	"net/url"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	gfm "github.com/yuin/goldmark/extension"
	table "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"

	"cubby/internal/fault"
	"cubby/internal/lazy"
	"cubby/internal/markdown"
)

var (
	markdownMark = lazy.Regexp("[\\\\`*_\\[\\]<>&~|#]|^[-+=(:]|!$")
	listNumber   = lazy.Regexp(`^(\d*)([.)])(\s|$)`)
	lineBreak    = lazy.Regexp(`[ \t]*(\r\n?|\n)[ \t]*`)
	linkMarks    = strings.NewReplacer(" ", "%20", "\t", "%09", "\r", "%0D", "\n", "%0A", "(", "%28", ")", "%29",
		"<", "%3C", ">", "%3E", `\`, "%5C", "|", "%7C", "&", "&amp;")
)

// markdown writes each value so that an editor shows it as it is. A name that stands alone gives the Markdown itself.
func (t template) markdown(values []string) (string, error) {
	if t.isOneName() {
		return values[0], nil
	}
	// A word stands in each hole, so that the parser can tell what the hole is part of.
	word := func(i int) string { return "cubbyhole" + strconv.Itoa(i) + "x" }
	marked, _ := t.expand(func(i int, _, _ string) (string, error) { return word(i), nil }) // this function never fails
	if err := markdown.CheckSize(marked); err != nil {
		return "", err
	}
	source := []byte(marked)
	document := goldmark.New(goldmark.WithExtensions(gfm.Table, gfm.Strikethrough)).Parser().Parse(text.NewReader(source))
	parts := strings.Split(t.text, hole)
	for i, value := range values {
		node := nodeWith(document, source, word(i))
		written, fits := inMarkdownNode(node, word(i), value)
		if !fits {
			return "", t.unfit(i, fault.Note("It would end the code that it stands in."))
		}
		if outer := node.Parent(); outer != nil && (outer.Kind() == ast.KindEmphasis || outer.Kind() == table.KindStrikethrough) {
			parts[i], parts[i+1] = keepEmphasis(parts[i], written, parts[i+1])
		}
		parts[i] += written
	}
	return strings.Join(parts, ""), nil
}

// keepEmphasis adapts the text around a value in bold, italics or strikethrough. Stars between punctuation and a letter are no emphasis,
// so that letter is written as a character reference. Stars around nothing are left out.
func keepEmphasis(before, value, after string) (string, string) {
	head, tail := strings.TrimRight(before, "*_~"), strings.TrimLeft(after, "*_~")
	opening, closing := before[len(head):], after[:len(after)-len(tail)]
	if value == "" && len(opening) == len(closing) {
		return head, tail
	}
	isLetter := func(r rune, _ int) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	if r, size := utf8.DecodeLastRuneInString(head); opening != "" && isLetter(r, size) && !isLetter(utf8.DecodeRuneInString(value)) {
		head = fmt.Sprintf("%s&#%d;", head[:len(head)-size], r)
	}
	if r, size := utf8.DecodeRuneInString(tail); closing != "" && isLetter(r, size) && !isLetter(utf8.DecodeLastRuneInString(value)) {
		tail = fmt.Sprintf("&#%d;%s", r, tail[size:])
	}
	return head + opening, closing + tail
}

// nodeWith finds the innermost node whose text or address has a word.
func nodeWith(document ast.Node, source []byte, word string) ast.Node {
	found := document
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // this function never fails
		var own []byte
		switch node := node.(type) {
		case *ast.Text:
			own = node.Value(source)
		case *ast.AutoLink:
			own = node.URL(source)
		case *ast.FencedCodeBlock, *ast.CodeBlock:
			own = node.Lines().Value(source)
		default:
			own = []byte(destinationOf(node))
		}
		if entering && bytes.Contains(own, []byte(word)) {
			found = node
		}
		return ast.WalkContinue, nil
	})
	return found
}

func destinationOf(node ast.Node) string {
	switch node := node.(type) {
	case *ast.Link:
		return string(node.Destination)
	case *ast.Image:
		return string(node.Destination)
	}
	return ""
}

func inMarkdownNode(node ast.Node, word, value string) (written string, fits bool) {
	hasLines := strings.ContainsAny(value, "\r\n")
	switch node.Kind() {
	case ast.KindLink, ast.KindImage, ast.KindAutoLink:
		if strings.HasPrefix(destinationOf(node), word) {
			return linkMarks.Replace(strings.TrimSpace(value)), true
		}
		return strings.ReplaceAll(url.QueryEscape(value), "+", "%20"), true
	case ast.KindCodeBlock:
		return value, !hasLines
	case ast.KindFencedCodeBlock:
		isNested := node.Parent().Kind() != ast.KindDocument
		return value, !strings.Contains(value, "```") && !strings.Contains(value, "~~~") && (!hasLines || !isNested)
	}
	isInCode, separator := false, "\\\n"
	for outer := node; outer != nil; outer = outer.Parent() {
		switch outer.Kind() {
		case ast.KindCodeSpan:
			isInCode = true
		case table.KindTableCell:
			if separator = " "; isInCode {
				value = strings.ReplaceAll(value, "|", `\|`)
			}
		case ast.KindHeading:
			separator = " "
		}
	}
	if isInCode {
		return value, !hasLines && !strings.Contains(value, "`")
	}
	lines := lineBreak().Split(strings.TrimSpace(value), -1)
	for i, line := range lines {
		lines[i] = listNumber().ReplaceAllString(markdownMark().ReplaceAllString(line, `\$0`), `$1\$2$3`)
	}
	// The parser takes even an escaped tilde for part of the ~~ after it.
	return strings.ReplaceAll(strings.Join(lines, separator), `\~`, "&#126;"), true
}
