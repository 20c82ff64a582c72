package judge

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// sight says whether a person can see something. A judge demands what is drawn, forbids what is hidden, and is silent on the rest.
type sight int

const (
	hidden sight = iota
	doubtful
	drawn
)

// piece is the text of one layout object.
type piece struct {
	node  *Node
	text  string
	box   box
	lines []box
	sight sight
}

func (p piece) see() sight {
	n := p.node
	if len(p.lines) == 0 {
		return hidden
	}
	seen := sightOf(n, p.box)
	backdrop := n.Closest(func(one *Node) bool { return one.styles != nil && !isTransparent(one.style("background-color")) })
	hasColour := !isTransparent(n.style("color")) && (backdrop == nil || backdrop.style("background-color") != n.style("color"))
	// What CSS writes is mostly decoration, and the dots of masked text are not its words.
	if !hasColour || n.Tag != "#text" || n.number("font-size") < 5 || n.style("-webkit-text-security") != "none" {
		return min(seen, doubtful)
	}
	return seen
}

func isTransparent(colour string) bool {
	return colour == "" || strings.HasPrefix(colour, "rgba") && strings.HasSuffix(colour, ", 0)") || strings.HasSuffix(colour, "/ 0)")
}

var emptyClip = regexp.MustCompile(`^rect\([01]px, [01]px, [01]px, [01]px\)$|^inset\((50|100)%\)$`)

// sightOf follows a box of a node up through all that can cut it off or fade it out.
func sightOf(start *Node, b box) sight {
	if start.styles == nil || start.style("visibility") != "visible" {
		return hidden
	}
	seen, opacity, position := drawn, 1.0, ""
	if b.isSpeck() {
		seen = doubtful
	}
	isInView, isInTopLayer := true, false
	for n := start; n != nil; n = n.Parent {
		switch {
		case n.Parent != nil && n.Parent.Tag == "details" && !n.Parent.Has("open") && n.Tag != "summary" && n.Tag[0] != ':':
			return hidden
		case n.Tag == "#document":
			isInView = isInView && b.overlaps(n.view, 0) && b.overlaps(n.view, 1)
			if b.right() < -500 || b.bottom() < -500 {
				return hidden
			}
			if !b.overlaps(n.extent, 0) || !b.overlaps(n.extent, 1) || position == "fixed" && !isInView {
				seen = doubtful
			}
			if position = ""; n.Parent != nil {
				if b = n.Parent.box; b.isSpeck() || n.Parent.style("visibility") != "visible" {
					return hidden
				}
			}
		case n.Tag != "#text" && n.styles != nil:
			if emptyClip.MatchString(n.style("clip-path")) || n.isOutOfFlow() && emptyClip.MatchString(n.style("clip")) ||
				n != start && n.style("content-visibility") == "hidden" {
				return hidden
			}
			if n.style("clip-path") != "none" || n.style("clip") != "auto" {
				seen = doubtful
			}
			if !isInTopLayer {
				opacity *= n.number("opacity")
			}
			isInTopLayer = isInTopLayer || n.Has("popover") || n.Tag == "dialog"
			// A positioned box is not cut off by the boxes between it and the one that it is positioned in.
			escapes := position == "fixed" || position == "absolute" && n.style("position") == "static"
			if n != start {
				cut := n.cut(&b)
				if cut == hidden && !escapes {
					return hidden
				}
				if cut != drawn {
					seen = doubtful
				}
			}
			if !escapes {
				position = n.style("position")
			}
		}
	}
	// Outside the window, a transparent section may fade in when it is scrolled to.
	if opacity == 0 && isInView {
		return hidden
	}
	if opacity < 0.2 {
		return doubtful
	}
	return seen
}

func (n *Node) isOutOfFlow() bool {
	return n.style("position") == "absolute" || n.style("position") == "fixed"
}

// cut says what the node's overflow leaves of a box inside it. It moves the box to where scrolling the node would bring it.
func (n *Node) cut(b *box) sight {
	if n.Tag == "html" || n.Tag == "body" || n.style("display") == "inline" {
		return drawn
	}
	seen := drawn
	for axis, overflow := range []string{n.style("overflow-x"), n.style("overflow-y")} {
		switch {
		case overflow == "visible":
		case n.box[axis+2] <= 1:
			return hidden
		case overflow == "auto" || overflow == "scroll":
			// Nobody can scroll to what lies before a pane's start, unless the pane runs backwards.
			if b[axis]+b[axis+2] < n.contentStart(axis) {
				seen = doubtful
			}
			b[axis], b[axis+2] = n.box[axis], n.box[axis+2]
		case !b.overlaps(n.box, axis):
			// A script may move it into view.
			seen, b[axis], b[axis+2] = doubtful, n.box[axis], n.box[axis+2]
		}
	}
	return seen
}

// contentStart is where a pane's content begins, however far it is scrolled.
func (n *Node) contentStart(axis int) float64 {
	start := n.box[axis]
	for _, child := range n.children {
		if child.styles != nil && !child.isOutOfFlow() {
			start = min(start, child.box[axis])
		}
	}
	return start
}

// word is a word as a person sees it. It has several parts if it runs through several pieces, as in <b>S</b>ave.
type word struct {
	text  string
	parts []piece
}

func wordsOf(pieces []piece) (words []word) {
	var run []piece
	for _, p := range pieces {
		if p.sight == hidden && strings.TrimSpace(p.text) != "" {
			continue
		}
		p.text = fold(p.text)
		if len(run) > 0 && !touch(run[len(run)-1], p) {
			words, run = append(words, wordsOfRun(run)...), nil
		}
		if p.text != "" {
			run = append(run, p)
		}
	}
	return append(words, wordsOfRun(run)...)
}

func wordsOfRun(run []piece) (words []word) {
	var text strings.Builder
	for _, p := range run {
		text.WriteString(p.text)
	}
	for _, at := range wordPattern.FindAllStringIndex(text.String(), -1) {
		w, start := word{text: text.String()[at[0]:at[1]]}, 0
		for _, p := range run {
			from, to := max(at[0]-start, 0), min(at[1]-start, len(p.text))
			if start += len(p.text); from < to {
				p.text = p.text[from:to]
				w.parts = append(w.parts, p)
			}
		}
		words = append(words, w)
	}
	return words
}

// touch says whether a person could take the end of one piece and the start of the next for one word.
func touch(a, b piece) bool {
	if len(a.lines) == 0 || len(b.lines) == 0 || b.text == "" || strings.TrimRightFunc(a.text, unicode.IsSpace) != a.text {
		return false
	}
	for _, apart := range []func(*Node) bool{isRaised, isStruck, isCell} {
		if a.node.Closest(apart) != b.node.Closest(apart) {
			return false
		}
	}
	end, start, size := a.lines[len(a.lines)-1], b.lines[0], max(a.node.number("font-size"), b.node.number("font-size"))
	if !end.overlaps(start, 1) {
		// A long word can wrap.
		return a.node.Closest(isBlock) == b.node.Closest(isBlock)
	}
	gap := max(start[0]-end.right(), end[0]-start.right())
	if unicode.IsDigit(rune(a.text[len(a.text)-1])) && unicode.IsDigit(rune(b.text[0])) {
		return gap < size/6 && math.Abs(end.bottom()-start.bottom()) < size/6
	}
	return gap < size/3
}

func isRaised(n *Node) bool {
	return n.Tag != "#text" && (n.Tag == "sup" || n.Tag == "sub" || slices.Contains([]string{"super", "sub"}, n.style("vertical-align")))
}

func isStruck(n *Node) bool {
	return n.Tag != "#text" && strings.Contains(n.style("text-decoration-line"), "line-through")
}

func isCell(n *Node) bool { return n.Tag == "td" || n.Tag == "th" }

func isBlock(n *Node) bool {
	return n.Tag != "#text" && n.styles != nil && n.style("display") != "inline"
}

// Texts gives the texts that are drawn beyond doubt, in the order of the document.
func (p *Page) Texts() (texts []string) {
	for _, one := range p.pieces {
		if one.sight == drawn && len(Split(one.text)) > 0 {
			texts = append(texts, one.text)
		}
	}
	return texts
}

// State is equal for two snapshots that show the same.
func (p *Page) State() string {
	var state strings.Builder
	state.WriteString(p.URL)
	for _, one := range p.pieces {
		state.WriteString(string(rune('0'+one.sight)) + one.text)
	}
	p.root.each(func(n *Node) { state.WriteString(n.value) })
	return state.String()
}

// allText gives the text inside a node, whether or not it is drawn.
func (n *Node) allText() string {
	var text strings.Builder
	n.each(func(one *Node) { text.WriteString(one.text + " ") })
	return text.String()
}
