package judge

import (
	"regexp"
	"slices"
)

// exception is a disagreement that is no fault. Each pattern that is given has to match the finding's field of that name.
type exception struct {
	kind                 Kind
	element, cubby, page string
	reason               string
}

var accepted = []exception{
	{
		kind: WordMissing, element: `\.(cm-gutters|CodeMirror-gutter-wrapper|margin-view-overlays)\b`, page: `^"\d+"`,
		reason: "An editor's line numbers are no part of its text, and an agent would write them back into it.",
	},
	{
		kind: WordMissing, element: `\[aria-hidden\]\[beside-math\]`,
		reason: "A formula is drawn glyph by glyph beside its MathML, and a read gives it once, as TeX.",
	},
	{
		kind: WordMissing, page: `\\u(e[0-9a-f]|f[0-8])[0-9a-f]{2}.*" is drawn$`,
		reason: "The query has a font's private character. Nobody can type it, and no read gives it, since the font may draw anything for it.",
	},
	{
		kind: WordInvented, element: `^html > body > section$`, cubby: `^"seen(reveal|rise)" in`,
		reason: "The case unseen-text.html requires these two. They stand for sections that a script fades in on scrolling, and the case has no such script.",
	},
	{
		kind: MessageMissing, element: `\[old-text-in-hovered-row\]`,
		reason: "A row that uncovers text while the pointer is on it has not changed, and Cubby takes its own pointer away before it reads.",
	},
	{
		kind: MessageMissing, element: `\[old-link-in-hovered-menu\]`, cubby: `^"The page now shows:`,
		reason: "The pointer unfolded a menu on its way to a link. That link has led to another page, which the reply gives whole.",
	},
	{
		kind: MessageMissing, element: `\[old-control-in-focused-row\]`, cubby: `^"The page now shows:`,
		reason: "A row uncovered its commands as its link got the focus. That link has led to another page, which the reply gives whole.",
	},
	{
		kind: ChangeMissing, element: `> relative-time[^ ]*$`, page: `^"(\d+|(second|minute|hour)s?|ago)" in`,
		reason: "This element counts the time by itself, and went on between the reply and the fresh read.",
	},
	{
		kind: ChangeMissing, page: `^"(\d+|[a-zA-Z]{3}|[aApP][mM])" in ".*\[link \w+ \d+, \d+, [\d:]+ [AP]M UTC @\d+\] (now|\d+ \w+ ago)`,
		reason: "When that element first counts on, Gitea names it after its date.",
	},
	{
		kind: NotStable, element: `> relative-time[^ ]*$`, page: `^later it has "(\d+|(second|minute|hour)s?|ago)" in`,
		reason: "This element counts the time by itself, and went on after the wait.",
	},
	{
		kind: MessageMissing, page: `(?i)^"(loading|加载中)[ .…]*"$`,
		reason: "A bare sign of loading says nothing once the loading is over.",
	},
}

// Accepted says whether the finding is on the list of disagreements that are no faults.
func (f Finding) Accepted() bool {
	matches := func(pattern, text string) bool { return regexp.MustCompile(pattern).MatchString(text) }
	return slices.ContainsFunc(accepted, func(e exception) bool {
		return e.kind == f.Kind && matches(e.element, f.Element) && matches(e.cubby, f.Cubby) && matches(e.page, f.Page)
	})
}
