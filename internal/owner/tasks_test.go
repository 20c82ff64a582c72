package owner_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cubby/internal/apptest"
	"cubby/internal/fault"
	"cubby/internal/owner"
)

func (p person) writeTask(name, address string) {
	apptest.Must(p.T, os.MkdirAll(p.Home.Path("tasks"), 0o700))
	content := fmt.Sprintf(`{"steps": [{"tool": "navigate", "arguments": {"url": %q}}]}`, address)
	apptest.Must(p.T, os.WriteFile(p.Home.Path("tasks", name+".json"), []byte(content), 0o600))
}

func (p person) expectTasks(want string) {
	p.Helper()
	list, problems := p.Owner.SavedTasks()
	var lines []string
	for _, task := range list {
		line := task.Name + ": " + strings.Join(task.Steps, ", ")
		if task.Problem != "" {
			line += "unusable"
		}
		if task.Schedule != nil {
			line += task.NextAt.Format(" at 15:04")
		}
		lines = append(lines, line)
	}
	if got := strings.Join(lines, "; "); got != want || len(problems) > 0 {
		p.Errorf("the tasks are %q (%v), and should be %q", got, problems, want)
	}
}

func TestThePersonSchedulesRenamesAndDeletesATask(t *testing.T) {
	p := start(t, "Work")
	p.writeTask("a", "https://a.test")
	p.writeTask("b", "{{address}}")
	schedule := func(task, where string) string {
		return fmt.Sprintf(`{"task": %q, "schedule": {"repeat": "daily", "at": "08:30", %s}}`, task, where)
	}
	inWork := fmt.Sprintf(`"browsers": [%q]`, p.work().ID())
	p.refused("schedule", schedule("a", `"group": "shops"`), fault.InvalidArgument)
	p.refused("schedule", schedule("a", `"browsers": ["Work"]`), fault.UnknownInstance)
	p.refused("schedule", schedule("b", inWork), fault.InvalidArgument)
	p.do("schedule", schedule("A", inWork), "rename-task", `{"name": "a", "text": "c"}`, "delete-task", `{"name": "b"}`)
	p.expectTasks("c: Go to https://a.test at 08:30")
	p.do("schedule", `{"task": "c"}`)
	p.expectTasks("c: Go to https://a.test")

	p.do("schedule", schedule("c", inWork))
	apptest.Must(t, os.Remove(p.Home.Path("tasks", "c.json")))
	p.expectTasks("c: unusable at 08:30")
	p.do("delete-task", `{"name": "c"}`)
	p.expectTasks("")
}

func TestSavedTasksTravelInABackup(t *testing.T) {
	from, file := start(t, "Work"), owner.Transfer{Name: "Work", File: filepath.Join(t.TempDir(), "work.zip")}
	from.writeTask("巡店", "https://a.test")
	from.writeTask("post", "https://theirs.test")
	from.writeTask("wrong", "https://a.test{{path}}")
	from.do("groups", `{"name": "Work", "groups": ["shops"]}`, "close", `{"name": "Work"}`,
		"schedule", `{"task": "巡店", "schedule": {"repeat": "hours", "hours": 2, "group": "shops"}}`)
	outcome, err := from.Owner.Backup(t.Context(), file)
	from.expectNotes(outcome, err, "saved tasks (3)")

	to := start(t)
	to.writeTask("Post", "https://ours.test")
	outcome, err = to.Owner.Import(t.Context(), file)
	to.expectNotes(outcome, err, "post (2), 巡店", "wrong.json has a mistake")
	to.expectTasks("Post: Go to https://ours.test; post (2): Go to https://theirs.test; 巡店: Go to https://a.test")
}
