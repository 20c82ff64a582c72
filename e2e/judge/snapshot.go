package judge

import (
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Styles are the computed styles that DOMSnapshot.captureSnapshot has to be asked for.
var Styles = []string{
	"display", "visibility", "opacity", "color", "background-color", "font-size", "position", "overflow-x", "overflow-y",
	"clip", "clip-path", "vertical-align", "text-decoration-line", "content-visibility", "-webkit-text-security",
}

// Snapshot is the answer of DOMSnapshot.captureSnapshot. Its numbers are mostly indexes of Strings.
type Snapshot struct {
	Strings   []string
	Documents []document
}

type sparse struct{ Index, Value []int }

type document struct {
	DocumentURL, FrameID                                      int
	ScrollOffsetX, ScrollOffsetY, ContentWidth, ContentHeight float64

	Nodes struct {
		ParentIndex, NodeName, NodeValue, BackendNodeID                         []int
		Attributes                                                              [][]int
		InputValue, TextValue, PseudoType, OptionSelected, ContentDocumentIndex sparse
	}
	Layout struct {
		NodeIndex, Text []int
		Styles          [][]int
		Bounds          []box
	}
	TextBoxes struct {
		LayoutIndex []int
		Bounds      []box
	}
}

// box is left, top, width and height, in the coordinates of its document.
type box [4]float64

func (b box) right() float64  { return b[0] + b[2] }
func (b box) bottom() float64 { return b[1] + b[3] }

// isSpeck is true of a box in which nothing can be read.
func (b box) isSpeck() bool { return b[2] <= 1.5 || b[3] <= 1.5 }

func (b box) overlaps(other box, axis int) bool {
	return min(b[axis]+b[axis+2], other[axis]+other[axis+2])-max(b[axis], other[axis]) > 1
}

// Node is an element, a pseudo-element, a text or a document.
type Node struct {
	// ID is Chrome's backendNodeId.
	ID         int
	Tag        string
	Attributes map[string]string
	Parent     *Node

	children    []*Node
	text, value string
	selected    bool
	// styles is nil for a node without a box.
	styles []string
	box    box
	// pieces is the text that the node itself lays out.
	pieces []piece
	// view and extent are the visible and the whole area of a document.
	view, extent box
}

func (n *Node) style(name string) string {
	if len(n.styles) == 0 {
		return ""
	}
	return n.styles[slices.Index(Styles, name)]
}

func (n *Node) number(style string) float64 {
	value, _ := strconv.ParseFloat(strings.TrimSuffix(n.style(style), "px"), 64)
	return value
}

// Has says whether the node has an attribute.
func (n *Node) Has(attribute string) bool {
	_, has := n.Attributes[attribute]
	return has
}

// Closest gives the nearest of the node and its ancestors that fits, or nil.
func (n *Node) Closest(fits func(*Node) bool) *Node {
	for n != nil && !fits(n) {
		n = n.Parent
	}
	return n
}

func (n *Node) contains(other *Node) bool {
	return other.Closest(func(one *Node) bool { return one == n }) != nil
}

func (n *Node) each(visit func(*Node)) {
	visit(n)
	for _, child := range n.children {
		child.each(visit)
	}
}

func (n *Node) has(fits func(*Node) bool) bool {
	return fits(n) || slices.ContainsFunc(n.children, func(child *Node) bool { return child.has(fits) })
}

// Path names the node and its ancestors.
func (n *Node) Path() string {
	var path []string
	for ; n != nil; n = n.Parent {
		if n.Tag[0] == '#' {
			continue
		}
		name, classes := n.Tag, strings.Fields(n.Attributes["class"])
		if id := n.Attributes["id"]; id != "" {
			name += "#" + id
		}
		name = strings.Join(append([]string{name}, classes[:min(len(classes), 3)]...), ".")
		if role := n.Attributes["role"]; role != "" {
			name += "[role=" + role + "]"
		}
		if n.Attributes["aria-hidden"] == "true" {
			name += "[aria-hidden]"
			if n.Parent.has(func(one *Node) bool { return one.Tag == "math" }) {
				name += "[beside-math]"
			}
		}
		path = append(path, name)
	}
	slices.Reverse(path)
	return strings.Join(path, " > ")
}

// Page is what Chrome has laid out in a tab, with the frames that share its process.
type Page struct {
	URL string
	// Frames has the ID of each document's frame.
	Frames []string

	root   *Node
	byID   map[int]*Node
	pieces []piece
	words  []word
	// shown and markup are worked out once, if a judge asks for them.
	shown  func() (bag, bool)
	markup func() string
}

// Node finds a node by Chrome's backendNodeId. It is nil for one that came after the snapshot.
func (p *Page) Node(id int) *Node { return p.byID[id] }

// NewPage works out what a snapshot draws.
func NewPage(s Snapshot) *Page {
	p := &Page{URL: s.text(s.Documents[0].DocumentURL), byID: map[int]*Node{}}
	p.root = p.addDocument(s, 0)
	p.root.each(func(n *Node) {
		for _, one := range n.pieces {
			one.sight = one.see()
			p.pieces = append(p.pieces, one)
		}
	})
	p.words, p.shown, p.markup = wordsOf(p.pieces), sync.OnceValues(p.findShown), sync.OnceValue(p.findMarkup)
	return p
}

func (s Snapshot) text(index int) string {
	if index < 0 {
		return ""
	}
	return s.Strings[index]
}

func (p *Page) addDocument(s Snapshot, index int) *Node {
	d := s.Documents[index]
	p.Frames = append(p.Frames, s.text(d.FrameID))
	nodes := make([]*Node, len(d.Nodes.ParentIndex))
	for i, parent := range d.Nodes.ParentIndex {
		n := &Node{ID: d.Nodes.BackendNodeID[i], Tag: strings.ToLower(s.text(d.Nodes.NodeName[i])), text: s.text(d.Nodes.NodeValue[i])}
		for pair := range slices.Chunk(d.Nodes.Attributes[i], 2) {
			if n.Attributes == nil {
				n.Attributes = map[string]string{}
			}
			n.Attributes[s.text(pair[0])] = s.text(pair[1])
		}
		if nodes[i], p.byID[n.ID] = n, n; parent >= 0 {
			n.Parent = nodes[parent]
			n.Parent.children = append(n.Parent.children, n)
		}
	}
	for _, n := range nodes {
		// A snapshot lists ::after before the children, and it is drawn after them.
		if at := slices.IndexFunc(n.children, func(child *Node) bool { return child.Tag == "::after" }); at >= 0 {
			n.children = slices.Concat(n.children[:at], n.children[at+1:], n.children[at:at+1])
		}
	}
	for _, values := range []sparse{d.Nodes.InputValue, d.Nodes.TextValue} {
		for i, at := range values.Index {
			nodes[at].value = s.text(values.Value[i])
		}
	}
	for _, at := range d.Nodes.OptionSelected.Index {
		nodes[at].selected = true
	}
	addLayout(s, d, nodes)
	for i, at := range d.Nodes.ContentDocumentIndex.Index {
		inner := p.addDocument(s, d.Nodes.ContentDocumentIndex.Value[i])
		inner.Parent, nodes[at].children = nodes[at], []*Node{inner}
	}
	root := nodes[0]
	root.view = box{d.ScrollOffsetX, d.ScrollOffsetY, root.box[2], root.box[3]}
	root.extent = box{0, 0, d.ContentWidth, d.ContentHeight}
	return root
}

func addLayout(s Snapshot, d document, nodes []*Node) {
	lines := map[int][]box{}
	for i, at := range d.TextBoxes.LayoutIndex {
		lines[at] = append(lines[at], d.TextBoxes.Bounds[i])
	}
	for i, at := range d.Layout.NodeIndex {
		n := nodes[at]
		if n.styles == nil {
			n.styles, n.box = make([]string, len(d.Layout.Styles[i])), d.Layout.Bounds[i]
			for k, value := range d.Layout.Styles[i] {
				n.styles[k] = s.text(value)
			}
		}
		if text := s.text(d.Layout.Text[i]); text != "" {
			n.pieces = append(n.pieces, piece{node: n, text: text, box: d.Layout.Bounds[i], lines: lines[i]})
		}
	}
}
