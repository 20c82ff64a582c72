package runs

import (
	"maps"
	"net/url"
	"slices"

	"cubby/internal/tasks"
)

// addDetails gives the person what they need to check a row on its site, for as long as the journal has it. It shows no secret.
func (r *run) addDetails(out *Run) {
	if r.Input == nil {
		return
	}
	out.Description, out.Steps = r.Input.Description, slices.Clone(r.Input.Steps)
	var shown, secrets []string
	for i, step := range out.Steps {
		// Until a fill has seen its field, it counts as a secret one.
		if isSecret, wasSeen := r.status.Secret[i]; isSecret || !wasSeen && step.ShortTool() == "fill" {
			typed := tasks.Step{Arguments: pick(step.Arguments, "value", "key")}
			secrets = append(secrets, typed.Names()...)
			out.Steps[i].Arguments = maps.Clone(step.Arguments)
			for argument := range typed.Arguments {
				if !step.HasNameIn(argument) {
					out.Steps[i].Arguments[argument] = tasks.HiddenText
				}
			}
		}
		shown = append(shown, step.Names()...)
	}
	shown = slices.DeleteFunc(shown, func(name string) bool { return slices.ContainsFunc(secrets, sameName(name)) })
	for i := range out.Results {
		result := &out.Results[i]
		if result.Outcome != Unconfirmed {
			continue
		}
		values := r.Input.valuesOf(r.Items[result.Index])
		result.Input = map[string]string{}
		for name, value := range pick(values, shown...) {
			result.Input[name] = textOf(value)
		}
		for _, step := range r.Input.Steps[:min(max(1, result.FailedStep), len(r.Input.Steps))] {
			if address, err := url.Parse(addressOf(step, values)); err == nil && (address.Scheme == "http" || address.Scheme == "https") {
				result.Site = address.Scheme + "://" + address.Host
			}
		}
	}
}

// addressOf gives "" for a step that opens no address, or one that is not known yet.
func addressOf(step tasks.Step, values tasks.Values) string {
	filled, _ := tasks.Fill(step, values)
	return textOf(filled.Arguments["url"])
}
