package owner

import (
	"maps"
	"slices"
	"strings"

	"cubby/internal/fault"
	"cubby/internal/lang"
)

// exportTasks returns the saved tasks for a backup. A file that cannot be read does not keep the browser from being backed up.
func (o *Owner) exportTasks() (files map[string][]byte, notes []lang.Message) {
	files, problems := o.c.Tasks.Export()
	if len(files) > 0 {
		notes = append(notes, lang.NewMessage("It also holds your saved tasks (%d), without their schedules.", len(files)))
	}
	return files, append(notes, leftOutTasks(problems)...)
}

// importTasks adds a backup's tasks to those that are here.
func (o *Owner) importTasks(files map[string][]byte) (notes []lang.Message) {
	var added []string
	var problems []error
	for _, file := range slices.Sorted(maps.Keys(files)) {
		if name, err := o.c.Tasks.Import(file, files[file]); err != nil {
			problems = append(problems, err)
		} else if name != "" {
			added = append(added, name)
		}
	}
	if added != nil {
		notes = append(notes, lang.NewMessage("These saved tasks were added, without schedules. Read their steps before you run them: %s", plainText(strings.Join(added, ", "), maxNoteLength)))
	}
	return append(notes, leftOutTasks(problems)...)
}

func leftOutTasks(problems []error) []lang.Message {
	if len(problems) == 0 {
		return nil
	}
	return []lang.Message{lang.NewMessage("Some saved tasks (%d) were left out. %v", len(problems), fault.From(problems[0]))}
}
