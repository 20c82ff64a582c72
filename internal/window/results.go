package window

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"cubby/internal/fault"
	"cubby/internal/lang"
	"cubby/internal/owner"
	"cubby/internal/runs"
	"cubby/internal/tasks"
)

// A run can have thousands of results, each with a whole page's text. The window gets only what it shows.
const (
	pageSize   = 50
	cellLength = 1000
)

// resultsQuery asks for one page of a run's results, of all or of those with one outcome. Pages count from 0.
type resultsQuery struct {
	owner.RunID
	Outcome runs.Outcome `json:"outcome"`
	Page    int          `json:"page"`
}

type resultsPage struct {
	Run owner.Run `json:"run"`
	// Steps are in plain words. A run has them for as long as it can be resumed.
	Steps   []string `json:"steps,omitempty"`
	Page    int      `json:"page"`
	Pages   int      `json:"pages"`
	Results []result `json:"results"`
}

type result struct {
	runs.Result
	// Cells are the kept values as text, one for each of the run's Names.
	Cells   []string   `json:"cells"`
	Code    fault.Code `json:"code,omitempty"`
	Message string     `json:"message,omitempty"`
}

func (f Front) results(ctx context.Context, query resultsQuery) (resultsPage, error) {
	run, err := f.owner.RunResults(ctx, query.RunID)
	return pageOf(run, query), err
}

func pageOf(run owner.Run, query resultsQuery) resultsPage {
	fitting := slices.DeleteFunc(slices.Clone(run.Results), func(r runs.Result) bool { return query.Outcome != "" && r.Outcome != query.Outcome })
	steps := tasks.Describe(run.Steps)
	run.Results, run.Steps = nil, nil
	page := resultsPage{Run: run, Steps: steps, Pages: max(1, (len(fitting)+pageSize-1)/pageSize), Results: []result{}}
	page.Page = min(max(query.Page, 0), page.Pages-1) // a filter's rows get fewer as the run goes on
	for _, one := range fitting[page.Page*pageSize : min((page.Page+1)*pageSize, len(fitting))] {
		shown := result{Result: one, Cells: make([]string, len(run.Names)), Message: noteOf(one)}
		for i, name := range run.Names {
			shown.Cells[i] = cellOf(one.Values[name])
		}
		if one.Error != nil {
			if !one.Elsewhere { // the page would put that code down to a rule of the person's
				shown.Code = one.Error.Code
			}
			shown.Message = strings.TrimSpace(one.Error.ForPerson() + " " + noteOf(one))
		}
		shown.Values, shown.Error = nil, nil
		page.Results = append(page.Results, shown)
	}
	return page
}

// noteOf translates the note, which a run keeps in English for agents.
func noteOf(one runs.Result) string {
	if names, isPartial := strings.CutPrefix(one.Note, "May be incomplete: "); isPartial {
		return lang.T("May be incomplete: %s", names)
	}
	return one.Note
}

// cellOf writes a value for a person to read: a list has a line for each item.
func cellOf(value json.RawMessage) string {
	decoder := json.NewDecoder(bytes.NewReader(value))
	decoder.UseNumber() // an order number keeps its digits
	text := nextText(decoder, "\n")
	if cut := fmt.Sprintf("%.*s", cellLength, text); cut != text {
		return cut + "…"
	}
	return text
}

// nextText goes by tokens, since a map would lose the order of a row's columns.
func nextText(decoder *json.Decoder, separator string) string {
	token, _ := decoder.Token()
	opening, isNested := token.(json.Delim)
	if token == nil {
		return ""
	} else if !isNested {
		return fmt.Sprint(token)
	}
	var parts []string
	for decoder.More() {
		part := nextText(decoder, " · ")
		if opening == '{' {
			part += ": " + nextText(decoder, ", ")
		}
		parts = append(parts, part)
	}
	_, _ = decoder.Token() // the closing bracket
	return strings.Join(parts, separator)
}
