package tasks

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"cubby/chrome"
	"cubby/internal/auth"
	"cubby/internal/fault"
	"cubby/internal/platform/disk"
)

// Limits of what is saved.
const (
	MaxTasks             = 200
	MaxDescriptionLength = 500
)

// Task is a saved list of steps.
type Task struct {
	Name, Description string
	Steps             []Step
	// SavedBy is the ID of the agent that saved it. It is empty for one that the person wrote or imported.
	SavedBy string
	// IsChanged says that an agent has replaced the steps, and the person has not accepted the new ones.
	IsChanged bool
	// Problem says why the task's file cannot be used. Only List gives such a task, which has nothing else but its name.
	Problem error
}

// Parameters lists the names that a run of the task has to give.
func (t Task) Parameters() []string { return Parameters(t.Steps) }

// Store keeps each task in a file of its own, and the schedules in one beside their folder.
// It reads the files each time, so a person's edit holds at once.
type Store struct {
	dir, schedulesPath string
	changed            func()
	mu                 sync.Mutex
}

// NewStore returns the tasks of a data folder. changed is called after each change, with no lock held.
func NewStore(dataFolder string, changed func()) *Store {
	return &Store{dir: filepath.Join(dataFolder, "tasks"), schedulesPath: filepath.Join(dataFolder, "schedules.json"), changed: changed}
}

// SameName reports whether two names mean one task.
func SameName(a, b string) bool { return chrome.IDOf(a) == chrome.IDOf(b) }

func (s *Store) change(do func() error) error {
	s.mu.Lock()
	err := do()
	s.mu.Unlock()
	if err == nil {
		s.changed()
	}
	return disk.Explain(err)
}

func (s *Store) files() ([]string, error) {
	entries, err := os.ReadDir(s.dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, disk.Explain(err)
	}
	var files []string
	for _, entry := range entries {
		if !entry.IsDir() && nameOf(entry.Name()) != "" {
			files = append(files, entry.Name())
		}
	}
	return files, nil
}

// fileOf returns the name of a task's file, or "" if it has none.
func (s *Store) fileOf(name string) (string, error) {
	files, err := s.files()
	files = slices.DeleteFunc(files, func(file string) bool { return !SameName(nameOf(file), name) })
	switch len(files) {
	case 0:
		return "", err
	case 1:
		return files[0], nil
	}
	return "", fault.New(fault.Storage, "The files %s and %s in %s are for the same task. Rename or delete one.", files[0], files[1], s.dir)
}

func (s *Store) load(file string) (Task, error) {
	path := filepath.Join(s.dir, file)
	data, err := readFile(path)
	if err != nil {
		return Task{}, disk.Explain(err)
	}
	return decodeTask(nameOf(file), path, data)
}

func unknownTask(name string) error {
	return fault.New(fault.InvalidArgument, "No saved task is named %q. Look up its name in the list of tasks.", name)
}

// Get returns the task with this name, in any letter case.
func (s *Store) Get(name string) (Task, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.get(name)
}

func (s *Store) get(name string) (Task, error) {
	file, err := s.fileOf(name)
	if file == "" {
		return Task{}, cmp.Or(err, unknownTask(name))
	}
	return s.load(file)
}

// List returns all tasks by name, damaged ones too.
func (s *Store) List() ([]Task, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	files, err := s.files()
	list := make([]Task, len(files))
	for i, file := range files {
		task, problem := s.load(file)
		task.Name, task.Problem = nameOf(file), problem
		list[i] = task
	}
	slices.SortStableFunc(list, func(a, b Task) int { return strings.Compare(NameKey(a.Name), NameKey(b.Name)) })
	return list, err
}

// Draft is a task that an agent wants to save.
type Draft struct {
	Name, Description string
	// Steps are as the agent gave them, with no value filled in.
	Steps []Step
	// Secret says, by a step's index, whether the field that it typed into was a secret in any row.
	// What a step types becomes a parameter unless its entry is false, so a step that never ran keeps no password either.
	Secret map[int]bool
	// Values are the run's values and rows. They are not saved, but show which texts in the steps are secrets.
	Values []Values
	By     auth.Principal
	// IsRestricted says that the agent is kept to some browsers.
	IsRestricted bool
}

func (d Draft) author() string {
	if d.By.IsBare {
		// Anybody can claim an ID, so the claim does not own what that agent saved with its key.
		return d.By.ID + " (unproven)"
	}
	return d.By.ID
}

func checkName(name string) error {
	if err := chrome.CheckName(name); err != nil {
		return err
	}
	if len(fileName(name)) > 200 {
		return fault.New(fault.InvalidArgument, "The name is too long for a file. Shorten it.")
	}
	return nil
}

// CheckSave returns the reason why Save would refuse the draft, so that a run can be refused before it starts.
func (s *Store) CheckSave(draft Draft) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	_, _, err := s.prepare(draft, Task{Description: draft.Description, Steps: draft.Steps})
	return err
}

// Save keeps a task, and says whether it took the place of one with other steps.
func (s *Store) Save(draft Draft) (saved Task, replaced bool, err error) {
	err = s.change(func() error {
		saved.Steps, saved.Description = draft.withoutSecrets()
		old, mayWrite, err := s.prepare(draft, saved)
		if err != nil || !mayWrite {
			saved = old
			return err
		}
		saved.Name, saved.SavedBy = cmp.Or(old.Name, strings.TrimSpace(draft.Name)), draft.author()
		saved.Description = cmp.Or(saved.Description, old.Description)
		replaced = old.Name != "" && !sameSteps(old.Steps, saved.Steps)
		saved.IsChanged = replaced || old.IsChanged
		file, err := s.fileOf(saved.Name)
		if err != nil {
			return err
		}
		return disk.Ensure(filepath.Join(s.dir, cmp.Or(file, fileName(saved.Name))), saved.encode(), disk.Private)
	})
	return saved, replaced, err
}

// prepare returns the task that has the draft's name now, if any. One that the agent may not change is no obstacle if its steps are the same.
func (s *Store) prepare(draft Draft, task Task) (old Task, mayWrite bool, err error) {
	if err := cmp.Or(checkName(draft.Name), CheckSavable(task.Steps)); err != nil {
		return old, false, err
	}
	if utf8.RuneCountInString(draft.Description) > MaxDescriptionLength || len(task.encode()) > MaxFileBytes/2 {
		return old, false, fault.New(fault.InvalidArgument, "The task is too long to save. Keep its description to %d characters, and give long texts as values.", MaxDescriptionLength)
	}
	file, err := s.fileOf(draft.Name)
	if err == nil && file != "" {
		old, err = s.load(file)
	} else if err == nil {
		err = s.checkRoom()
	}
	if err != nil {
		return old, false, err
	}
	schedules, err := s.readSchedules()
	var refusal error
	switch {
	case err != nil:
		refusal = err
	case indexOf(schedules, draft.Name) >= 0:
		refusal = fault.New(fault.Forbidden, "The user has scheduled the task %q, so an agent cannot change it. Save yours under another name.", draft.Name)
	case file != "" && old.SavedBy != draft.author() && (draft.IsRestricted || old.SavedBy == ""):
		refusal = fault.New(fault.Forbidden, "The task %q is somebody else's, so this agent cannot change it. Save yours under another name.", draft.Name)
	}
	if refusal != nil && sameSteps(old.Steps, task.Steps) {
		return old, false, nil
	}
	return old, refusal == nil, refusal
}

func (s *Store) checkRoom() error {
	files, err := s.files()
	if len(files) >= MaxTasks {
		return fault.New(fault.InvalidArgument, "There are already %d saved tasks. Delete some in Cubby's window.", len(files))
	}
	return err
}

func sameSteps(a, b []Step) bool {
	return slices.EqualFunc(a, b, func(a, b Step) bool {
		a.Tool, b.Tool = a.ShortTool(), b.ShortTool()
		return bytes.Equal(encode(a, ""), encode(b, ""))
	})
}

// Rename gives a task another name. Its schedule follows it. It returns both names as they are stored.
func (s *Store) Rename(name, newName string) (old, renamed string, err error) {
	newName = strings.TrimSpace(newName)
	if err := checkName(newName); err != nil {
		return "", "", err
	}
	err = s.change(func() error {
		file, err := s.fileOf(name)
		if file == "" {
			return cmp.Or(err, unknownTask(name))
		}
		schedules, err := s.readSchedules()
		if err != nil {
			return err
		}
		if other, err := s.fileOf(newName); !SameName(name, newName) && (other != "" || err != nil || indexOf(schedules, newName) >= 0) {
			return cmp.Or(err, fault.New(fault.InvalidArgument, "There is already a task named %q. Choose another name.", newName))
		}
		old = nameOf(file)
		from, to := filepath.Join(s.dir, file), filepath.Join(s.dir, fileName(newName))
		at := indexOf(schedules, name)
		if err := disk.Rename(from, to); err != nil || at < 0 {
			return err
		}
		schedules[at].Task = newName
		if err = s.writeSchedules(schedules); err != nil {
			_ = disk.Rename(to, from) // if this fails too, the schedule reports its missing task
		}
		return err
	})
	return old, newName, err
}

// Delete removes a task and its schedule.
func (s *Store) Delete(name string) error {
	return s.change(func() error {
		file, err := s.fileOf(name)
		if err != nil {
			return err
		}
		wasScheduled, err := s.unschedule(name)
		switch {
		case err != nil, file == "" && wasScheduled:
			return err
		case file == "":
			return unknownTask(name)
		}
		return disk.Remove(filepath.Join(s.dir, file))
	})
}
