package tasks

import (
	"fmt"
	"maps"
	"strings"
	"unicode/utf8"
)

// distinctiveLength is the length from which a text that equals a secret is taken for that secret.
const distinctiveLength = 6

// typedArgument names the argument whose text a step types into a field, if it has one.
func (s Step) typedArgument() string {
	switch {
	case s.ShortTool() == "fill":
		return "value"
	case s.ShortTool() == "press" && utf8.RuneCountInString(s.text("key")) == 1:
		return "key"
	}
	return ""
}

// withoutSecrets turns each text that a step types into a parameter, unless its field was seen to be no secret.
func (d Draft) withoutSecrets() (steps []Step, description string) {
	taken := Parameters(d.Steps)
	for _, step := range d.Steps {
		taken = append(taken, step.As)
	}
	parameterOf := map[string]string{}
	var replacements []string
	for i, step := range d.Steps {
		step.Arguments = maps.Clone(step.Arguments)
		steps = append(steps, step)
		argument := step.typedArgument()
		typed := textOf(step.Arguments[argument])
		isSecret, wasSeen := d.Secret[i]
		if wasSeen && !isSecret || strings.ReplaceAll(parseTemplate(typed).text, hole, "") == "" {
			continue
		}
		if parameterOf[typed] == "" {
			name := freeName(step, isSecret, taken)
			taken, parameterOf[typed] = append(taken, name), "{{"+name+"}}"
			if utf8.RuneCountInString(typed) >= distinctiveLength {
				replacements = append(replacements, typed, parameterOf[typed])
			}
		}
		step.Arguments[argument] = parameterOf[typed]
	}
	elsewhere := strings.NewReplacer(replacements...)
	for _, step := range steps {
		for argument, value := range step.Arguments {
			// A password such as "password" would else be found in the selector of its own field.
			if where := step.placeOf(argument); where == inText || where == inAddress || where == inScript {
				step.Arguments[argument], _ = mapTexts(value, func(text string) (any, error) { // this function never fails
					return replaceOutsideNames(text, elsewhere), nil
				})
			}
		}
	}
	return steps, elsewhere.Replace(d.Description)
}

func replaceOutsideNames(text string, replacer *strings.Replacer) string {
	var out strings.Builder
	start := 0
	for _, name := range placeholder.FindAllStringIndex(text, -1) {
		out.WriteString(replacer.Replace(text[start:name[0]]) + text[name[0]:name[1]])
		start = name[1]
	}
	return out.String() + replacer.Replace(text[start:])
}

// freeName names a new parameter after the label of its field, where the step gives one.
func freeName(step Step, isSecret bool, taken []string) string {
	stem := "text"
	if isSecret {
		stem = "secret"
	}
	parts := splitSelector(step.text("selector"))
	if label := strings.TrimSpace(parts[len(parts)-1].words); label != "" && len(label) <= 60 && !strings.ContainsAny(label, "{}=\n") {
		stem = label
	}
	name := stem
	for n := 2; hasName(taken, name); n++ {
		name = fmt.Sprintf("%s %d", stem, n)
	}
	return name
}
