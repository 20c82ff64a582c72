//go:build linux

package e2e

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
)

func TestExtractNamesTheListsAndThePartsThatCouldBeMeant(t *testing.T) {
	issues := func(title string, count int) string {
		return "<h2>" + title + "</h2><div>" + repeat(count, func(i int) string {
			return fmt.Sprintf(`<div class=issue><div><a class=title href=/%[2]d>%[1]s order %[2]d</a></div>
				<div><a class=index href=/%[2]d>#%[2]d</a> <span>today</span> <span>Ann</span></div></div>`, title, i)
		}) + "</div>"
	}
	a, s := openPage(t, issues("Open", 3)+issues("Closed", 4))
	refusal := a.fail("control_extract", nil, "ambiguous", "Closed order 1").Error.Message
	offered := regexp.MustCompile(`(?m)^(.+) \(rows drawn: 3\) "Open order 1`).FindStringSubmatch(refusal)
	if offered == nil {
		t.Fatalf("the smaller list is not offered: %s", refusal)
	}
	a = a.with(args{"selector": offered[1]})

	_, preview, _ := strings.Cut(a.extract(args{"maxRows": 1}).Note, "parts of a row:")
	parts := regexp.MustCompile(` ([^,"]+?) for "([^"]+)"`).FindAllStringSubmatch(preview, -1)
	equal(t, len(parts), 4)
	for _, part := range parts {
		equal(t, a.extract(args{"columns": args{"Part": part[1]}}).Rows[0], part[2:])
	}
	contains(t, a.extract(args{"columns": args{"No": ".number"}}).Note, `.index for "#1"`)
	whole := a.extract(args{"links": true})
	equal(t, [2]any{whole.Rows[2], whole.Note}, [2]any{[]string{"Open order 3", "#3", "today", "Ann", s.URL + "/3"}, ""})
}

func TestAnIconThatIsAllOfACellIsItsValue(t *testing.T) {
	icon := func(name string) string {
		return `<svg class="svg octicon-` + name + `" aria-hidden=true width=16 height=16><circle r=9 /></svg>`
	}
	a, _ := openPage(t, "<table><tr><th>User<th>Active<tr><td>"+icon("person")+"ann<td>"+icon("check")+"<tr><td>bo<td>"+icon("x")+"</table>")
	a.extractAll(nil, [][]string{{"ann", "![check]"}, {"bo", "![x]"}})
}
