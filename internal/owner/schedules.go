package owner

import (
	"context"
	"slices"
	"time"

	"cubby/chrome"
	"cubby/internal/events"
	"cubby/internal/fault"
	"cubby/internal/lang"
	"cubby/internal/runs"
	"cubby/internal/tasks"
)

// SetSchedule is the method of Owner with the same name.
var SetSchedule = operation("schedule", (*Owner).SetSchedule)

// Scheduling gives a task a schedule or, without one, takes its schedule away.
type Scheduling struct {
	Task     string          `json:"task"`
	Schedule *tasks.Schedule `json:"schedule"`
}

// SetSchedule is the only way to a schedule.
func (o *Owner) SetSchedule(_ context.Context, s Scheduling) (None, error) {
	if s.Schedule == nil {
		return None{}, o.c.Tasks.Unschedule(s.Task)
	}
	schedule := *s.Schedule
	schedule.Task = s.Task
	instances, _ := o.c.Registry.Instances()
	if schedule.Group != "" && !chrome.HasGroup(chrome.GroupsOf(instances), schedule.Group) {
		return None{}, fault.New(fault.InvalidArgument, "No browser is in the group %q, so the task was not scheduled. Choose another group.", schedule.Group)
	}
	if len(o.existing(schedule.Browsers)) < len(schedule.Browsers) {
		return None{}, fault.New(fault.UnknownInstance, "One of the chosen browsers is gone, so the task was not scheduled. Choose the browsers again.")
	}
	return None{}, o.c.Tasks.SetSchedule(schedule, time.Now())
}

// existing returns those of the IDs that a browser has.
func (o *Owner) existing(ids []string) []string {
	instances, _ := o.c.Registry.Instances()
	return slices.DeleteFunc(slices.Clone(ids), func(id string) bool {
		return !slices.ContainsFunc(instances, func(instance chrome.Instance) bool { return instance.ID() == id })
	})
}

// KeepSchedules runs each scheduled task when it is due, until Cubby quits.
func (o *Owner) KeepSchedules() {
	scheduler := tasks.Scheduler{Store: o.c.Tasks, Now: time.Now, Run: o.runScheduled, IsRunning: o.isRunning, Notify: o.notify}
	scheduler.Keep(o.c.Life)
}

func (o *Owner) notify(message lang.Message) { o.c.Bus.Publish(events.Notice{Message: message}) }

// runScheduled goes on without a browser that has been removed, and reports it afterwards.
func (o *Owner) runScheduled(ctx context.Context, schedule tasks.Schedule) error {
	ids := o.existing(schedule.Browsers)
	if schedule.Group != "" || len(ids) > 0 {
		who := runs.Person(lang.T("Cubby's schedule"))
		started, err := o.c.Runs.Start(who, runs.Request{Task: schedule.Task, BrowserIDs: ids, Group: schedule.Group})
		if err != nil {
			return err
		}
		run, err := o.c.Runs.Wait(ctx, who, started.ID, nil)
		if err != nil {
			return err
		}
		if !runOf(run).IsAllDone() {
			return fault.Note("%s See the results under Tasks in Cubby's window.", runOf(run).Summary())
		}
	}
	if gone := len(schedule.Browsers) - len(ids); gone > 0 {
		return fault.Note("It did not run in %d of its browsers, which are removed or damaged. Choose the schedule's browsers again.", gone)
	}
	return nil
}
