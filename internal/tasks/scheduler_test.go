package tasks

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
	_ "time/tzdata"

	"cubby/internal/fault"
	"cubby/internal/lang"
)

const stamp = "2006-01-02 15:04"

// bench is a scheduler on a clock that the test sets.
type bench struct {
	*Scheduler
	t    *testing.T
	zone *time.Location
	now  time.Time
	work func(context.Context) error

	mu               sync.Mutex
	started, notices []string
}

func newBench(t *testing.T, zone, now string, schedule Schedule) *bench {
	b := &bench{t: t, work: func(context.Context) error { return nil }}
	b.travel(zone)
	b.set(now)
	store := newStore(t)
	save(t, store, clicking("round", "#a", codex))
	schedule.Task, schedule.Group = "round", "shops"
	must(t, store.SetSchedule(schedule, b.now))
	b.restart(store)
	return b
}

func (b *bench) restart(store *Store) {
	record := func(list *[]string, line string) {
		b.mu.Lock()
		defer b.mu.Unlock()
		*list = append(*list, line)
	}
	b.Scheduler = &Scheduler{
		Store: store, Now: func() time.Time { return b.now.In(b.zone) }, IsRunning: func(string) bool { return false },
		Notify: func(message lang.Message) { record(&b.notices, message.String()) },
		Run: func(ctx context.Context, _ Schedule) error {
			record(&b.started, b.Now().Format(stamp))
			return b.work(ctx)
		},
	}
}

func (b *bench) travel(zone string) {
	var err error
	b.zone, err = time.LoadLocation(zone)
	must(b.t, err)
}

func (b *bench) parse(text string) time.Time {
	parsed, err := time.ParseInLocation(stamp, text, b.zone)
	must(b.t, err)
	return parsed
}

// set changes the clock at once, as sleep or the person does.
func (b *bench) set(now string) { b.now = b.parse(now) }

// stayAwake looks at the clock each half hour, from now until the end.
func (b *bench) stayAwake(end string) {
	for last := b.parse(end); ; b.now = b.now.Add(30 * time.Minute) {
		b.tick(b.t.Context())
		b.runs.Wait()
		if !b.now.Before(last) {
			return
		}
	}
}

func (b *bench) expect(started ...string) {
	b.t.Helper()
	b.mu.Lock()
	defer b.mu.Unlock()
	if !slices.Equal(b.started, started) {
		b.t.Errorf("it ran at %q, and should have at %q", b.started, started)
	}
	b.started = nil
}

func (b *bench) expectNotice(part string) {
	b.t.Helper()
	if len(b.notices) != 1 || !strings.Contains(b.notices[0], part) {
		b.t.Errorf("the notices are %q, and one should say %q", b.notices, part)
	}
	b.notices = nil
}

func TestEachKindOfScheduleKeepsItsTimes(t *testing.T) {
	b := newBench(t, "Asia/Shanghai", "2027-01-08 09:00", Schedule{Repeat: Daily, At: "8:30"})
	b.stayAwake("2027-01-10 09:00")
	b.expect("2027-01-09 08:30", "2027-01-10 08:30")

	b = newBench(t, "Asia/Shanghai", "2027-01-08 08:00", Schedule{Repeat: Weekdays, At: "08:30"})
	b.stayAwake("2027-01-11 09:00")
	b.expect("2027-01-08 08:30", "2027-01-11 08:30")

	b = newBench(t, "Asia/Shanghai", "2027-01-08 20:00", Schedule{Repeat: Hourly, Hours: 3})
	b.stayAwake("2027-01-09 04:00")
	b.expect("2027-01-08 23:00", "2027-01-09 02:00")
	if b.notices != nil {
		t.Error(b.notices)
	}
}

func TestMissedTimesRunOnce(t *testing.T) {
	for _, schedule := range []Schedule{{Repeat: Daily, At: "08:30"}, {Repeat: Weekdays, At: "08:30"}, {Repeat: Hourly, Hours: 6}} {
		b := newBench(t, "UTC", "2027-01-04 09:00", schedule)
		b.set("2027-01-09 11:00")
		b.restart(b.Store)
		b.stayAwake("2027-01-09 16:00")
		b.expect("2027-01-09 11:00")
	}
}

func TestDaylightSavingNeitherSkipsNorRepeatsADay(t *testing.T) {
	for _, c := range [][4]string{
		{"America/New_York", "02:30", "2027-03-14", "03:30"},
		{"Europe/Berlin", "02:30", "2027-03-28", "03:30"},
		{"America/Santiago", "00:30", "2027-09-05", "01:30"},
		{"America/New_York", "01:30", "2027-11-07", "01:30"},
		{"Europe/Berlin", "02:30", "2027-10-31", "02:30"},
	} {
		day, _ := time.Parse(time.DateOnly, c[2])
		before, after := day.AddDate(0, 0, -1).Format(time.DateOnly), day.AddDate(0, 0, 1).Format(time.DateOnly)
		b := newBench(t, c[0], before+" 22:00", Schedule{Repeat: Daily, At: c[1]})
		b.stayAwake(after + " 05:00")
		b.expect(c[2]+" "+c[3], after+" "+c[1])
	}
}

func TestAChangedClockRunsNoTimeTwiceAndStopsNothing(t *testing.T) {
	b := newBench(t, "Asia/Shanghai", "2027-01-08 08:00", Schedule{Repeat: Daily, At: "08:30"})
	b.stayAwake("2027-01-08 09:00")
	b.expect("2027-01-08 08:30")

	b.set("2027-01-08 07:00")
	b.stayAwake("2027-01-08 10:00")
	b.set("2001-01-01 00:00")
	b.stayAwake("2001-01-01 01:00")
	b.set("2027-01-08 11:00")
	b.stayAwake("2027-01-08 12:00")
	b.travel("Europe/London")
	b.stayAwake("2027-01-09 09:00")
	b.expect("2027-01-09 08:30")

	b.set("2037-01-09 12:00")
	b.stayAwake("2037-01-09 13:00")
	b.set("2027-01-09 13:00")
	b.stayAwake("2027-01-10 09:00")
	b.expect("2037-01-09 12:00", "2027-01-10 08:30")

	b = newBench(t, "UTC", "2027-01-08 20:00", Schedule{Repeat: Hourly, Hours: 2})
	b.set("2027-01-08 10:00")
	b.stayAwake("2027-01-08 13:00")
	b.expect("2027-01-08 12:00")
}

func TestARunNeverOverlapsTheOneBefore(t *testing.T) {
	b := newBench(t, "UTC", "2027-01-08 08:00", Schedule{Repeat: Hourly, Hours: 1})
	began, release := make(chan bool, 9), make(chan bool)
	b.work = func(context.Context) error {
		began <- true
		<-release
		return nil
	}
	b.set("2027-01-08 09:00")
	b.tick(t.Context())
	<-began
	_, _, err := b.Store.Rename("round", "renamed")
	must(t, err)
	b.set("2027-01-08 12:00")
	b.tick(t.Context())
	close(release)
	b.runs.Wait()
	b.expect("2027-01-08 09:00")

	b.IsRunning = func(task string) bool { return task == "renamed" && b.now.Hour() < 13 }
	b.stayAwake("2027-01-08 13:30")
	b.expect("2027-01-08 13:00")
	if b.notices != nil {
		t.Error(b.notices)
	}
}

func TestAKillRunsNoTimeTwiceAndIsReported(t *testing.T) {
	b := newBench(t, "UTC", "2027-01-08 08:00", Schedule{Repeat: Daily, At: "08:30"})
	var atKill []byte
	b.work = func(context.Context) (err error) {
		atKill, err = os.ReadFile(b.Store.schedulesPath)
		return err
	}
	b.stayAwake("2027-01-08 08:30")
	must(t, os.WriteFile(b.Store.schedulesPath, atKill, 0o600))
	b.restart(b.Store)
	b.stayAwake("2027-01-09 09:00")
	b.expect("2027-01-08 08:30", "2027-01-09 08:30")
	b.expectNotice("Cubby was closed while it ran")
}

func TestAFailureComesAsOneNotice(t *testing.T) {
	b := newBench(t, "UTC", "2027-01-08 08:00", Schedule{Repeat: Daily, At: "08:30"})
	b.work = func(context.Context) error { return fault.Relayed(fault.Paused, "Agents are paused.") }
	b.stayAwake("2027-01-08 12:00")
	b.expect("2027-01-08 08:30")
	b.expectNotice(`"round" needs your attention. Agents are paused.`)
	if schedules, _ := b.Store.Schedules(); schedules[0].Failure != "Agents are paused." {
		t.Error(schedules)
	}

	must(t, os.WriteFile(b.Store.schedulesPath, []byte(`{"schedules": [{"task": "round", "repeat": "dayly"}]}`), 0o600))
	b.stayAwake("2027-01-09 12:00")
	b.expect()
	b.expectNotice("schedules.json has a mistake")
}

func TestKeepFollowsTheClock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newBench(t, "UTC", "2000-01-01 00:00", Schedule{Repeat: Hourly, Hours: 1})
		b.Now = func() time.Time { return time.Now().UTC() }
		ctx, stop := context.WithTimeout(t.Context(), 150*time.Minute)
		defer stop()
		b.Keep(ctx)
		b.expect("2000-01-01 01:00", "2000-01-01 02:00")
	})
}

func TestSchedulesFollowAMoveButNotACopy(t *testing.T) {
	b := newBench(t, "UTC", "2026-03-02 07:00", Schedule{Repeat: Daily, At: "08:00"})
	moved, copied := filepath.Join(t.TempDir(), "moved"), filepath.Join(t.TempDir(), "copied")
	must(t, os.Rename(b.Store.folder(), moved))
	b.restart(NewStore(moved, func() {}))
	b.stayAwake("2026-03-02 09:00")
	must(t, os.CopyFS(copied, os.DirFS(moved)))
	b.restart(NewStore(copied, func() {}))
	b.stayAwake("2026-03-03 09:00")
	b.expect("2026-03-02 08:00")
	if len(b.notices) != 1 || !strings.Contains(b.notices[0], "is a copy") {
		t.Errorf("the person was told %q", b.notices)
	}
}
