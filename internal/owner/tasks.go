package owner

import (
	"context"
	"slices"
	"time"

	"cubby/internal/fault"
	"cubby/internal/lang"
	"cubby/internal/runs"
	"cubby/internal/tasks"
)

// The operations on saved tasks. Each is the method of Owner with the same name.
var (
	ListTasks  = operation("tasks", (*Owner).ListTasks)
	RenameTask = operation("rename-task", (*Owner).RenameTask)
	DeleteTask = operation("delete-task", (*Owner).DeleteTask)
)

// Task is a saved task as the person sees it.
type Task struct {
	Name        string   `json:"name"`
	Description string   `json:"description,omitempty"`
	Parameters  []string `json:"parameters"`
	// Steps are in plain words, in the person's language.
	Steps    []string        `json:"steps"`
	Schedule *tasks.Schedule `json:"schedule,omitempty"`
	NextAt   time.Time       `json:"nextAt,omitzero"`
	// IsChanged says that an agent has changed the steps, which the person has to accept before they run the task.
	IsChanged bool `json:"changed,omitempty"`
	// Problem says why the task cannot be run.
	Problem string `json:"problem,omitempty"`
}

// TaskList has the saved tasks by name, and the kept runs without their results, the newest first.
type TaskList struct {
	Tasks    []Task   `json:"tasks"`
	Runs     []Run    `json:"runs"`
	Problems []string `json:"problems"`
}

// ListTasks returns the saved tasks and the runs.
func (o *Owner) ListTasks(context.Context, None) (TaskList, error) {
	saved, problems := o.SavedTasks()
	list := TaskList{Tasks: saved, Runs: []Run{}, Problems: lang.Lines(append(problems, o.c.Runs.Problems(person())...))}
	for _, run := range o.c.Runs.List(person()) {
		list.Runs = append(list.Runs, runOf(run))
	}
	return list, nil
}

// SavedTasks returns the tasks with their schedules, and the reasons why some may be missing.
func (o *Owner) SavedTasks() (list []Task, problems []error) {
	saved, unlisted := o.c.Tasks.List()
	schedules, damage := o.c.Tasks.Schedules()
	list = make([]Task, len(saved))
	for i, task := range saved {
		list[i] = Task{Name: task.Name, Description: task.Description, Parameters: append([]string{}, task.Parameters()...), Steps: tasks.Describe(task.Steps), IsChanged: task.IsChanged}
		if task.Problem != nil {
			list[i].Problem = lang.Error(task.Problem)
		}
	}
	for _, schedule := range schedules {
		at := slices.IndexFunc(list, func(task Task) bool { return tasks.SameName(task.Name, schedule.Task) })
		if at < 0 {
			at = len(list)
			list = append(list, Task{
				Name: schedule.Task, Parameters: []string{}, Steps: []string{},
				Problem: lang.T("The task is scheduled, but its file is gone. Put the file back, or delete the task."),
			})
		}
		list[at].Schedule, list[at].NextAt = &schedule, schedule.Next(time.Local)
	}
	return list, slices.DeleteFunc([]error{unlisted, damage}, func(err error) bool { return err == nil })
}

// RenameTask gives a task the name in Text. Its schedule and its runs follow it.
func (o *Owner) RenameTask(_ context.Context, t Text) (None, error) {
	old, renamed, err := o.c.Tasks.Rename(t.Name, t.Text)
	if err == nil {
		o.c.Runs.RenameTask(old, renamed)
	}
	return None{}, err
}

// DeleteTask removes a task and its schedule. The results of its runs stay.
func (o *Owner) DeleteTask(_ context.Context, n Named) (None, error) {
	if o.isRunning(n.Name) {
		return None{}, fault.New(fault.Busy, "The task %q is running. Cancel the run or wait for its end, and then delete the task.", n.Name)
	}
	return None{}, o.c.Tasks.Delete(n.Name)
}

func (o *Owner) isRunning(task string) bool {
	return slices.ContainsFunc(o.c.Runs.List(person()), func(run runs.Run) bool {
		return run.State == runs.Running && tasks.SameName(run.Task, task)
	})
}

// AcceptTask takes the steps that the window has shown of a changed task. It has no route, so that no command accepts them.
func (o *Owner) AcceptTask(_ context.Context, shown Task) (None, error) {
	return None{}, o.c.Tasks.Accept(shown.Name, shown.Steps)
}
