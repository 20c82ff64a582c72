// Package markdown turns an agent's Markdown into the HTML that a rich editor gets.
package markdown

import (
	"net/url"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// ToHTML gives what is pasted into a rich editor. HTML in the source, and links that could run a script, stay text.
func ToHTML(markdown string) (string, error) {
	if err := CheckSize(markdown); err != nil {
		return "", err
	}
	// Without its two parsers of HTML, the library takes a tag for text.
	blocks := slices.DeleteFunc(parser.DefaultBlockParsers(), func(p util.PrioritizedValue) bool { return p.Value == parser.NewHTMLBlockParser() })
	inlines := slices.DeleteFunc(parser.DefaultInlineParsers(), func(p util.PrioritizedValue) bool { return p.Value == parser.NewRawHTMLParser() })
	converter := goldmark.New(
		goldmark.WithParser(parser.NewParser(
			parser.WithBlockParsers(blocks...), parser.WithInlineParsers(inlines...),
			parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...))),
		goldmark.WithExtensions(extension.Table, extension.Strikethrough))
	source := []byte(markdown)
	document := converter.Parser().Parse(text.NewReader(source))
	if err := checkLinks(document); err != nil {
		return "", err
	}
	spellOutUnsafeLinks(document, source)
	var html strings.Builder
	err := converter.Renderer().Render(&html, source, document)
	// More editors know <s> than <del>, and most would show a code block's last line end as an empty line.
	return strings.NewReplacer("<del>", "<s>", "</del>", "</s>", "\n</code></pre>", "</code></pre>").Replace(html.String()), err
}

func isSafeLink(destination []byte) bool {
	address, err := url.Parse(string(util.URLEscape(destination, true)))
	return err == nil && slices.Contains([]string{"", "http", "https", "mailto", "tel"}, address.Scheme)
}

func spellOutUnsafeLinks(parent ast.Node, source []byte) {
	for node := parent.FirstChild(); node != nil; {
		next := node.NextSibling()
		spellOutUnsafeLinks(node, source)
		var destination []byte
		var before, after string
		switch link := node.(type) {
		case *ast.Link:
			destination, before, after = link.Destination, "[", "]("+string(link.Destination)+")"
		case *ast.Image:
			destination, before, after = link.Destination, "![", "]("+string(link.Destination)+")"
		case *ast.AutoLink:
			destination, before, after = link.URL(source), "<", string(link.Label(source))+">"
		}
		if !isSafeLink(destination) {
			parent.InsertBefore(parent, node, ast.NewString([]byte(before)))
			for node.HasChildren() {
				parent.InsertBefore(parent, node, node.FirstChild())
			}
			parent.ReplaceChild(parent, node, ast.NewString([]byte(after)))
		}
		node = next
	}
}
