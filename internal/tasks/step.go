// Package tasks holds what a task is: its steps, the {{name}} in them, the saved tasks and their schedules.
// Package runs carries tasks out.
package tasks

import (
	"maps"
	"slices"
	"strings"

	"cubby/internal/fault"
)

// MaxSteps is the most steps that a task can have.
const MaxSteps = 50

// Step is one call of a control tool.
type Step struct {
	Tool      string         `json:"tool"`
	Arguments map[string]any `json:"arguments,omitempty"`
	// As is the name under which the step's text, rows or value is kept.
	As string `json:"as,omitempty"`
	// Optional skips the step when its target is absent.
	Optional bool `json:"optional,omitempty"`
}

// ShortTool is the tool's name without its prefixes, such as "click".
func (s Step) ShortTool() string {
	return strings.TrimPrefix(strings.TrimPrefix(s.Tool, "browserIsolation_"), "control_")
}

func (s Step) text(argument string) string {
	text, _ := s.Arguments[argument].(string)
	return text
}

// eachText calls visit with each string in the arguments, however deep, in a fixed order.
func (s Step) eachText(visit func(argument, text string)) {
	for _, argument := range slices.Sorted(maps.Keys(s.Arguments)) {
		_, _ = mapTexts(s.Arguments[argument], func(text string) (any, error) { // this function never fails
			visit(argument, text)
			return text, nil
		})
	}
}

// Names lists each {{name}} of the step once.
func (s Step) Names() (names []string) {
	s.eachText(func(_, text string) { names = addNames(names, parseTemplate(text).names...) })
	return names
}

// HasNameIn reports whether an argument, such as "url", holds a {{name}}.
func (s Step) HasNameIn(argument string) bool {
	return Step{Arguments: map[string]any{argument: s.Arguments[argument]}}.Names() != nil
}

// Parameters lists the names that a run has to give: those that no earlier step keeps with as.
func Parameters(steps []Step) (parameters []string) {
	kept := []string{BrowserName}
	for _, step := range steps {
		for _, name := range step.Names() {
			if !hasName(kept, name) {
				parameters = addNames(parameters, name)
			}
		}
		if step.As != "" {
			kept = append(kept, step.As)
		}
	}
	return parameters
}

// Missing lists the parameters of steps that are not among the given names, which are those of values and columns.
func Missing(steps []Step, given []string) []string {
	return slices.DeleteFunc(Parameters(steps), func(name string) bool { return hasName(given, name) })
}

// Check refuses steps in which a {{name}} stands where it could not stay data.
// Whether a tool takes the arguments is for the tool table to say.
func Check(steps []Step) error {
	if len(steps) == 0 || len(steps) > MaxSteps {
		return fault.New(fault.InvalidArgument, "A task has 1 to %d steps, and this one has %d.", MaxSteps, len(steps))
	}
	for i, step := range steps {
		if step.ShortTool() == "" {
			return inStep(i, fault.Note(`It names no tool. Add one, such as "tool": "click".`))
		}
		if _, err := step.fill(sampleValue); err != nil {
			return inStep(i, err)
		}
	}
	return nil
}

// CheckSavable is Check for steps that are to be saved. It also refuses what holds only for a page that is open now.
func CheckSavable(steps []Step) error {
	if err := Check(steps); err != nil {
		return err
	}
	for i, step := range steps {
		var mistake error
		for _, argument := range []string{"tabId", "isolationName", "cursor", "request"} {
			if step.Arguments[argument] != nil {
				mistake = fault.Note("A saved task runs in other tabs and browsers, so it cannot hold %s. Leave it out.", argument)
			}
		}
		step.eachText(func(argument, text string) {
			if step.placeOf(argument) == inSelector && hasRef(text) {
				mistake = fault.Note("%q holds a ref, which means nothing once the page has loaded again. Use text=, label=, row= or CSS.", text)
			}
		})
		if mistake != nil {
			return inStep(i, mistake)
		}
	}
	return nil
}

func inStep(index int, mistake error) error {
	return fault.New(fault.InvalidArgument, "Step %d cannot be used. %v", index+1, fault.From(mistake))
}

// WrongStep refuses a batch or a run for the step at this index.
func WrongStep(index int, mistake error) error {
	known := fault.From(mistake)
	return fault.New(known.Code, "Step %d is wrong, so no step ran. %v", index+1, known)
}

// BrowserName is the one name that needs no value. It stands for the name of the browser that a row runs in.
const BrowserName = "browser"
