package judge

import (
	"fmt"
	"slices"
	"strings"
)

// Passing is a text that the observer saw appear.
type Passing struct{ Element, Text string }

// Changes finds what an agent that read the outline before an action, and then the action's reply, would not know:
// the news in the outline after the action, and the passing texts that an observer saw meanwhile. The page is that after the action.
func Changes(before, reply, after string, passing []Passing, p *Page) (found []Finding) {
	told, old, fresh := bagOf(spell(reply)), bagOf(spell(before)), bagOf(spell(after))
	oldLines := map[string]int{}
	for line := range strings.Lines(before) {
		oldLines[phrase(spell(line))]++
	}
	for line := range strings.Lines(after) {
		text := spell(line)
		if oldLines[phrase(text)]--; oldLines[phrase(text)] >= 0 {
			continue
		}
		for _, word := range told.lacks(text) {
			// The reply may cut a long name later than the outline does.
			isCutSooner := strings.Contains(fold(text), word+"…") && strings.Contains(phrase(reply), strings.TrimSuffix(phrase(cutName(text, word)), " "))
			// A line that was only broken in another place brings no new words.
			if fresh[word] > old[word] && !isCutSooner {
				f := Finding{Kind: ChangeMissing, Element: p.source(word, text).Path(), Cubby: fmt.Sprintf("%q", reply), Page: fmt.Sprintf("%q in %q", word, strings.TrimSpace(line))}
				if found = append(found, f); !f.Accepted() {
					break
				}
			}
		}
	}
	known := fold(before + reply + after)
	cutsValue := slices.ContainsFunc(ParseText("outline", reply+"\n"+after).Controls, func(c Control) bool { return strings.Contains(c.State, "partial") })
	for _, seen := range passing {
		// A text area's text is its value. Of a long one, a reply or a read owes only the start, if it says so.
		if cutsValue && strings.HasPrefix(seen.Element, "textarea") {
			seen.Text = fmt.Sprintf("%.1000s", seen.Text)
		}
		for _, word := range Split(seen.Text) {
			// The observer sees single text nodes, which can be parts of words.
			if !strings.Contains(known, word) {
				found = append(found, Finding{Kind: MessageMissing, Element: seen.Element, Cubby: fmt.Sprintf("%q", reply), Page: fmt.Sprintf("%q", seen.Text)})
				break
			}
		}
	}
	return found
}

// cutName gives the line of a text that is cut in a word, up to the cut.
func cutName(text, word string) string {
	head, _, _ := strings.Cut(fold(text), word+"…")
	return head[strings.LastIndex(head, "\n")+1:] + word
}

// source finds the longest text of the page that has a word and is part of a line, or nil.
func (p *Page) source(word, line string) (n *Node) {
	whole, longest := phrase(line), 0
	for _, one := range p.pieces {
		if text := phrase(one.text); one.sight != hidden && len(text) > longest && strings.Contains(text, " "+word+" ") && strings.Contains(whole, text) {
			n, longest = one.node, len(text)
		}
	}
	return n
}

// spell gives an outline's words and states, without its refs. It leaves out how far panes are scrolled, since aiming scrolls them.
func spell(outline string) string {
	r := ParseText("outline", outline)
	for i, c := range r.Controls {
		if c.Role == "scrollable" {
			r.Controls[i] = Control{}
		}
	}
	r.Text = notation.ReplaceAllString(r.Text, " ")
	return r.all()
}
