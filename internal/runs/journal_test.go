package runs

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"
)

// A kill lands before, inside and after each write of a run, and again at an early write of the resume.
func TestAKillAtAnyWriteRepeatsNothing(t *testing.T) {
	request := posting(nil, "a:1", "b:2", "a:3")
	for diesAt, isOver := 1, false; !isOver; diesAt++ {
		for _, share := range []float64{0, 0.6, 1} {
			w := newWorld(t, "a", "b")
			w.atOnce = 1 + diesAt%2
			first := &mortalFiles{diesAt: diesAt, share: share}
			var run Run
			// Like a client that has lost its connection, this sends the same call until it has had a reply.
			for _, files := range []*mortalFiles{first, {diesAt: 1 + diesAt%5, share: share}, {}} {
				w.boot(files)
				if started, err := w.Start(agent, request); err == nil && w.Resume(agent, started.ID, Repeat{}) == nil {
					run, _ = w.Wait(t.Context(), agent, started.ID, nil)
				}
			}
			isOver = first.writes < diesAt
			where := fmt.Sprintf("write %d, share %v: %q\n%s", diesAt, share, w.posts, encodeLines(run))
			if run.State != Finished || run.Counts[Done]+run.Counts[Unconfirmed] != 3 || len(w.List(agent)) != 1 {
				t.Fatalf("not finished after %s", where)
			}
			for _, result := range run.Results {
				posted := len(slices.DeleteFunc(slices.Clone(w.posts), func(post string) bool { return post != fmt.Sprint(result.Browser, ":", result.Row) }))
				if posted > 1 || result.Outcome == Done && posted != 1 {
					t.Fatalf("row %d was posted %d times after %s", result.Row, posted, where)
				}
			}
			if diesAt == 1 && run.Counts[Unconfirmed] > 1 {
				t.Fatalf("one kill has left several rows in doubt: %s", where)
			}
		}
	}
}

func TestNothingIsSentThatTheJournalRefuses(t *testing.T) {
	w := newWorld(t, "a")
	w.boot(&mortalFiles{diesAt: 2, share: 0.5, isFull: true})
	id := w.start(agent, posting(w.names, "1", "2"))
	w.expect(w.finish(id), "stopped: waiting waiting")
	w.expectPosts()

	w.boot(&mortalFiles{})
	run, err := w.Get(agent, id)
	must(t, err)
	w.expect(run, "stopped: waiting waiting") // a start resumes nothing by itself
	w.expect(w.resumed(id, Repeat{}), "done: done done")
	w.expectPosts("a:1", "a:2")
}

func TestADamagedJournalProvesNothing(t *testing.T) {
	w := newWorld(t, "a")
	w.boot(&mortalFiles{diesAt: 7})
	id := w.start(agent, posting(w.names, "1", "2", "3"))
	w.finish(id)
	w.shutDown()
	lines := strings.SplitAfter(read(t, w.journal(id)), "\n")
	lines[len(lines)-2] = "\x00\x00\n"
	must(t, os.WriteFile(w.journal(id), []byte(strings.Join(lines, "")), 0o600))
	must(t, os.WriteFile(w.journal("other"), []byte("{\"format\": 2}\n"), 0o600))

	w.boot(&mortalFiles{})
	w.posts = nil
	w.expect(w.resumed(id, Repeat{}), "done: done unconfirmed unconfirmed")
	w.expectPosts()
	if len(w.Problems(person)) != 1 || read(t, w.journal("other")) == "" {
		t.Error("a journal that cannot be read is not reported and kept")
	}
	w.expect(w.resumed(id, Repeat{Indexes: []int{2}}), "done: done unconfirmed done")
	w.boot(&mortalFiles{})
	w.expect(w.finish(id), "done: done unconfirmed done")
}

func TestRowsAreKeptOnlyWhileTheyAreNeeded(t *testing.T) {
	w := newWorld(t, "a")
	request := posting(w.names, "customer")
	request.Steps, request.JSONRows[0]["unused"] = request.Steps[:4], "private"
	if request.Again = w.run(request).ID; strings.Contains(read(t, w.journal(request.Again)), "customer") {
		t.Error("a finished run has kept its rows")
	}
	w.trouble = failing("wait", "customer", timeout)
	doubtful := w.run(request).ID
	if kept := read(t, w.journal(doubtful)); !strings.Contains(kept, "customer") || strings.Contains(kept, "private") {
		t.Error(kept)
	}
	w.runs[1].status.EndedAt = time.Now().Add(-resumableFor - time.Hour)
	w.trouble = nil
	for i := range keptRuns {
		w.run(Request{Browsers: w.names, Steps: append(request.Steps[:1:1], step("page", "query", fmt.Sprint(i)))})
	}
	w.boot(&mortalFiles{})
	if count := len(w.List(person)); count != keptRuns+1 || strings.Contains(read(t, w.journal(doubtful)), "customer") {
		t.Errorf("%d runs are kept, or an old one's rows", count)
	}
	w.expect(w.run(request), "done: unconfirmed")
	w.expectPosts("a:customer", "a:customer")
}

func TestADamagedJournalLosesItsRowsOnTime(t *testing.T) {
	w := newWorld(t, "a")
	w.trouble = failing("wait", "", timeout)
	id := w.run(posting(w.names, "customer")).ID
	w.shutDown()
	whole, longAgo := read(t, w.journal(id)), time.Now().Add(-resumableFor-time.Hour)
	ended := encodeLines(entry{Status: &status{State: Finished, EndedAt: longAgo, Delivered: true}})
	for name, text := range map[string]string{id: whole + "\x00\n" + string(ended), "headless": whole[1:]} {
		must(t, os.WriteFile(w.journal(name), []byte(text), 0o600))
		must(t, os.Chtimes(w.journal(name), longAgo, longAgo))
	}
	for range 2 {
		w.boot(&mortalFiles{})
		if kept := read(t, w.journal(id)) + read(t, w.journal("headless")); strings.Contains(kept, "customer") || len(w.Problems(person)) != 1 {
			t.Errorf("the rows are kept, or the damage is forgotten: %s", kept)
		}
		w.expect(w.finish(id), "done: unconfirmed")
	}
}

func FuzzParseJournal(f *testing.F) {
	head := `{"format":1,"items":[{"browser":"a","actions":"x"},{"browser":"a","input":1}],"input":{"steps":[{"tool":"click"}],"rows":[{},{}]}}` + "\n"
	for _, rest := range []string{
		"", `{"item":1,"progress":{"outcome":"done"}}` + "\n" + `{"status":{"state":"done"}}` + "\n", `{"item":2,"progress":{"outcome":"done"}}` + "\n",
		`{"progress":{"outcome":"unconf`, "null\n{}\n\n", `{"item":-1,"progress":{}}` + "\n",
	} {
		f.Add([]byte(head + rest))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		r, length, err := parseJournal(data)
		if err != nil {
			return
		}
		for i, it := range r.Items {
			if !r.accepts(entry{Item: i, Progress: &r.progress[i]}) {
				t.Fatalf("item %d has the outcome %q", i, r.progress[i].Outcome)
			}
			if r.Input != nil {
				r.Input.valuesOf(it)
			}
		}
		// Whatever was there, an action that is announced next is never lost.
		announced := encodeLines(entry{Progress: &progress{Outcome: Unconfirmed, Acted: true}})
		next, _, err := parseJournal(append(bytes.Clone(data[:length]), announced...))
		if err != nil || next.progress[0].isRepeatable() {
			t.Fatalf("the next entry is lost: %v", err)
		}
	})
}
