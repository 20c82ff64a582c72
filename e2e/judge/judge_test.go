package judge

import (
	"reflect"
	"slices"
	"strings"
	"testing"
)

var plainStyles = map[string]string{
	"display": "inline", "visibility": "visible", "opacity": "1", "color": "rgb(0, 0, 0)", "background-color": "rgba(0, 0, 0, 0)",
	"font-size": "16px", "position": "static", "overflow-x": "visible", "overflow-y": "visible", "clip": "auto", "clip-path": "none",
	"-webkit-text-security": "none",
}

// span is an element with one line of text. Its styles are name, value, name, value.
type span struct {
	text   string
	box    box
	styles []string
}

// pageOf makes the snapshot that Chrome would give of some spans.
func pageOf(spans ...span) *Page {
	var s Snapshot
	var d document
	intern := func(text string) int {
		s.Strings = append(s.Strings, text)
		return len(s.Strings) - 1
	}
	add := func(parent int, tag string, one span) int {
		at := len(d.Nodes.ParentIndex)
		d.Nodes.ParentIndex, d.Nodes.BackendNodeID = append(d.Nodes.ParentIndex, parent), append(d.Nodes.BackendNodeID, at)
		d.Nodes.NodeName, d.Nodes.NodeValue = append(d.Nodes.NodeName, intern(tag)), append(d.Nodes.NodeValue, intern(one.text))
		d.Nodes.Attributes = append(d.Nodes.Attributes, nil)
		var styles []int
		for _, name := range Styles {
			value := plainStyles[name]
			if given := slices.Index(one.styles, name); given >= 0 {
				value = one.styles[given+1]
			}
			styles = append(styles, intern(value))
		}
		d.Layout.NodeIndex, d.Layout.Text = append(d.Layout.NodeIndex, at), append(d.Layout.Text, intern(one.text))
		d.Layout.Styles, d.Layout.Bounds = append(d.Layout.Styles, styles), append(d.Layout.Bounds, one.box)
		d.TextBoxes.LayoutIndex, d.TextBoxes.Bounds = append(d.TextBoxes.LayoutIndex, at), append(d.TextBoxes.Bounds, one.box)
		return at
	}
	d.ContentWidth, d.ContentHeight = 800, 3000
	add(-1, "#document", span{box: box{0, 0, 800, 600}})
	for _, one := range spans {
		add(add(0, "SPAN", span{box: one.box, styles: one.styles}), "#text", one)
	}
	s.Documents = []document{d}
	return NewPage(s)
}

func at(left float64, text string, styles ...string) span {
	return span{text, box{left, 10, 20, 18}, styles}
}

func expect(t *testing.T, what string, found []Finding, want ...Kind) {
	t.Helper()
	var got []Kind
	for _, f := range found {
		got = append(got, f.Kind)
	}
	if !slices.Equal(slices.Compact(got), want) {
		t.Errorf("%s: got %v, want %q", what, found, want)
	}
}

func TestSplit(t *testing.T) {
	want := []string{"café", "1,019.99", "订", "单", "so", "17", "v1.2b", "copy"}
	if got := Split("Cafe\u0301: $1,019.99, 订单SO-17 v1.2b. Co\u00adpy"); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestWords(t *testing.T) {
	both := []Kind{WordInvented, WordMissing}
	for _, c := range []struct {
		name, read string
		spans      []span
		want       []Kind
	}{
		{"touching parts as one word", "Save", []span{at(0, "Sa"), at(20, "ve")}, nil},
		{"touching parts as two", "Sa ve", []span{at(0, "Sa"), at(20, "ve")}, nil},
		{"a gap ignored", "Issues3", []span{at(0, "Issues"), at(28, "3")}, both},
		{"raised cents run in", "1999", []span{at(0, "19"), at(20, "99", "vertical-align", "super")}, both},
		{"cents raised by their position", "1999", []span{at(0, "19"), {"99", box{20, 8, 10, 10}, nil}}, both},
		{"a struck-out price run in", "8065", []span{at(0, "80", "text-decoration-line", "line-through"), at(20, "65")}, both},
		{"one of two equal words", "Paid", []span{at(0, "Paid"), at(100, "Paid")}, []Kind{WordMissing}},
		{"a copy over its original", "Paid", []span{at(0, "Paid"), at(0, "Paid")}, nil},
		{"invisible text", "Old", []span{at(0, "Old", "visibility", "hidden")}, []Kind{WordInvented}},
		{"transparent text", "Old", []span{at(0, "Old", "opacity", "0")}, []Kind{WordInvented}},
		{"clipped text", "Old", []span{at(0, "Old", "clip-path", "inset(50%)")}, []Kind{WordInvented}},
		{"text off the page", "Old", []span{at(-9999, "Old")}, []Kind{WordInvented}},
		{"doubtful text, given", "Layer", []span{at(0, "Layer", "color", "rgba(0, 0, 0, 0)")}, nil},
		{"doubtful text, left out", "", []span{at(0, "Layer", "color", "rgba(0, 0, 0, 0)")}, nil},
		{"a control's name", "[button Save @1]{disabled}", []span{at(0, "Save")}, nil},
		{"a name from nowhere", "[button Save all @1]", []span{at(0, "Save")}, []Kind{WordInvented}},
	} {
		expect(t, c.name, Words(pageOf(c.spans...), ParseText("outline", c.read)), c.want...)
	}
	expect(t, "a link's address", Words(pageOf(at(0, "Help")), ParseText("markdown", "1. [Help](http://127.0.0.1/a_(b))")))
}

func TestParseText(t *testing.T) {
	got := ParseText("outline", `See [1] [link Notes [2] @3] [select Size @4]="a\n]"{options: "}" "L"} \@5\]`)
	want := []Control{{Target: "@3", Role: "link", Name: "Notes [2]"}, {"@4", "select", "Size", "a\n]", `options: "}" "L"`}}
	if !reflect.DeepEqual(got.Controls, want) || strings.Join(strings.Fields(got.Text), " ") != "See [1] @5]" {
		t.Errorf("got %#v", got)
	}
}

func TestChanges(t *testing.T) {
	const before = "Cart: 2\n[checkbox Gift @1]\n"
	expect(t, "a number", Changes(before, "", "Cart: 3\n[checkbox Gift @1]\n", nil, pageOf()), ChangeMissing)
	expect(t, "a number that is told", Changes(before, "Changed:\nCart: 3", "Cart: 3\n[checkbox Gift @1]\n", nil, pageOf()))
	expect(t, "a state", Changes(before, "", "Cart: 2\n[checkbox Gift @1]{checked}\n", nil, pageOf()), ChangeMissing)
	expect(t, "old words once more", Changes(before, "", before+"Gift\n", nil, pageOf()), ChangeMissing)
	expect(t, "other refs and lines", Changes(before, "", "Cart: 2 [checkbox Gift @7]\n", nil, pageOf()))
	if found := Changes(before, "", "Cart: 3\n", nil, pageOf(at(0, "3 days"), at(50, "Cart: 3"))); found[0].Element != "span" {
		t.Errorf("the finding names no element: %v", found)
	}
	expect(t, "a name that is cut sooner", Changes(before, "[link Red apples @2]", before+"[link Red ap… @2]", nil, pageOf()))
	expect(t, "another name that is cut", Changes(before, "[link Red pears @2] apples", before+"[link Red ap… @2]", nil, pageOf()), ChangeMissing)
	expect(t, "a passing text", Changes(before, "", before, []Passing{{Text: "Not saved"}}, pageOf()), MessageMissing)
	expect(t, "a passing text that is told", Changes(before, "Not saved", before, []Passing{{Text: "Not saved"}}, pageOf()))
	long := []Passing{{Element: "textarea.edit", Text: strings.Repeat("start ", 400) + "end"}}
	expect(t, "a value that is cut", Changes(before, `[textbox @2]="start…"{partial}`, before, long, pageOf()))
	expect(t, "a value that is cut in silence", Changes(before, `[textbox @2]="start"`, before, long, pageOf()), MessageMissing)
	expect(t, "another value that is cut", Changes(before, `[textbox @2]="other…"{partial}`, before, long, pageOf()), MessageMissing)
}

func TestEnds(t *testing.T) {
	rows := [][]string{{"SO-10", "Ann"}, {"SO-2", "Bo"}}
	expect(t, "all records", Complete(rows, []string{"SO-2", "SO-10"}))
	expect(t, "a key that begins another", Complete(rows, []string{"SO-1"}), NotComplete)
	expect(t, "text that went", Stable(pageOf(at(0, "One"), at(50, "Two")), pageOf(at(0, "One"))))
	expect(t, "text that came", Stable(pageOf(at(0, "One")), pageOf(at(0, "One"), at(50, "Two"))), NotStable)
}

func TestReportGroupsAndAccepts(t *testing.T) {
	report := Report([]Finding{
		{Kind: WordMissing, Element: "tr#row1 > td", Page: `"ann"`, Seed: 7, Step: 12},
		{Kind: WordMissing, Element: "tr#row2 > td", Page: `"bo"`},
		{Kind: WordMissing, Element: "div.cm-gutters > div", Page: `"12" in "12"`},
		{Kind: NotStable, Element: "div > relative-time", Page: `later it has "minute" in "1 minute ago"`},
		{Kind: WordMissing, Element: "div.cm-gutters > p", Page: `"error" in "error"`},
	})
	for part, want := range map[string]bool{"2× seed 7, step 12": true, `"bo"`: false, `"12"`: false, `"minute"`: false, `"error"`: true} {
		if strings.Contains(report, part) != want {
			t.Errorf("%s should be there: %v\n%s", part, want, report)
		}
	}
}
