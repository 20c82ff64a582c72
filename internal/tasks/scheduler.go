package tasks

import (
	"context"
	"crypto/rand"
	"slices"
	"sync"
	"time"

	"cubby/internal/fault"
	"cubby/internal/lang"
)

const (
	// tickInterval is how often the clock is read. A timer set for the due time would miss sleep and a changed clock.
	tickInterval = 15 * time.Second
	// onTime is how late a run may start without moving the later times of an hourly schedule.
	onTime = 2 * time.Minute
	// wrongClock is how far a clock has to go back before a daily schedule stops waiting for it to catch up.
	wrongClock = 48 * time.Hour
)

// Scheduler starts each scheduled task when it is due.
type Scheduler struct {
	Store *Store
	Now   func() time.Time
	// Run starts the task and returns when it has ended. It fails unless every result is done.
	Run func(context.Context, Schedule) error
	// IsRunning reports whether a run of the task is at work, whoever started it.
	IsRunning func(task string) bool
	Notify    func(lang.Message)

	// running has the Started of each run that this process has begun and not seen end.
	running sync.Map
	runs    sync.WaitGroup
	// lastTrouble keeps a damaged file from being reported at each tick.
	lastTrouble string
}

// Keep follows the clock until ctx ends.
func (s *Scheduler) Keep(ctx context.Context) {
	defer s.runs.Wait()
	for hasWaited := false; ; {
		before := s.Now().Round(0)
		select {
		case <-ctx.Done():
			return
		case <-time.After(tickInterval):
		}
		// After sleep, the network needs a moment.
		if hasWaited = !hasWaited && s.Now().Sub(before) > onTime; !hasWaited {
			s.tick(ctx)
		}
	}
}

func (s *Scheduler) tick(ctx context.Context) {
	due, interrupted, err := s.claimDue()
	if err != nil {
		if err.Error() != s.lastTrouble {
			s.Notify(lang.NewMessage("Scheduled tasks are not running. %v", fault.From(err)))
		}
		s.lastTrouble = err.Error()
		return
	}
	s.lastTrouble = ""
	for _, task := range interrupted {
		s.Notify(failureNotice(task, errInterrupted()))
	}
	for _, schedule := range due {
		s.running.Store(schedule.Started, true)
		s.runs.Go(func() { s.run(ctx, schedule) })
	}
}

func errInterrupted() error {
	return fault.New(fault.Cancelled, "Cubby was closed while it ran. See its results under Tasks in Cubby's window, and resume it there.")
}

func failureNotice(task string, err error) lang.Message {
	return lang.NewMessage("The scheduled task %q needs your attention. %v", task, fault.From(err))
}

// claimDue puts on disk that the due times have had their run, before any of those starts. So a kill cannot run one twice.
func (s *Scheduler) claimDue() (due []Schedule, interrupted []string, err error) {
	if hasDropped, err := s.Store.adoptSchedules(); err != nil {
		return nil, nil, err
	} else if hasDropped {
		s.Notify(lang.NewMessage("This data folder is a copy, so its tasks are no longer scheduled. The original keeps the schedules. To run a task here instead, schedule it again."))
	}
	// IsRunning is asked without the store's lock, which a run that saves its task waits for.
	schedules, err := s.Store.Schedules()
	if err != nil || len(schedules) == 0 {
		return nil, nil, err
	}
	idle := slices.DeleteFunc(schedules, func(schedule Schedule) bool {
		_, isOurs := s.running.Load(schedule.Started)
		return isOurs || s.IsRunning(schedule.Task)
	})
	err = s.Store.updateSchedules(func(schedule *Schedule) {
		if indexOf(idle, schedule.Task) < 0 {
			return
		}
		if schedule.Started != "" {
			interrupted = append(interrupted, schedule.Task)
			schedule.Started, schedule.Failure = "", lang.Error(errInterrupted())
		}
		if schedule.claim(s.Now().Round(0)) {
			schedule.Started = rand.Text()
			due = append(due, *schedule)
		}
	})
	return due, interrupted, err
}

// claim reports whether the schedule is due, and if so moves it past all the times that were missed.
func (s *Schedule) claim(now time.Time) bool {
	switch back := s.Last.Sub(now); {
	case back > wrongClock || s.Repeat == Hourly && back > onTime:
		if s.Ahead.IsZero() {
			s.Ahead = s.Last
		}
		s.Last = now
	case !s.Ahead.IsZero() && !now.Before(s.Ahead):
		if s.Ahead.After(s.Last) {
			s.Last = s.Ahead
		}
		s.Ahead = time.Time{}
	}
	next := s.Next(now.Location())
	if now.Before(next) {
		return false
	}
	s.Last = now
	if s.Repeat == Hourly && now.Sub(next) < onTime {
		s.Last = next
	}
	return true
}

func (s *Scheduler) run(ctx context.Context, started Schedule) {
	defer s.running.Delete(started.Started)
	err := s.Run(ctx, started)
	if ctx.Err() != nil {
		return // the next start tells the person
	}
	failure := ""
	if err != nil {
		failure = lang.Error(err)
		s.Notify(failureNotice(started.Task, err))
	}
	_ = s.Store.updateSchedules(func(schedule *Schedule) { // the next tick reports a file that cannot be used
		if schedule.Started == started.Started {
			schedule.Started, schedule.Failure = "", failure
		}
	})
}

// updateSchedules lets change see each schedule, and writes the file only if one has changed.
func (s *Store) updateSchedules(change func(*Schedule)) error {
	s.mu.Lock()
	schedules, err := s.readSchedules()
	before := string(encode(schedules, ""))
	for i := range schedules {
		change(&schedules[i])
	}
	hasChanged := string(encode(schedules, "")) != before
	if hasChanged {
		err = s.writeSchedules(schedules)
	}
	s.mu.Unlock()
	if hasChanged && err == nil {
		s.changed()
	}
	return err
}
