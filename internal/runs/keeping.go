package runs

import (
	"bytes"
	"encoding/json"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"cubby/internal/fault"
	"cubby/internal/platform/disk"
	"cubby/internal/presence"
)

const (
	// keptRuns is the number of runs that are kept, apart from those that a row still needs.
	keptRuns = 100
	// resumableFor is how long after its end a run keeps its rows and values.
	resumableFor = 14 * 24 * time.Hour
)

func interrupted() error {
	return fault.New(fault.Cancelled, "Cubby was closed or has crashed during the run. Resume the run to go on.")
}

func (e *Engine) load() {
	e.mu.Lock()
	defer e.unlock()
	disk.Sweep(e.c.Dir, time.Now())
	files, _ := os.ReadDir(e.c.Dir) // there is no folder before the first run
	for _, file := range files {
		if id, isJournal := strings.CutSuffix(file.Name(), journalExtension); isJournal {
			if err := e.loadRun(id, file); err != nil {
				slog.Warn("journal not read", "run", id, "error", err)
				e.problems = append(e.problems, fault.New(fault.Storage,
					"The journal %s cannot be read, so Cubby does not know which rows that run sent. Check them on the site, then delete the file.", filepath.Join(e.c.Dir, file.Name())))
			}
		}
	}
	slices.SortStableFunc(e.runs, func(a, b *run) int { return a.StartedAt.Compare(b.StartedAt) })
	e.tidy()
}

func (e *Engine) loadRun(id string, file os.DirEntry) error {
	info, err := file.Info()
	if err != nil {
		return err
	}
	data, err := disk.Read(filepath.Join(e.c.Dir, file.Name()))
	if err != nil {
		return err
	}
	rec, length, err := parseJournal(data)
	if err != nil {
		// The file stays as a reminder, without its rows. One from a newer Cubby is whole, and is left alone.
		if first, _, _ := bytes.Cut(data, []byte{'\n'}); !json.Valid(first) && time.Since(info.ModTime()) > resumableFor {
			err = errors.Join(err, e.files.replace(filepath.Join(e.c.Dir, file.Name()), nil))
		}
		return err
	}
	r := e.newRun(id, rec)
	r.journal.length = int64(length)
	e.runs = append(e.runs, r)
	if stopped := r.status; stopped.State == Running {
		stopped.State, stopped.Reason, stopped.EndedAt = Stopped, problemOf(interrupted()), info.ModTime()
		if r.isAllDone() && (r.Input == nil || r.Input.SaveAs == "") {
			stopped.State, stopped.Reason = Finished, nil
		}
		_ = e.note(r, entry{Status: &stopped}) // the next start would conclude the same
	}
	return nil
}

// Problems says which journals could not be read. They may be about any browser, so a restricted agent gets none.
func (e *Engine) Problems(caller presence.Caller) []error {
	if e.c.Rules().Restricts(caller.Principal) {
		return nil
	}
	return e.problems
}

// keepTidy drops old rows on time even if Cubby stays open for weeks without a run.
func (e *Engine) keepTidy() {
	for {
		select {
		case <-e.life.Done():
			return
		case <-time.After(time.Hour):
		}
		e.mu.Lock()
		e.tidy()
		e.unlock()
	}
}

// tidy drops the rows and values of runs that cannot be resumed, and the oldest runs.
func (e *Engine) tidy() {
	surplus := len(e.runs) - keptRuns
	e.runs = slices.DeleteFunc(e.runs, func(r *run) bool {
		if r.job != nil {
			return false
		}
		hasOpenRows := slices.ContainsFunc(r.progress, func(p progress) bool { return p.isRepeatable() || p.isUnchecked() })
		mayHaveToSave := r.status.State == Stopped && r.Input != nil && r.Input.SaveAs != ""
		if r.Input != nil && (!hasOpenRows && !mayHaveToSave || time.Since(r.status.EndedAt) > resumableFor) {
			r.Input = nil
			e.rewrite(r)
		}
		if surplus--; surplus < 0 || r.isHalfDone() || slices.ContainsFunc(r.progress, progress.holdsUp) {
			return false
		}
		e.changed = append(e.changed, r.id)
		return disk.Remove(r.journal.path) == nil
	})
}

// rewrite stores a change of the plan.
func (e *Engine) rewrite(r *run) {
	e.changed = append(e.changed, r.id)
	if err := r.journal.rewrite(r.record); err != nil {
		slog.Warn("journal not rewritten", "run", r.id, "error", err) // the old one still holds, and the next start tries again
	}
}
