package manual

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"cubby/internal/lazy"
)

// render gives the HTML of one page of the manual.
func render(source []byte) string {
	markdown := goldmark.New(goldmark.WithExtensions(extension.Table), goldmark.WithParserOptions(parser.WithAutoHeadingID()))
	page := markdown.Parser().Parse(text.NewReader(source), parser.WithContext(parser.NewContext(parser.WithIDs(anchors{}))))
	var outward []ast.Node
	_ = ast.Walk(page, func(node ast.Node, isEntering bool) (ast.WalkStatus, error) {
		if link, isLink := node.(*ast.Link); isLink && isEntering && !bytes.Contains(link.Destination, []byte("://")) {
			if bytes.HasPrefix(link.Destination, []byte("../../")) {
				outward = append(outward, link)
			}
			link.Destination = bytes.Replace(link.Destination, []byte(".md"), []byte(".html"), 1)
		}
		return ast.WalkContinue, nil
	})
	// These lead to no page of the manual, so only their words stay.
	for _, link := range outward {
		for link.HasChildren() {
			link.Parent().InsertBefore(link.Parent(), link, link.FirstChild())
		}
		link.Parent().RemoveChild(link.Parent(), link)
	}
	var out strings.Builder
	_ = markdown.Renderer().Render(&out, source, page) // a Builder does not fail
	return out.String()
}

var notInAnchor = lazy.Regexp(`[^\p{L}\p{N} _-]`)

// anchors names headings as GitHub does, since the pages link to those names. The library would drop Chinese letters.
type anchors map[string]int

func (a anchors) Generate(heading []byte, _ ast.NodeKind) []byte {
	anchor := strings.ReplaceAll(notInAnchor().ReplaceAllString(strings.ToLower(string(heading)), ""), " ", "-")
	if a[anchor]++; a[anchor] > 1 {
		anchor = fmt.Sprint(anchor, "-", a[anchor]-1)
	}
	return []byte(anchor)
}

func (anchors) Put([]byte) {}
