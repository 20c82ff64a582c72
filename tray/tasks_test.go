package tray

import (
	"slices"
	"strings"
	"testing"

	"cubby/internal/owner"
)

func TestATasksRowsSayWhereItRuns(t *testing.T) {
	browsers := []owner.Browser{{Name: "A", Groups: []string{"Shops"}}, {Name: "Shops"}, {Name: "C", Groups: []string{"shops", "EU"}}}
	if !taskRows(nil, browsers).hidden {
		t.Error("the submenu shows without a task")
	}
	menu := taskRows([]owner.Task{{Name: "Orders"}, {Name: "Post", Parameters: []string{"text"}}, {Name: "Damaged", Problem: "?"}}, browsers)
	var got []string
	for _, task := range menu.children {
		for _, row := range task.children {
			if row.click.verb != runTask {
				continue
			}
			line := row.click.task + " " + row.title
			for _, browser := range row.click.browsersAmong(browsers) {
				line += " " + browser.Name
			}
			got = append(got, line)
		}
	}
	if !slices.Equal(got, []string{
		`Orders In the group "EU" (1)… C`, `Orders In the group "Shops" (2)… A C`, `Orders In "A"… A`, `Orders In "Shops"… Shops`, `Orders In "C"… C`,
	}) {
		t.Error(strings.Join(got, "\n"))
	}
}
