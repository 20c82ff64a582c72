//go:build linux

package e2e

import (
	"fmt"
	"html"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"
)

var refInMark = regexp.MustCompile(` @\d+\]`)

func (a agent) outline(given args) reply {
	a.t.Helper()
	return a.with(args{"format": "outline"}).call("control_page", given)
}

// withoutRefs is the text with every ref as a bare @, since the numbers depend on earlier tests.
func (r reply) withoutRefs() string { return refInMark.ReplaceAllString(r.Text, " @]") }

// markedRef returns the ref of the first control whose mark begins with this role and name.
func (r reply) markedRef(t testing.TB, roleAndName string) string {
	t.Helper()
	found := regexp.MustCompile(`\[` + regexp.QuoteMeta(roleAndName) + ` (@\d+)\]`).FindStringSubmatch(r.Text)
	if found == nil {
		t.Fatalf("no control is marked %q in %.3000s", roleAndName, r.Text)
	}
	return found[1]
}

func TestOutlineKeepsMarksNumbersAndStrikes(t *testing.T) {
	a, _ := openCase(t, "diff.html")
	page := a.outline(nil)
	equal(t, page.Text, "| - | timeout = 5 |\n| + | timeout = 30 |\n## 步骤\n3. 先捕获\n4. 再等待\n   - 加抖动\n用 ~~固定间隔~~ 指数退避，~~¥199~~ ¥99")
	equal(t, len(page.Elements), 0)
}

func TestOutlineSaysThatAGridDrawsOnlyAPart(t *testing.T) {
	a, _ := openCase(t, "virtual-grid.html")
	page := a.outline(nil)
	contains(t, page.withoutRefs(), "[scrollable @]{0-150 of 150000px, partial}\n| SO-0 | 加急 | 0 |\n| SO-1 | | 37 |\n")
	equal(t, page.Partial, true)
	missing := a.outline(args{"query": "SO-3777"})
	equal(t, [2]any{missing.Text, missing.Partial}, [2]any{"", true})
	contains(t, page.Note, "only in part", "control_extract")
	// The fact comes each time, and the advice once.
	contains(t, missing.Note, "only in part")
	lacks(t, missing.Note, "control_extract")
}

func TestMarkdownGivesAChatAnswerAsItWasWritten(t *testing.T) {
	a, _ := openCase(t, "chat-answer.html")
	equal(t, a.call("control_page", args{"format": "markdown", "selector": "#answer"}).Text, strings.ReplaceAll(`## 退避 *策略*

Use **backoff** with 'max_delay', as [the guide](https://example.com/a_%28b%29) says: 2 \* 3.`+"  "+`
It waits $2^n$ seconds.

'''python
def wait(n):
    # a *b*

    return 2 ** n
'''

1. Catch

   '''sh
   a
     b
   '''
2. Wait
   - [x] jitter

| Try | Delay | Note |
| --- | --- | --- |
| 1 | | a\|b |
| 1 | 4 s | 'x' |

$$
\frac{a}{2}
$$

> One
>
> Two`, "'", "`"))
}

func TestOutlineHasEachControlInItsPlace(t *testing.T) {
	a, s := openPage(t, `<h1><a href=/far/away>Orders</a></h1>
<div><label for=u>User</label></div><div><input id=u value=ann required></div>
<div><label>Password <input type=password value=hunter2></label></div>
<div><label><input type=checkbox checked> Remember</label></div>
<div><select aria-label=Size>`+repeat(11, func(i int) string { return fmt.Sprintf("<option value=v%d>S%d", i, i) })+`</select></div>
<table><tr><th>No<th>Do<tr><td>SO-1<td><button onclick="report('1')">Edit</button><tr><td>SO-2<td><button onclick="report('2')">Edit</button></table>
<p>[button Pay @<b>1</b>]</p><p><button disabled>x @1] [button y</button></p><p style="opacity:0">Unseen</p>
<div id=host><b>slotted</b></div><script>host.attachShadow({mode: 'closed'}).innerHTML = 'Before <slot></slot> after'</script>`)
	equal(t, a.outline(nil).withoutRefs(), `# [link Orders @]
[textbox User @]="ann"{required}
[password Password @]{filled}
[checkbox Remember @]{checked}
[select Size @]="S1"{options: "S2" "S3" "S4" "S5" "S6" "S7" "S8" "S9" +2}
| No | Do |
|-|-|
| SO-1 | [button Edit @] |
| SO-2 | [button Edit @] |
[button Pay \@1\]
[button x \@1) (button y @]{disabled}
Before slotted after`)
	found := a.outline(args{"query": "so-2"})
	equal(t, found.withoutRefs(), "| No | Do |\n|-|-|\n| SO-2 | [button Edit @] |")
	a.click(found.markedRef(t, "button Edit"))
	s.expect("2")
	lacks(t, a.call("control_page", args{"format": "markdown"}).Text, "hunter2", "Unseen")
}

func TestOutlineHasAModalFirstAndFramesInPlace(t *testing.T) {
	a, s := openPage(t, "")
	inner := s.page(`<button onclick="report('paid')">Pay</button><iframe srcdoc="` + html.EscapeString("<p>Deep</p>") + `"></iframe>`)
	a.visit(s.page(`<p>Above</p><iframe title=Till src="` + crossSite(inner) + `"></iframe><p>Below</p><dialog id=d><p>Sure?</p><button>Yes</button></dialog>`))
	page := a.outline(nil)
	rest := "Above\n[frame Till]\n[button Pay @]\n[frame]\nDeep\n[end of frame]\n[end of frame]\nBelow"
	equal(t, page.withoutRefs(), rest)
	equal(t, a.readInParts(args{"format": "outline", "maxChars": 20}), page.Text)
	a.click(page.markedRef(t, "button Pay"))
	s.expect("paid")
	equal(t, a.outline(args{"query": "deep"}).Text, "[frame Till]\n[frame]\nDeep\n[end of frame]\n[end of frame]")
	a.eval("d.showModal()")
	equal(t, a.outline(nil).withoutRefs(), "[modal]\nSure?\n[button Yes @]\n[end of modal]\n"+rest)
}

// readInParts follows the offsets to the end, and requires that each reply is within the budgets.
func (a agent) readInParts(given args) (whole string) {
	a.t.Helper()
	for offset := 0; ; {
		part := a.with(given).call("control_page", args{"textOffset": offset})
		atMost(a.t, "characters of a reply", utf8.RuneCountInString(part.raw), 40000)
		atMost(a.t, "Chinese characters, which are about a token each", strings.Count(part.Text, "鑫"), 18000)
		whole += part.Text
		if part.NextTextOffset == 0 {
			return whole
		}
		atLeast(a.t, "the next offset", part.NextTextOffset, offset+1)
		offset = part.NextTextOffset
	}
}

func TestOutlinePagesExactlyWithinTheBudget(t *testing.T) {
	words := strings.Repeat("鑫", 150)
	a, _ := openPage(t, "<table>"+repeat(300, func(i int) string {
		return fmt.Sprintf("<tr><td>%d<td>%s😀<td><a href=https://example.com/>Open</a>", i, words)
	})+"</table>")
	rows := func(link string) string {
		return strings.TrimSpace(repeat(300, func(i int) string { return fmt.Sprintf("| %d | %s😀 | %s |\n", i, words, link) }))
	}
	equal(t, reply{Text: a.readInParts(args{"format": "outline"})}.withoutRefs(), rows("[link Open @]"))
	markdown := strings.Replace(rows("[Open](https://example.com/)"), "\n", "\n| --- | --- | --- |\n", 1)
	equal(t, a.readInParts(args{"format": "markdown"}), markdown)
	middle := args{"textOffset": 20000, "maxChars": 500}
	equal(t, a.outline(middle).Text, a.outline(middle).Text)
}

func TestOutlineOfAKitsFieldIsEnoughToFillIt(t *testing.T) {
	a, _ := openKit(t, "antd")
	a.eval(`show("textarea")`)
	field := regexp.MustCompile(`\[textbox[^\]]* (@\d+)\]`).FindStringSubmatch(a.outline(nil).Text)
	equal(t, len(field), 2)
	a.fill(field[1], "one\ntwo")
	equal(t, a.eval("model()"), "one\ntwo")
	contains(t, a.outline(nil).Text, field[1]+`]="one\ntwo"`)
}

func TestOutlineOfAnEditorIsItsWholeText(t *testing.T) {
	a, _ := openApp(t, "codemirror")
	long := strings.TrimSpace(repeat(400, func(i int) string { return fmt.Sprintf("  line *%d*\n", i) }))
	editor := regexp.MustCompile(`@\d+`).FindString(a.outline(nil).Text)
	a.fill(editor, long)
	equal(t, a.outline(nil).Partial, true)
	equal(t, a.outline(args{"selector": editor}).Text, long)
}

func TestResearchGivesEachFormatInAReplyOrAFile(t *testing.T) {
	a, s := openPage(t, "")
	words := strings.Repeat("鑫", 45_000)
	a = a.with(args{"waitMs": 0, "url": s.page(`<h1>Notes</h1><p><a href="http://ann:secret@example.com/a@b">Source</a><p>` + words)})
	for format, start := range map[string]string{
		"json":     "Notes\n\nSource\n\n",
		"outline":  "# Notes\n[link Source @]\n",
		"markdown": "# Notes\n\n[Source](http://example.com/a@b)\n\n",
	} {
		contains(t, a.call("control_research_query", args{"format": format}).withoutRefs(), start+"鑫")
		saved := a.call("control_research_query", args{"format": format, "output": "file"})
		equal(t, [2]any{saved.Text, saved.NextTextOffset}, [2]any{"", 0})
		equal(t, reply{Text: readFile(t, saved.Path)}.withoutRefs(), start+words)
	}
}

func TestOutlineMarksEachControlOnce(t *testing.T) {
	a, s := openPage(t, `<style>.hand { cursor: pointer }</style><div tabindex=0><p><span id=plain>Only listens</span>
		<div class=hand><div role=tab>Mine</div></div>
		<div class=hand><img width=40 height=40><input type=checkbox aria-label=Pick></div>
		<div class=hand>Open the order <input type=checkbox aria-label=Paid></div></div>
		<script>plain.addEventListener('mousedown', () => report('pressed'))</script>`)
	page := a.outline(nil)
	equal(t, page.withoutRefs(), "[clickable Only listens @]\n[tab Mine @]\n[clickable @] [checkbox Pick @]\n[clickable @] Open the order [checkbox Paid @]")
	a.click(page.markedRef(t, "clickable Only listens"))
	s.expect("pressed")
}

func TestOutlineSeesTheOneRowOfALongListThatDiffers(t *testing.T) {
	a, _ := openPage(t, `<style>:checked + span { text-decoration: line-through } li:nth-child(40) { opacity: 0 } .new::before { content: "+" }</style><ul>`+
		repeat(50, func(i int) string {
			return fmt.Sprintf("<li><input type=checkbox aria-label=Done><span>Task %d</span>", i)
		})+
		`</ul><script>const rows = document.querySelectorAll('span'); rows[29].previousSibling.checked = true
		rows[30].className = 'new'; rows[31].addEventListener('click', () => {})</script>`)
	text := a.outline(nil).withoutRefs()
	contains(t, text, "{checked} ~~Task 30~~", "+Task 31", "[clickable Task 32 @]", "@] Task 33")
	lacks(t, text, "Task 40")
}
