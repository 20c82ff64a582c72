package tasks

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"cubby/internal/fault"
	"cubby/internal/platform/disk"
)

// Repeat is how often a schedule comes round.
type Repeat string

// The kinds of schedule.
const (
	Daily    Repeat = "daily"
	Weekdays Repeat = "weekdays"
	Hourly   Repeat = "hours"
)

const (
	timeOfDay = "15:04"
	maxHours  = 24
)

// Schedule says when and where a task runs by itself.
type Schedule struct {
	Task   string `json:"task"`
	Repeat Repeat `json:"repeat"`
	// At is the time of day on the computer's clock, such as "08:30". Hourly has Hours instead.
	At    string `json:"at,omitempty"`
	Hours int    `json:"hours,omitempty"`
	// Either Browsers, which holds IDs, or Group says where.
	Browsers []string `json:"browsers,omitempty"`
	Group    string   `json:"group,omitempty"`
	// Last is when the schedule was set or last came due. Only later times are still to run.
	Last time.Time `json:"last"`
	// Ahead is what Last was before the clock was set back. It holds again once the clock has passed it.
	Ahead time.Time `json:"ahead,omitzero"`
	// Started is a random text from the start of a run until Cubby has seen it end.
	Started string `json:"started,omitempty"`
	// Failure is what went wrong the last time, in the person's language.
	Failure string `json:"failure,omitempty"`
}

func (s Schedule) check() error {
	_, badTime := time.Parse(timeOfDay, s.At)
	switch {
	case s.Repeat != Daily && s.Repeat != Weekdays && s.Repeat != Hourly:
		return fault.New(fault.InvalidArgument, `A schedule repeats "daily", on "weekdays" or every few "hours". Choose one of these.`)
	case s.Repeat == Hourly && (s.Hours < 1 || s.Hours > maxHours):
		return fault.New(fault.InvalidArgument, "Give the hours between two runs as a number from 1 to %d.", maxHours)
	case s.Repeat != Hourly && badTime != nil:
		return fault.New(fault.InvalidArgument, "Give the time of day as hours and minutes, such as 08:30.")
	case (s.Group == "") == (len(s.Browsers) == 0):
		return fault.New(fault.InvalidArgument, "Choose either a group or some browsers for the schedule.")
	}
	return nil
}

// Next returns the first time after Last at which the task is due, by the clock of this zone.
func (s Schedule) Next(zone *time.Location) time.Time {
	if s.Repeat == Hourly {
		return s.Last.Add(time.Duration(s.Hours) * time.Hour).In(zone)
	}
	at, _ := time.Parse(timeOfDay, s.At) // check has read it
	// Last is read on the clock that it was written by, so a journey or the end of daylight saving does not bring a day's time round again.
	year, month, day := s.Last.Date()
	if s.Last.Format(timeOfDay) >= at.Format(timeOfDay) {
		day++
	}
	for ; ; day++ {
		weekday := time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Weekday()
		if s.Repeat == Weekdays && (weekday == time.Saturday || weekday == time.Sunday) {
			continue
		}
		next := time.Date(year, month, day, at.Hour(), at.Minute(), 0, 0, zone)
		// For a time that daylight saving skips, Date may answer with the hour before.
		if wanted := time.Date(year, month, day, at.Hour(), at.Minute(), 0, 0, time.UTC); wallClock(next).Before(wanted) {
			return next.Add(wanted.Sub(wallClock(next)))
		}
		return next
	}
}

func wallClock(t time.Time) time.Time {
	return time.Date(t.Year(), t.Month(), t.Day(), t.Hour(), t.Minute(), 0, 0, time.UTC)
}

type schedulesFile struct {
	Format int `json:"format"`
	// Folder is the data folder in which the file was written.
	Folder    string     `json:"folder,omitempty"`
	Schedules []Schedule `json:"schedules"`
}

func indexOf(schedules []Schedule, task string) int {
	return slices.IndexFunc(schedules, func(s Schedule) bool { return SameName(s.Task, task) })
}

// readSchedules gives none for a copy of a data folder, since each task would else run in both.
func (s *Store) readSchedules() ([]Schedule, error) {
	file, err := s.readSchedulesFile()
	if err != nil || s.isCopy(file) {
		return nil, err
	}
	return file.Schedules, nil
}

// isCopy reports whether the file came from another data folder that still has its own. After a move, that one is gone.
func (s *Store) isCopy(file schedulesFile) bool {
	if file.Folder == "" || file.Folder == s.folder() {
		return false
	}
	original, err := os.Stat(filepath.Join(file.Folder, filepath.Base(s.schedulesPath)))
	own, _ := os.Stat(s.schedulesPath) // it has just been read
	return err == nil && !os.SameFile(original, own)
}

// folder has no links in it, since a link may come to lead to a copy.
func (s *Store) folder() string {
	folder, _ := filepath.Abs(filepath.Dir(s.schedulesPath))
	resolved, _ := filepath.EvalSymlinks(folder)
	return cmp.Or(resolved, folder)
}

// adoptSchedules notes the present folder in a file that was moved or copied here. It reports whether a copy has lost schedules.
func (s *Store) adoptSchedules() (hasDropped bool, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	file, err := s.readSchedulesFile()
	if err != nil || len(file.Schedules) == 0 || file.Folder == s.folder() {
		return false, err
	}
	if s.isCopy(file) {
		return true, s.writeSchedules(nil)
	}
	return false, s.writeSchedules(file.Schedules)
}

func (s *Store) readSchedulesFile() (file schedulesFile, err error) {
	data, err := readFile(s.schedulesPath)
	if errors.Is(err, fs.ErrNotExist) {
		return file, nil
	} else if err != nil {
		return file, err
	}
	if err := decodeFile(s.schedulesPath, data, &file); err != nil {
		return file, err
	}
	for i, schedule := range file.Schedules {
		err := schedule.check()
		if indexOf(file.Schedules, schedule.Task) != i {
			err = fault.Note("%q is given twice. Keep one.", schedule.Task)
		}
		if err != nil {
			return file, damaged(s.schedulesPath, err)
		}
	}
	return file, nil
}

func (s *Store) writeSchedules(schedules []Schedule) error {
	return disk.Explain(disk.WriteJSON(s.schedulesPath, schedulesFile{format, s.folder(), schedules}))
}

// Schedules returns all schedules.
func (s *Store) Schedules() ([]Schedule, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.readSchedules()
}

// SetSchedule gives a task this schedule in place of any other. It counts from now. Only the person's operations may lead here.
func (s *Store) SetSchedule(schedule Schedule, now time.Time) error {
	if err := schedule.check(); err != nil {
		return err
	}
	return s.change(func() error {
		task, err := s.get(schedule.Task)
		if err != nil {
			return err
		}
		if parameters := task.Parameters(); parameters != nil {
			return fault.New(fault.InvalidArgument, "The task %q needs values (%s), and a schedule has none to give. Run it yourself, or have it saved without them.", task.Name, strings.Join(parameters, ", "))
		}
		schedules, err := s.readSchedules()
		if err != nil {
			return err
		}
		schedule = Schedule{
			Task: task.Name, Repeat: schedule.Repeat, At: schedule.At, Hours: schedule.Hours, Browsers: schedule.Browsers, Group: schedule.Group, Last: now,
		}
		if at := indexOf(schedules, task.Name); at >= 0 {
			schedule.Started = schedules[at].Started
			schedules = slices.Delete(schedules, at, at+1)
		}
		return s.writeSchedules(append(schedules, schedule))
	})
}

// Unschedule takes away a task's schedule, if it has one.
func (s *Store) Unschedule(task string) error {
	return s.change(func() error {
		_, err := s.unschedule(task)
		return err
	})
}

func (s *Store) unschedule(task string) (wasScheduled bool, err error) {
	schedules, err := s.readSchedules()
	at := indexOf(schedules, task)
	if at < 0 {
		return false, err
	}
	return true, s.writeSchedules(slices.Delete(schedules, at, at+1))
}
