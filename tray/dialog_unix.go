//go:build unix

package tray

import (
	"context"
	"html"
	"os/exec"
	"slices"
	"strings"

	"cubby/internal/fault"
	"cubby/internal/lang"
	"cubby/internal/platform/shell"
)

// show asks for the fields one at a time, since zenity's forms cannot keep what was typed.
func show(f form) (submitted bool, err error) {
	if _, err := exec.LookPath("zenity"); err != nil {
		return false, fault.New(fault.Internal, "Dialogs need zenity on Linux. Install it, or use the command line: cubby --help")
	}
	for {
		for _, field := range f.fields {
			if !ask(f, field) {
				return false, nil
			}
		}
		if f.submit == nil {
			return true, nil
		}
		if err = f.submit(context.Background(), nil); err == nil {
			return true, nil
		}
		shell.Alert(lang.Error(err))
	}
}

func ask(f form, field *field) bool {
	args := []string{"--title=" + f.title, "--width=460", "--text=" + html.EscapeString(f.intro+"\n\n"+field.label)}
	switch {
	case field.isTick:
		args = append(args, "--question")
	case field.choices != nil:
		args = slices.Concat(args, []string{"--list", "--height=320", "--hide-header", "--column="}, field.choices)
	default:
		args = append(args, "--entry", "--entry-text="+field.text, "--text="+field.label)
	}
	output, err := exec.Command("zenity", args...).Output()
	if field.ticked = err == nil; field.ticked {
		field.text = strings.TrimSuffix(string(output), "\n")
		field.chosen = max(slices.Index(field.choices, field.text), 0)
	}
	return err == nil || field.isTick
}
