package window

import (
	"encoding/json"
	"strings"
	"testing"

	"cubby/internal/owner"
	"cubby/internal/runs"
)

func TestAValueReadsAsPlainText(t *testing.T) {
	for value, want := range map[string]string{
		``: "", `null`: "", `"<b>007</b>"`: "<b>007</b>", `12345678901234567890`: "12345678901234567890", `false`: "false",
		`[{"Order": "01", "Amount": 5}, {"Order": "02", "Amount": null}]`: "Order: 01 · Amount: 5\nOrder: 02 · Amount: ",
		`[["a", "b"], [], "c"]`:                       "a · b\n\nc",
		`"` + strings.Repeat("店", cellLength+1) + `"`: strings.Repeat("店", cellLength) + "…",
	} {
		if got := cellOf(json.RawMessage(value)); got != want {
			t.Errorf("%.80s: got %.80q", value, got)
		}
	}
}

func TestThePagesHaveEachFittingResultOnce(t *testing.T) {
	var run owner.Run
	for i := range 3*pageSize + 2 {
		run.Results = append(run.Results, runs.Result{Index: i, Outcome: []runs.Outcome{runs.Done, runs.Failed, runs.Done}[i%3]})
	}
	next := 1
	for number := range 2 {
		page := pageOf(run, resultsQuery{Outcome: runs.Failed, Page: number})
		if page.Pages != 2 || page.Run.Results != nil {
			t.Fatalf("%d pages, and %d results beside them", page.Pages, len(page.Run.Results))
		}
		for _, one := range page.Results {
			if one.Index != next {
				t.Fatalf("got result %d, not %d", one.Index, next)
			}
			next += 3
		}
	}
	if next < len(run.Results) {
		t.Errorf("result %d is on no page", next)
	}
	if past := pageOf(run, resultsQuery{Page: 99}); past.Page != 3 || len(past.Results) != 2 {
		t.Errorf("past the end: page %d with %d results", past.Page, len(past.Results))
	}
	if none := pageOf(run, resultsQuery{Outcome: runs.Refused, Page: 1}); none.Page != 0 || none.Pages != 1 || len(none.Results) != 0 {
		t.Errorf("without results: %+v", none)
	}
}
