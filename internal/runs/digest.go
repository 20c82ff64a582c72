package runs

import (
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"slices"

	"cubby/internal/tasks"
)

// digest fills in each row, refuses one that does not fit, and gives the call and the items their digests.
func (e *Engine) digest(p *plan) error {
	in := p.Input
	type digests struct{ actions, data string }
	known := map[int]digests{}
	var places []string
	for i := range p.Items {
		it := &p.Items[i]
		own, isKnown := known[it.Input]
		if !isKnown || it.Name != "" {
			var err error
			if own.actions, own.data, err = e.digestRow(in, *it, p.Browsers[it.Browser]); err != nil {
				return wrongRow(it.Row, err)
			}
			known[it.Input] = own
		}
		it.Actions, it.Data = own.actions, own.data
		places = append(places, digestOf(it.Browser, in.valuesOf(*it)))
	}
	slices.Sort(places)
	steps := slices.Clone(in.Steps)
	for i := range steps {
		steps[i].Tool = steps[i].ShortTool()
	}
	p.Call = digestOf(steps, places, in.SaveAs)
	return nil
}

// digestRow gives two marks by which another run knows this row. Neither depends on the row's place, or on waits and reads.
// actions stands for what the row sends. data stands for its addresses and cells, and still matches once a selector is corrected.
func (e *Engine) digestRow(in *input, it item, browser string) (actions, data string, err error) {
	values := in.valuesOf(it)
	var sent, addresses []any
	var typed, cells, kept []string
	for i, step := range in.Steps {
		names := step.Names()
		filled, err := step, error(nil)
		if usesAny(step, kept) {
			// What an earlier step keeps is not known yet, so the step counts as it is written, with its other values.
			sent = append(sent, pick(values, names...))
		} else if filled, err = tasks.Fill(step, values); err == nil && step.HasNameIn("paths") {
			err = e.tools.CheckFiles(browser, filled)
		} else if err == nil && names != nil {
			err = e.tools.CheckStep(filled)
		}
		if err != nil {
			return "", "", tasks.WrongStep(i, err)
		}
		if step.As != "" {
			kept = append(kept, step.As)
		}
		if address := filled.Arguments["url"]; address != nil && actsFrom(in.Steps, i) {
			addresses = append(addresses, address)
		}
		if !acts(in.Steps, i) {
			continue
		}
		sent = append(sent, step.ShortTool(), sentBy(filled))
		for name, value := range pick(values, names...) {
			typed = append(typed, textOf(value))
			if _, isShared := in.Values[name]; !isShared && name != tasks.BrowserName {
				cells = append(cells, textOf(value))
			}
		}
	}
	if typed == nil {
		if !actsFrom(in.Steps, 0) {
			return "", "", nil
		}
		return digestOf(addresses, sent), "", nil
	}
	if cells == nil {
		cells = typed
	}
	slices.Sort(cells)
	return digestOf(addresses, sent), digestOf(addresses, slices.Compact(cells)), nil
}

// sentBy leaves out the arguments that make no difference to the site.
func sentBy(step tasks.Step) map[string]any {
	arguments := maps.Clone(step.Arguments)
	maps.DeleteFunc(arguments, func(name string, _ any) bool { return name == "observe" || name == "background" || name == "input" })
	return arguments
}

// digestsByStep gives for each step a digest of all that the row has opened and sent until then.
// Where there are rows, it is empty until a step has used a cell, since a sign-in that all rows share says nothing of this one.
func (in *input) digestsByStep(it item) []string {
	values, digests := in.valuesOf(it), make([]string, len(in.Steps))
	soFar, isOwn := "", len(in.Rows) == 0
	for i, step := range in.Steps {
		if acts(in.Steps, i) || step.Arguments["url"] != nil {
			if filled, err := tasks.Fill(step, values); err == nil {
				soFar = digestOf(soFar, step.ShortTool(), sentBy(filled))
			} else { // it uses what an earlier step keeps
				soFar = digestOf(soFar, step.ShortTool(), sentBy(step), pick(values, step.Names()...))
			}
		}
		if isOwn = isOwn || len(pick(in.Rows[it.Input], step.Names()...)) > 0 && acts(in.Steps, i); isOwn {
			digests[i] = soFar
		}
	}
	return digests
}

func digestOf(parts ...any) string {
	sum := sha256.Sum256(encodeLines(parts...))
	return hex.EncodeToString(sum[:16])
}
