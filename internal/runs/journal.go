package runs

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"time"

	"cubby/internal/fault"
	"cubby/internal/platform/disk"
	"cubby/internal/tasks"
)

const (
	format           = 1
	journalExtension = ".jsonl"
)

// plan is a journal's first line.
type plan struct {
	Format    int       `json:"format"`
	Task      string    `json:"task,omitempty"`
	By        string    `json:"by"`
	StartedAt time.Time `json:"startedAt"`
	// Starter and Call are digests of who asked, and of what. They recognise a call that is sent again.
	Starter string   `json:"starter"`
	Call    string   `json:"call"`
	Names   []string `json:"names,omitempty"`
	Output  string   `json:"output,omitempty"`
	// GuardsFrom, if set, keeps the run from sending a row of cells that a run which ended later than this has sent.
	GuardsFrom time.Time `json:"guardsFrom,omitzero"`
	// Browsers maps IDs to names, for a browser that is removed later.
	Browsers map[string]string `json:"browsers"`
	Items    []item            `json:"items"`
	// Input is nil once the run can no longer be resumed.
	Input *input `json:"input,omitempty"`
}

// input is the part of a plan that can hold passwords and customers' data.
type input struct {
	Steps       []tasks.Step   `json:"steps"`
	Values      tasks.Values   `json:"values,omitempty"`
	Rows        []tasks.Values `json:"rows,omitempty"`
	SaveAs      string         `json:"saveAs,omitempty"`
	Description string         `json:"description,omitempty"`
}

// item is one row in one browser.
type item struct {
	Browser string `json:"browser"`
	// Name is what {{browser}} stands for, if a step has it.
	Name string `json:"name,omitempty"`
	// Row is the number that people see, and Input the row's place in the plan's input.
	Row   int `json:"row,omitempty"`
	Input int `json:"input,omitempty"`
	// Actions and Data are digests by which other runs recognise the row. Both are empty where no step acts.
	Actions string `json:"actions,omitempty"`
	Data    string `json:"data,omitempty"`
}

// progress is all that is known of an item.
type progress struct {
	Outcome Outcome `json:"outcome"`
	// Acted says that some step may have changed something.
	Acted      bool                       `json:"acted,omitempty"`
	Values     map[string]json.RawMessage `json:"values,omitempty"`
	Note       string                     `json:"note,omitempty"`
	FailedStep int                        `json:"failedStep,omitempty"`
	Error      *Problem                   `json:"error,omitempty"`
	// SentAll says that a failed row has got past its last action, and only a read after it has failed.
	SentAll bool `json:"sentAll,omitempty"`
	// Posted is a digest of the row's steps up to the last that has put something on the site. A corrected task still begins with those.
	Posted string `json:"posted,omitempty"`
	// Elsewhere says that the row was not tried, because of what another run did with it.
	Elsewhere bool `json:"elsewhere,omitempty"`
	Checked   bool `json:"checked,omitempty"`
}

// isRepeatable reports whether the row provably has not happened.
func (p progress) isRepeatable() bool {
	return !p.Acted && !p.Elsewhere && p.Outcome != Done && p.Outcome != Unconfirmed
}

func (p progress) isUnchecked() bool { return p.Outcome == Unconfirmed && !p.Checked }

// holdsUp reports whether the row keeps later runs from repeating it.
func (p progress) holdsUp() bool { return p.isUnchecked() && !p.Elsewhere }

// status is all that is known of a run apart from its items.
type status struct {
	State   State     `json:"state"`
	Reason  *Problem  `json:"reason,omitempty"`
	EndedAt time.Time `json:"endedAt,omitzero"`
	// Delivered says that the starter has had the results since the run last ended.
	Delivered bool `json:"delivered,omitempty"`
	// Repeated says that the run was last told to repeat unconfirmed rows.
	Repeated bool   `json:"repeated,omitempty"`
	Saved    *Saved `json:"saved,omitempty"`
	// Secret says, by a step's index, whether its field was a secret in any row.
	Secret map[int]bool `json:"secret,omitempty"`
}

// entry is a later line of a journal. It replaces all that was known of an item or of the run, so the last one holds.
type entry struct {
	Item     int       `json:"item,omitempty"`
	Progress *progress `json:"progress,omitempty"`
	Status   *status   `json:"status,omitempty"`
}

// record is what a journal says.
type record struct {
	plan
	status   status
	progress []progress
}

func newRecord(p plan) record {
	r := record{plan: p, status: status{State: Running}, progress: make([]progress, len(p.Items))}
	for i := range r.progress {
		r.progress[i].Outcome = Waiting
	}
	return r
}

func (r *record) apply(e entry) {
	if e.Status != nil {
		r.status = *e.Status
	} else {
		r.progress[e.Item] = *e.Progress
	}
}

func (r *record) accepts(e entry) bool {
	if e.Status != nil {
		return e.Progress == nil && (e.Status.State == Running || e.Status.State == Finished || e.Status.State == Stopped)
	}
	if e.Progress == nil || e.Item < 0 || e.Item >= len(r.Items) {
		return false
	}
	switch e.Progress.Outcome {
	case Done, Failed, Unconfirmed, SignedOut, OtherAccount, Refused, Waiting:
		return true
	}
	return false
}

// parseJournal also returns the length of the whole lines.
// A last line without its end was never flushed, so the step that it announces was never sent.
func parseJournal(data []byte) (r record, length int, err error) {
	length = bytes.LastIndexByte(data, '\n') + 1
	first, rest, _ := bytes.Cut(data[:length], []byte{'\n'})
	var p plan
	if decode(first, &p) != nil || !p.isSound() {
		return r, 0, errors.New("its first line is damaged, or from a newer Cubby")
	}
	r = newRecord(p)
	for line := range bytes.Lines(rest) {
		if e := (entry{}); decode(line, &e) == nil && r.accepts(e) {
			r.apply(e)
		} else {
			r.doubtOpenRows()
		}
	}
	return r, length, nil
}

func (p plan) isSound() bool {
	for _, it := range p.Items {
		if p.Input != nil && (it.Input < 0 || it.Input >= max(1, len(p.Input.Rows))) {
			return false
		}
	}
	return p.Format == format && len(p.Items) > 0 && (p.Input == nil || len(p.Input.Steps) > 0)
}

// doubtOpenRows follows a damaged line, which may have announced an action of any row that was still open.
func (r *record) doubtOpenRows() {
	doubt := problemOf(fault.New(fault.Storage, "The run's journal is damaged, so Cubby cannot tell whether this row was done. Check it on the site."))
	for i, known := range r.progress {
		if known.Outcome != Done && r.Items[i].Actions != "" {
			r.progress[i] = progress{Outcome: Unconfirmed, Acted: true, Error: doubt}
		}
	}
}

// decode keeps numbers as they were written, so that an order number is not rounded.
func decode(line []byte, into any) error {
	if !json.Valid(line) {
		return errors.New("not one JSON value")
	}
	decoder := json.NewDecoder(bytes.NewReader(line))
	decoder.UseNumber()
	return decoder.Decode(into)
}

func encodeLines[T any](values ...T) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	for _, value := range values {
		_ = encoder.Encode(value) // all of it has come from JSON
	}
	return out.Bytes()
}

// files is how journals reach the disk. A test puts one in its place that dies at a chosen write.
type files interface {
	// replace writes a whole file atomically.
	replace(path string, data []byte) error
	// appendAt returns once data is on the disk. It drops what follows offset, which is a torn line.
	appendAt(path string, offset int64, data []byte) error
}

type diskFiles struct{}

func (diskFiles) replace(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return disk.Write(path, data, disk.Private)
}

func (diskFiles) appendAt(path string, offset int64, data []byte) error {
	var file *os.File
	err := disk.Retry(func() (err error) {
		file, err = os.OpenFile(path, os.O_WRONLY, disk.Private)
		return err
	})
	if err != nil {
		return err
	}
	if err = file.Truncate(offset); err == nil {
		_, err = file.WriteAt(data, offset)
	}
	if err == nil {
		err = file.Sync()
	}
	return errors.Join(err, file.Close())
}

// journal is a run's file.
type journal struct {
	files  files
	path   string
	length int64
}

func (j *journal) append(entries ...entry) error {
	data := encodeLines(entries...)
	if err := j.files.appendAt(j.path, j.length, data); err != nil {
		return disk.Explain(err)
	}
	j.length += int64(len(data))
	return nil
}

// rewrite replaces the file with the shortest one that says the same as r.
func (j *journal) rewrite(r record) error {
	entries := []entry{{Status: &r.status}}
	for i := range r.progress {
		if r.progress[i].Outcome != Waiting {
			entries = append(entries, entry{Item: i, Progress: &r.progress[i]})
		}
	}
	data := append(encodeLines(r.plan), encodeLines(entries...)...)
	if err := j.files.replace(j.path, data); err != nil {
		return disk.Explain(err)
	}
	j.length = int64(len(data))
	return nil
}
