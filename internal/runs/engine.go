package runs

import (
	"context"
	"crypto/rand"
	"log/slog"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"cubby/chrome"
	"cubby/internal/auth"
	"cubby/internal/events"
	"cubby/internal/fault"
	"cubby/internal/policy"
	"cubby/internal/presence"
	"cubby/internal/tasks"
)

const (
	// maxRunning bounds the runs that are at work or wait for a browser.
	maxRunning = 20
	// freshFor is how long the undelivered results of a run that only read stand in for a new one.
	freshFor = 10 * time.Minute
	// guardedFor is how long after a run an agent's call with its rows counts as an attempt to finish or correct it.
	guardedFor = 6 * time.Hour
)

// Config is what an engine works with.
type Config struct {
	// Dir holds the journals.
	Dir   string
	Tasks *tasks.Store
	Bus   *events.Bus
	// Browsers lists all browsers, in a new slice.
	Browsers func() []chrome.Instance
	Rules    func() policy.Rules
	// AtOnce is the number of browsers in which one run works at a time.
	AtOnce func() int
}

// Engine starts runs and keeps them. Its runs end with the context that it was opened with.
type Engine struct {
	c     Config
	life  context.Context
	files files
	tools Tools
	// working counts the runs that are at work.
	working sync.WaitGroup
	// turns maps a browser's ID to a channel, which the one run that works in that browser has filled.
	turns sync.Map

	// mu guards the runs and their journals.
	mu sync.Mutex
	// runs has the oldest first.
	runs     []*run
	problems []error
	// changed lists the runs whose event is due once mu is free.
	changed []string
}

// run is a journal, and the work on it.
type run struct {
	id string
	record
	journal journal
	// job is nil unless the run is at work.
	job *job
	// isDelivered is status.Delivered, which reaches the disk a little later.
	isDelivered bool
	// news is closed and replaced at each change.
	news chan struct{}
}

// Open reads the journals. It resumes nothing: only a caller or the person does that.
func Open(life context.Context, c Config) *Engine { return open(life, c, diskFiles{}) }

func open(life context.Context, c Config, f files) *Engine {
	e := &Engine{c: c, life: life, files: f}
	e.load()
	go e.keepTidy()
	c.Bus.Subscribe(func(event events.Event) {
		if _, isReplaced := event.(events.TokenChanged); isReplaced {
			e.stopAgents()
		}
	})
	return e
}

// UseTools gives the engine the tool table, which is built on it. Call it before any run is started.
func (e *Engine) UseTools(tools Tools) { e.tools = tools }

// Tasks returns the saved tasks that runs can name.
func (e *Engine) Tasks() *tasks.Store { return e.c.Tasks }

func (e *Engine) stopAgents() {
	e.mu.Lock()
	defer e.unlock()
	for _, r := range e.runs {
		if r.job != nil && r.job.caller.Principal.Kind == auth.Agent {
			r.job.abort(fault.New(fault.Forbidden, "The user has replaced the agents' token, which has stopped the run."))
		}
	}
}

// Close waits until the runs have stopped and given their browsers back, but no longer than patience. The engine's context has to have ended.
func (e *Engine) Close(patience time.Duration) {
	ended := make(chan struct{})
	go func() {
		e.working.Wait()
		close(ended)
	}()
	select {
	case <-ended:
	case <-time.After(patience):
	}
	e.mu.Lock()
	defer e.unlock()
	for _, r := range e.runs {
		e.noteDelivery(r)
	}
}

// unlock publishes the changes once the lock is free, so that a subscriber may read the runs.
func (e *Engine) unlock() {
	changed := slices.Compact(e.changed)
	e.changed = nil
	e.mu.Unlock()
	for _, id := range changed {
		e.c.Bus.Publish(events.RunChanged{ID: id})
	}
}

// commit changes a run only if the change has reached the disk.
func (e *Engine) commit(r *run, entries ...entry) error {
	if err := r.journal.append(entries...); err != nil {
		return err
	}
	e.apply(r, entries...)
	return nil
}

// note changes a run even if the disk refuses. It is for what has happened already, where the journal's older word is the more careful one.
func (e *Engine) note(r *run, entries ...entry) error {
	err := r.journal.append(entries...)
	if err != nil {
		slog.Warn("journal not written", "run", r.id, "error", err)
	}
	e.apply(r, entries...)
	return err
}

func (e *Engine) apply(r *run, entries ...entry) {
	for _, one := range entries {
		r.apply(one)
	}
	close(r.news)
	r.news, e.changed = make(chan struct{}), append(e.changed, r.id)
}

// Started names the run that answers a request.
type Started struct {
	ID string
	// Joined says that the request was that of an earlier run, so that no new one has begun.
	Joined bool
	// Resumed says that the earlier run had some of these rows left to do, and now goes on.
	Resumed bool
}

// Start admits a new run. It returns at once, and the run has the caller's rights.
func (e *Engine) Start(caller presence.Caller, request Request) (Started, error) {
	p, err := e.newPlan(caller, request)
	if err != nil {
		return Started{}, err
	}
	return e.start(caller, request, p)
}

func (e *Engine) start(caller presence.Caller, request Request, p plan) (Started, error) {
	e.mu.Lock()
	defer e.unlock()
	if earlier, resume := e.earlierRun(caller, request, p); resume != nil {
		return Started{ID: earlier.id, Joined: true, Resumed: true}, e.resume(earlier, caller, *resume)
	} else if earlier != nil {
		return Started{ID: earlier.id, Joined: true}, nil
	}
	if err := e.checkRoom(); err != nil {
		return Started{}, err
	}
	p.GuardsFrom = e.guardsFrom(caller.Principal, request, p)
	r := e.newRun(e.freeID(), newRecord(p))
	if r.status.Repeated = request.RepeatUnconfirmed; request.RepeatUnconfirmed {
		if err := e.releaseElsewhere(r, p.Items); err != nil {
			return Started{}, err
		}
	}
	if err := r.journal.rewrite(r.record); err != nil {
		return Started{}, err
	}
	e.runs = append(e.runs, r)
	e.launch(r, caller, nil)
	return Started{ID: r.id}, nil
}

// guardsFrom gives the time since which a new run leaves the rows of other runs alone, or zero if it is to repeat them.
func (e *Engine) guardsFrom(who auth.Principal, request Request, p plan) time.Time {
	if request.RepeatDone {
		return time.Time{}
	}
	from := p.StartedAt.Add(-guardedFor)
	if who.Kind != auth.Agent {
		from = p.StartedAt.Add(-resumableFor) // a person may correct a file days later
	}
	marks := p.exactMarks()
	for _, r := range e.runs {
		// The very same rows after a wholly done run are meant as a repeat, as in a daily check-in.
		isRepeat := !request.OnlyNewRows && r.isAllDone() && maps.Equal(marks, r.exactMarks())
		if r.status.EndedAt.After(from) && (r.id == request.Again || isRepeat) {
			from = r.status.EndedAt
		}
	}
	return from
}

func (p *plan) exactMarks() map[mark]bool {
	marks := map[mark]bool{}
	for _, it := range p.Items {
		marks[mark{it.Browser, it.Actions}] = true
	}
	return marks
}

// earlierRun finds a run of the same call whose rows a new run could send a second time by accident.
// That run answers the request. If resume is set, it has to go on first.
func (e *Engine) earlierRun(caller presence.Caller, request Request, p plan) (earlier *run, resume *Repeat) {
	for _, r := range slices.Backward(e.runs) {
		if r.Call != p.Call {
			continue
		}
		isOwn := r.Starter == p.Starter
		repeat := Repeat{All: request.RepeatUnconfirmed && !r.hasJustRepeated(caller)}
		switch {
		case isOwn && r.job != nil:
			return r, nil
		case (r.id == request.Again || request.RepeatDone) && r.job == nil:
			return nil, nil
		case isOwn && caller.Principal.Kind == auth.Agent && r.isOwed():
			return r, nil
		case r.isHalfDone(), repeat.All && r.job == nil && r.awaitsRepeat():
			return r, &repeat
		case request.RepeatUnconfirmed && r.hasJustRepeated(caller) && r.hasActedLately():
			return r, nil
		case isOwn && caller.Principal.Kind == auth.Agent && !request.RepeatUnconfirmed && r.hasActedLately() && !r.isAllDone():
			return r, nil // it probably wants only the rows that are left
		}
	}
	return nil, nil
}

func (r *run) hasActedLately() bool { return r.hasActed() && time.Since(r.status.EndedAt) < guardedFor }

// awaitsRepeat reports whether the same call with repeatUnconfirmed means this run's unconfirmed rows, and not its done ones too.
func (r *run) awaitsRepeat() bool {
	return r.Input != nil && slices.ContainsFunc(r.progress, progress.holdsUp) && (len(r.Input.Rows) > 0 || r.hasActedLately())
}

// isOwed reports whether the starter has yet to hear how the run ended. Old readings are of no use, but old actions must not be repeated.
func (r *run) isOwed() bool {
	return !r.isDelivered && (r.hasActed() || time.Since(r.status.EndedAt) < freshFor)
}

func (r *run) hasActed() bool {
	return slices.ContainsFunc(r.progress, func(p progress) bool { return p.Acted })
}

// isHalfDone reports whether a run has stopped in the middle of its rows. To start it anew would send the first ones twice.
func (r *run) isHalfDone() bool {
	return r.status.State == Stopped && r.Input != nil && len(r.Input.Rows) > 0 && r.hasActed() && r.hasWaiting()
}

func (r *run) isAllDone() bool {
	return !slices.ContainsFunc(r.progress, func(p progress) bool { return p.Outcome != Done })
}

func (r *run) hasWaiting() bool {
	return slices.ContainsFunc(r.progress, func(p progress) bool { return p.Outcome == Waiting })
}

func (e *Engine) checkRoom() error {
	running := 0
	for _, r := range e.runs {
		if r.job != nil {
			running++
		}
	}
	if running >= maxRunning {
		return fault.New(fault.Busy, "%d runs are at work already, so this one was not started. Wait for one to end.", running)
	}
	return e.life.Err()
}

func (e *Engine) newRun(id string, rec record) *run {
	return &run{
		id: id, record: rec, isDelivered: rec.status.Delivered, news: make(chan struct{}),
		journal: journal{files: e.files, path: filepath.Join(e.c.Dir, id+journalExtension)},
	}
}

// freeID is random, so that it tells a restricted agent nothing about other runs.
func (e *Engine) freeID() string {
	for {
		if id := "r" + strings.ToLower(rand.Text()[:7]); !slices.ContainsFunc(e.runs, func(r *run) bool { return r.id == id }) {
			return id
		}
	}
}

// find says the same of a run in which the caller may see no browser as of one that does not exist.
func (e *Engine) find(who auth.Principal, id string) (*run, error) {
	for _, r := range e.runs {
		if r.id == id && e.countVisible(who, r) > 0 {
			return r, nil
		}
	}
	return nil, fault.New(fault.InvalidArgument, "There is no run %.40q, or it is no longer kept. The list of tasks has the latest runs.", id)
}

func (e *Engine) countVisible(who auth.Principal, r *run) (count int) {
	rules := e.c.Rules()
	for id := range r.Browsers {
		if rules.Admits(who, id) {
			count++
		}
	}
	return count
}

// findToChange lets another than the starter steer a run only if it may use all of the run's browsers.
func (e *Engine) findToChange(who auth.Principal, id string) (*run, error) {
	r, err := e.find(who, id)
	if err == nil && r.Starter != starterOf(who) && e.countVisible(who, r) < len(r.Browsers) {
		return nil, fault.New(fault.Forbidden, "Somebody else has started this run, so this agent cannot change it. Ask the user.")
	}
	return r, err
}

// Cancel stops a run. It sends no further action, and gives one that is under way a few seconds to show its result.
func (e *Engine) Cancel(caller presence.Caller, id string) error {
	e.mu.Lock()
	defer e.unlock()
	r, err := e.findToChange(caller.Principal, id)
	if err == nil && r.job != nil {
		r.job.cancel(fault.New(fault.Cancelled, "The run was cancelled."))
	}
	return err
}

// RenameTask has the runs of a task follow its new name.
func (e *Engine) RenameTask(name, newName string) {
	e.mu.Lock()
	defer e.unlock()
	for _, r := range e.runs {
		if r.Task != "" && tasks.SameName(r.Task, name) {
			r.Task = newName
			e.rewrite(r)
		}
	}
}
