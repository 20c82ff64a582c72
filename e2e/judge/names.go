package judge

import (
	"fmt"
	"slices"
	"strings"
)

// Accessible is a node of Accessibility.getFullAXTree.
type Accessible struct {
	Ignored          bool
	Role, Name       struct{ Value string }
	BackendDOMNodeID int
}

var controlRoles = []string{
	"button", "link", "checkbox", "radio", "switch", "textbox", "searchbox", "combobox", "slider", "spinbutton",
	"tab", "menuitem", "menuitemcheckbox", "menuitemradio", "option", "treeitem", "DisclosureTriangle",
}

// Listed finds the visible controls of Chrome's accessibility tree for which a read of the whole page has no control.
func Listed(p *Page, tree []Accessible, r Read) (found []Finding) {
	controls := map[*Node]bool{}
	var open []Accessible
	for _, a := range tree {
		n := p.Node(a.BackendDOMNodeID)
		if !a.Ignored && n != nil && slices.Contains(controlRoles, a.Role.Value) && n.Tag != "option" && sightOf(n, n.box) == drawn {
			controls[n], open = true, append(open, a)
		}
	}
	// A control inside another one, such as the field of a combobox, may share its ref.
	open = slices.DeleteFunc(open, func(a Accessible) bool {
		return p.Node(a.BackendDOMNodeID).Parent.Closest(func(n *Node) bool { return controls[n] }) != nil
	})
	wordsOf := func(a Accessible) string {
		n := p.Node(a.BackendDOMNodeID)
		return a.Name.Value + " " + n.allText() + " " + n.Attributes["placeholder"]
	}
	unused := slices.Clone(r.Controls)
	// Each listed control stands for one of Chrome's. The best fits are paired first.
	for _, fits := range []func(Accessible, Control) bool{
		func(a Accessible, c Control) bool { return strings.TrimSpace(a.Name.Value) == c.Name && c.Name != "" },
		func(a Accessible, c Control) bool { return sharesWord(wordsOf(a), c.Name) && a.Role.Value == c.Role },
		func(a Accessible, c Control) bool { return sharesWord(wordsOf(a), c.Name+" "+c.Value) },
		func(a Accessible, c Control) bool { return len(Split(a.Name.Value)) == 0 || c.Name == "" },
	} {
		open = slices.DeleteFunc(open, func(a Accessible) bool {
			at := slices.IndexFunc(unused, func(c Control) bool { return fits(a, c) })
			if at >= 0 {
				unused = slices.Delete(unused, at, at+1)
			}
			return at >= 0
		})
	}
	for _, a := range open {
		found = append(found, Finding{
			Kind: NotListed, Element: p.Node(a.BackendDOMNodeID).Path(), Cubby: "lists no such control", Page: fmt.Sprintf("%s %q", a.Role.Value, a.Name.Value),
		})
	}
	return found
}

func sharesWord(a, b string) bool {
	words := Split(a)
	return slices.ContainsFunc(Split(b), func(word string) bool { return slices.Contains(words, word) })
}

// Named gives the node that the accessibility tree has under a control's name, if it has exactly one.
func Named(p *Page, tree []Accessible, c Control) *Node {
	tree = slices.DeleteFunc(slices.Clone(tree), func(a Accessible) bool {
		return a.Ignored || a.Role.Value != c.Role || c.Name == "" || strings.TrimSpace(a.Name.Value) != c.Name
	})
	if len(tree) != 1 {
		return nil
	}
	return p.Node(tree[0].BackendDOMNodeID)
}

// Reached judges where the pointer landed when it was sent to a control by one of its targets.
func Reached(c Control, target string, control, landed *Node) []Finding {
	a, b := controlAround(control), controlAround(landed)
	if a.contains(b) || b.contains(a) || standsFor(a, b) || standsFor(b, a) {
		return nil
	}
	return []Finding{{
		Kind: WrongElement, Element: control.Path(), Cubby: fmt.Sprintf("%s for %s", target, c),
		Page: fmt.Sprintf("the pointer landed on %.80q, in …%s", strings.Join(strings.Fields(b.allText()), " "), tail(b.Path(), 200)),
	}}
}

func tail(text string, length int) string {
	return strings.ToValidUTF8(text[max(len(text)-length, 0):], "")
}

func controlAround(n *Node) *Node {
	if control := n.Closest(func(one *Node) bool {
		return slices.Contains([]string{"a", "button", "label", "summary"}, one.Tag) || slices.Contains(controlRoles, one.Attributes["role"])
	}); control != nil {
		return control
	}
	return n
}

// standsFor is true of a field's label, and of what is drawn over a field in its place.
func standsFor(n, field *Node) bool {
	return n.Tag == "label" && n.Has("for") && n.Attributes["for"] == field.Attributes["id"] ||
		(field.Tag == "input" || field.Tag == "textarea") && field.Parent.Parent.contains(n) && (sightOf(field, field.box) != drawn || n.box.overlaps(field.box, 0) && n.box.overlaps(field.box, 1))
}
