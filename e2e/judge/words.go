package judge

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Words finds the words of a read that the page does not draw, and the drawn words that the read lacks.
func Words(p *Page, r Read) []Finding {
	found := invented(p, r)
	if !r.Part {
		found = append(found, missing(p, r, func(n *Node) bool { return r.Format != "markdown" || n.Closest(isButton) == nil })...)
	}
	return found
}

// isButton is true of what Markdown leaves out by design.
func isButton(n *Node) bool { return n.Tag == "button" || n.Attributes["role"] == "button" }

// labels are the attributes that a browser draws, or that name a picture, a field or a frame.
var labels = []string{"alt", "title", "aria-label", "placeholder", "aria-valuetext", "aria-valuenow", "label"}

// findShown gives the words that a read may have. It is not sure of them if Chrome draws something that the snapshot does not hold.
func (p *Page) findShown() (words bag, sure bool) {
	words, sure = bag{}, true
	for _, w := range p.words {
		// A read may keep the parts of a word apart, as they can be two controls.
		for from := range w.parts {
			joined := ""
			for _, part := range w.parts[from:] {
				joined += part.text
				words.add(joined)
			}
		}
	}
	p.root.each(func(n *Node) {
		if n.style("content-visibility") == "auto" || n.Tag == "select" || n.Tag == "svg" && n.styles != nil {
			words.add(n.allText())
		}
		if n.styles == nil && n.Closest(func(one *Node) bool { return one.Tag == "select" }) == nil {
			return
		}
		if n.Attributes["type"] != "password" {
			words.add(n.value)
		}
		for _, label := range labels {
			words.add(n.Attributes[label])
		}
		// An icon that is all of a cell may be named after its class.
		if (n.Tag == "svg" || n.Tag == "i") && isCell(n.Parent) && len(Split(n.Parent.allText())) == 0 {
			words.add(n.Attributes["class"])
		}
		if n.Tag == "math" || n.Tag == "iframe" && len(n.children) == 0 {
			sure = false
		}
	})
	return words, sure
}

func invented(p *Page, r Read) (found []Finding) {
	shown, sure := p.shown()
	if !sure {
		return nil
	}
	shown = maps.Clone(shown)
	report := func(word, text string) {
		shown[word]++
		f := Finding{Kind: WordInvented, Cubby: fmt.Sprintf("%q in %q", word, around(text, word)), Page: "no such word"}
		if n := p.origin(word); n != nil {
			f.Element, f.Page = n.Path(), fmt.Sprintf("it is hidden, or drawn apart, in %.200q", strings.Join(strings.Fields(n.allText()), " "))
		}
		found = append(found, f)
	}
	stated := r.stated()
	for _, word := range Split(stated) {
		if shown[word] == 0 {
			report(word, stated)
		}
	}
	// A name may also come from text for screen readers, or be guessed from a class or a file. A long name is cut, perhaps within a word.
	for _, c := range r.Controls {
		for _, word := range shown.lacks(c.Name) {
			if !strings.Contains(p.markup(), word) && !slices.Contains(browserWords, word) {
				report(word, c.String())
			}
		}
	}
	return found
}

func (p *Page) findMarkup() string {
	var source strings.Builder
	p.root.each(func(n *Node) {
		source.WriteString(n.text + " " + n.value + " ")
		for _, value := range n.Attributes {
			source.WriteString(value + " ")
		}
	})
	return fold(source.String())
}

// browserWords are in the names that a browser gives to controls which the page has not named.
var browserWords = []string{"submit", "reset", "choose", "file", "files", "details"}

// origin finds the smallest element whose text has a word, once the text is run together.
func (p *Page) origin(word string) *Node {
	var nodes []*Node
	var starts []int
	var text strings.Builder
	p.root.each(func(n *Node) {
		if n.Tag == "#text" && n.Parent.Tag != "script" && n.Parent.Tag != "style" {
			nodes, starts = append(nodes, n), append(starts, text.Len())
			text.WriteString(fold(n.text))
		}
	})
	if at := slices.IndexFunc(nodes, func(n *Node) bool { return slices.Contains(Split(n.text), word) }); at >= 0 {
		return nodes[at].Parent
	}
	at := strings.Index(text.String(), word)
	if at < 0 {
		return nil
	}
	first, _ := slices.BinarySearch(starts, at+1)
	last, _ := slices.BinarySearch(starts, at+len(word))
	return nodes[first-1].Parent.Closest(func(n *Node) bool { return n.contains(nodes[last-1]) })
}

// missing finds the drawn words of the wanted nodes that a read has less often than the page.
func missing(p *Page, r Read, wanted func(*Node) bool) (found []Finding) {
	text := r.all()
	have, inOrder := bagOf(text), phrase(text)
	due, need := p.due(r, wanted), bag{}
	for _, w := range due {
		need[w.text]++
	}
	type suspect struct {
		word
		Finding
		rank int
	}
	var suspects []suspect
	// landmark is the last word so far that the page and the read each have once.
	landmark := ""
	for _, w := range due {
		if have[w.text] == 1 && need[w.text] == 1 {
			landmark = w.text
		}
		if have[w.text] >= need[w.text] {
			continue
		}
		n := w.parts[0].node
		s := suspect{word: w, Finding: Finding{
			Kind: WordMissing, Element: n.Path(), Page: fmt.Sprintf("%q in %.200q", w.text, strings.TrimSpace(n.text+n.value)),
			Cubby: fmt.Sprintf("has it %d of %d times; nearby it says %q", have[w.text], need[w.text], around(r.source, landmark)),
		}}
		// The read does not say which of several equal words it lacks. Long texts that it has in one piece are the least likely.
		if s.Accepted() {
			s.rank = 1
		} else if whole := phrase(n.text + n.value); strings.Contains(inOrder, whole) {
			s.rank = -len(whole)
		}
		suspects = append(suspects, s)
	}
	slices.SortStableFunc(suspects, func(a, b suspect) int { return a.rank - b.rank })
	blamed := map[*Node]bool{}
	for _, s := range suspects {
		if have[s.text]--; have[s.text] >= 0 {
			continue
		}
		isLost := len(s.parts) == 1 || slices.ContainsFunc(s.parts, func(part piece) bool {
			return part.sight == drawn && wanted(part.node) && !strings.Contains(inOrder, strings.Trim(part.text, ".,"))
		})
		if n := s.parts[0].node; isLost && !blamed[n] {
			blamed[n], found = true, append(found, s.Finding)
		}
	}
	return found
}

// due gives the words that a read has to have.
func (p *Page) due(r Read, wanted func(*Node) bool) (due []word) {
	type place struct {
		text string
		box  box
	}
	// A copy that is drawn exactly over its original, as a frozen column is, counts once.
	first := map[place]*Node{}
	for _, w := range p.words {
		n := w.parts[0].node
		at := place{n.text, w.parts[0].box}
		if first[at] == nil {
			first[at] = n
		}
		if first[at] == n && slices.ContainsFunc(w.parts, func(part piece) bool { return part.sight == drawn && wanted(part.node) }) {
			due = append(due, w)
		}
	}
	// An outline says when it keeps a value back.
	if r.Format != "outline" || slices.ContainsFunc(r.Controls, func(c Control) bool { return strings.Contains(c.State, "filled") }) {
		return due
	}
	p.root.each(func(n *Node) {
		isText := n.Tag == "textarea" || n.Tag == "input" && slices.Contains([]string{"", "text", "search", "email", "url", "number", "tel"}, n.Attributes["type"])
		if isText && len(n.value) < 2000 && sightOf(n, n.box) == drawn {
			for _, text := range Split(n.value) {
				due = append(due, word{text, []piece{{node: n}}})
			}
		}
	})
	return due
}

// Query judges the reply to a query for words that the page draws.
func Query(p *Page, query string, r Read) []Finding {
	// A control that matches by its name is given with that name, though the name may not be drawn.
	names := bag{}
	for _, c := range r.Controls {
		names.add(c.Name)
	}
	unnamed := r
	unnamed.Text = wordPattern.ReplaceAllStringFunc(fold(notation.ReplaceAllString(r.Text, " ")), func(word string) string {
		if names[word] > 0 {
			return ""
		}
		return word
	})
	found := invented(p, unnamed)
	if len(bagOf(r.all()).lacks(query)) > 0 && !strings.Contains(fold(r.all()), fold(query)) {
		f := Finding{Kind: WordMissing, Cubby: fmt.Sprintf("%.300q", r.all()), Page: fmt.Sprintf("%q is drawn", query)}
		if at := slices.IndexFunc(p.pieces, func(one piece) bool { return one.sight == drawn && strings.Contains(one.text, query) }); at >= 0 {
			f.Element = p.pieces[at].node.Path()
		}
		found = append(found, f)
	}
	return found
}

// Rows judges extracted rows: a table row that is among them has to be there whole, and their words have to be drawn.
// The second holds only if the page has as many rows, since a virtual list draws no more than those in view.
func Rows(p *Page, columns []string, rows [][]string) []Finding {
	r := ParseText("rows", joinRows(rows))
	extracted := map[*Node]bool{}
	for _, n := range p.cells(rows) {
		extracted[n.Closest(isRow)] = true
	}
	delete(extracted, nil)
	var found []Finding
	list := p.List(rows)
	if list != nil && list.longestList() >= len(rows) {
		found = invented(p, r)
	}
	// A table row around a whole list, as in a form's layout, is none of its rows.
	if cell := list.Closest(isCell); cell != nil && len(rows) > 1 {
		delete(extracted, cell.Closest(isRow))
	}
	r.Text += strings.Join(columns, " ")
	return append(found, missing(p, r, func(n *Node) bool { return extracted[n.Closest(isRow)] })...)
}

// longestList gives the largest number of elements that are siblings inside a node.
func (n *Node) longestList() (longest int) {
	n.each(func(parent *Node) {
		count := 0
		for _, child := range parent.children {
			if child.Tag[0] != '#' {
				count++
			}
		}
		longest = max(longest, count)
	})
	return longest
}

func isRow(n *Node) bool { return n.Tag == "tr" || n.Attributes["role"] == "row" }

func joinRows(rows [][]string) string {
	var text strings.Builder
	for _, row := range rows {
		text.WriteString(strings.Join(row, "\t") + "\n")
	}
	return text.String()
}

// cells finds the texts that are a whole cell of the rows, and that the page draws only once.
func (p *Page) cells(rows [][]string) (nodes []*Node) {
	byText := map[string][]*Node{}
	for _, one := range p.pieces {
		if text := phrase(one.text); one.sight != hidden && text != "  " {
			byText[text] = append(byText[text], one.node)
		}
	}
	for _, cell := range slices.Concat(rows...) {
		if same := byText[phrase(cell)]; len(same) == 1 {
			nodes = append(nodes, same[0])
		}
	}
	return nodes
}
