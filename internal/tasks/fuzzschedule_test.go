package tasks

import (
	"os"
	"strings"
	"testing"
	"time"
)

// FuzzSchedules reads a file, and then lets the clock go on by each byte's number of quarter hours.
func FuzzSchedules(f *testing.F) {
	for i, schedule := range []string{
		`"repeat": "daily", "at": "02:30", "last": "2026-03-07T02:30:00-05:00"`, `"repeat": "weekdays", "at": "8:05", "last": "2026-10-31T23:59:00+14:00"`,
		`"repeat": "hours", "hours": 1, "last": "2030-01-01T00:00:00Z"`, `"repeat": "hours", "hours": 24, "ahead": "2026-11-01T05:00:00Z"`,
		`"repeat": "daily", "at": "01:30"`, `"repeat": "daily", "at": "00:00"`, `"repeat": "daily", "at": "24:00"`, `"repeat": "hours", "hours": -1`,
	} {
		f.Add(`{"schedules": [{"task": "a", "group": "b", `+schedule+`}]}`, uint8(i), uint16(i%2*238+65), []byte(strings.Repeat("\x01\x03\x02\x09", 25)+"\xff"))
	}
	var zones []*time.Location
	for _, name := range []string{"America/New_York", "Asia/Shanghai", "Australia/Lord_Howe", "Pacific/Kiritimati", "America/Havana", "America/Nuuk"} {
		zone, err := time.LoadLocation(name)
		if err != nil {
			f.Fatal(err)
		}
		zones = append(zones, zone)
	}
	f.Fuzz(func(t *testing.T, file string, zone uint8, day uint16, steps []byte) {
		store := NewStore(t.TempDir(), func() {})
		must(t, os.WriteFile(store.schedulesPath, []byte(file), 0o600))
		schedules, err := store.Schedules()
		if err != nil && !strings.Contains(err.Error(), "schedules.json") {
			t.Errorf("the refusal does not name the file: %v", err)
		}
		for _, schedule := range schedules {
			now := time.Date(2026, 1, 1+int(day%730), 0, 0, 0, 0, zones[int(zone)%len(zones)])
			period := 22 * time.Hour // a day, less the largest change of a clock
			if schedule.Repeat == Hourly {
				period = time.Duration(schedule.Hours)*time.Hour - onTime
			}
			var runs []time.Time
			var wasOnTime bool
			for _, step := range steps {
				now = now.Add(time.Duration(step) * 15 * time.Minute)
				isOnTime := now.Sub(schedule.Next(now.Location())) <= 15*time.Minute
				if !schedule.claim(now) {
					continue
				}
				if runs = append(runs, now); wasOnTime && now.Sub(runs[len(runs)-2]) < period {
					t.Fatalf("%+v has run at %v", schedule, runs)
				}
				wasOnTime = isOnTime
				// A Cubby that starts now reads what this one has written.
				must(t, store.writeSchedules([]Schedule{schedule}))
				if stored, err := store.Schedules(); err != nil || stored[0].claim(now) {
					t.Fatalf("%+v runs twice at %v, or is lost: %v", schedule, now, err)
				}
			}
		}
	})
}
