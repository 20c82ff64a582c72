package judge

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Complete judges rows that are called complete by the application's data, which has one key for each record.
func Complete(rows [][]string, keys []string) []Finding {
	text := phrase(joinRows(rows))
	absent := slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return strings.Contains(text, phrase(key)) })
	if len(absent) == 0 {
		return nil
	}
	return []Finding{{
		Kind: NotComplete, Cubby: fmt.Sprintf("%d rows, complete: %.200q", len(rows), joinRows(rows)),
		Page: fmt.Sprintf("%d of %d records are not among them, such as %q", len(absent), len(keys), absent[0]),
	}}
}

// List gives the smallest element around the rows, or nil if too few of them can be told on the page.
func (p *Page) List(rows [][]string) *Node {
	cells := p.cells(rows)
	if len(cells) < 2 {
		return nil
	}
	return cells[0].Parent.Closest(func(n *Node) bool {
		return !slices.ContainsFunc(cells, func(cell *Node) bool { return !n.contains(cell) })
	})
}

// Exhausted judges rows that are called complete by what their list shows after it has been scrolled to its end.
func Exhausted(rows [][]string, list *Node, before, scrolled *Page) []Finding {
	if list = scrolled.Node(list.ID); list == nil {
		return nil
	}
	known, _ := before.shown()
	known = maps.Clone(known)
	known.add(joinRows(rows))
	return news(NotComplete, "complete", known, scrolled, list)
}

// Stable judges a page that was called stable by the same page some time later.
func Stable(then, later *Page) []Finding {
	known, _ := then.shown()
	return news(NotStable, "stable", known, later, later.root)
}

func news(kind Kind, claim string, known bag, p *Page, within *Node) []Finding {
	for _, w := range p.words {
		if part := w.parts[0]; part.sight == drawn && known[w.text] == 0 && within.contains(part.node) {
			return []Finding{{Kind: kind, Element: part.node.Path(), Cubby: claim, Page: fmt.Sprintf("later it has %q in %.200q", w.text, part.node.text)}}
		}
	}
	return nil
}

// Kept judges a value that was called kept by the field some time later. A page may also have made text of it, as with a tag.
func Kept(value string, field *Node, later *Page) []Finding {
	holds := ""
	if now := later.Node(field.ID); now != nil && now.Tag == "select" {
		now.each(func(n *Node) {
			if n.selected {
				holds += n.allText()
			}
		})
	} else {
		later.root.each(func(n *Node) { holds += n.value + " " })
		holds += strings.Join(later.Texts(), " ")
	}
	if strings.Contains(strings.Join(Split(holds), ""), strings.Join(Split(value), "")) {
		return nil
	}
	if now := later.Node(field.ID); now != nil && now.Tag != "select" {
		holds = now.value + now.allText()
	}
	return []Finding{{Kind: NotKept, Element: field.Path(), Cubby: fmt.Sprintf("kept %q", value), Page: fmt.Sprintf("later it holds %.200q", holds)}}
}
