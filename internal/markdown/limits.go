package markdown

import (
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"

	"cubby/internal/fault"
)

// The parser cannot be interrupted, and its work grows with the square of a paragraph's marks.
// It also fills up a table's short rows, and repeats a link's address at each reference to it.
const (
	maxChars     = 100_000
	maxMarks     = 5_000
	maxCells     = 100_000
	maxLinkBytes = 1_000_000
)

func tooLarge(message string) error { return fault.Relayed(fault.InvalidArgument, message) }

// CheckSize refuses a text that would take long to parse.
func CheckSize(markdown string) error {
	if utf8.RuneCountInString(markdown) > maxChars {
		return tooLarge("The mode markdown takes at most 100,000 characters. Shorten the value.")
	}
	var marks, columns, cells int
	for line := range strings.Lines(markdown) {
		if strings.Trim(line, " \t\r\n") == "" {
			marks, columns = 0, 0
		}
		for _, mark := range []string{"[", "]", "*", "_", "~", ">"} {
			marks += strings.Count(line, mark)
		}
		columns = max(columns, strings.Count(line, "|"))
		if cells += columns; cells > maxCells {
			return tooLarge("The mode markdown takes tables of at most 100,000 cells. Shorten the value.")
		}
		if marks > maxMarks {
			return tooLarge("The mode markdown takes at most 5,000 of the marks [ ] * _ ~ > between two empty lines. Split the text into paragraphs.")
		}
	}
	return nil
}

func checkLinks(document ast.Node) error {
	size := 0
	return ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch link := node.(type) {
		case *ast.Link:
			size += len(link.Destination) + len(link.Title)
		case *ast.Image:
			size += len(link.Destination) + len(link.Title)
		}
		if size > maxLinkBytes {
			return ast.WalkStop, tooLarge("The mode markdown takes links of at most 1 MB in all. Use fewer or shorter links.")
		}
		return ast.WalkContinue, nil
	})
}
