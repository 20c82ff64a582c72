package tasks

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"cubby/internal/platform/disk"
)

// Export returns the content of each task's file by the file's name, for a backup. Schedules stay behind.
func (s *Store) Export() (contents map[string][]byte, problems []error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	files, err := s.files()
	if err != nil {
		return nil, []error{err}
	}
	contents = map[string][]byte{}
	for _, file := range files {
		content, err := readFile(filepath.Join(s.dir, file))
		if len(contents) == MaxTasks {
			err = s.checkRoom()
		}
		if err = cmp.Or(err, checkName(nameOf(file))); err != nil {
			problems = append(problems, err)
		} else {
			contents[fileName(nameOf(file))] = content
		}
	}
	return contents, problems
}

// Import adds a task from a backup's file, and returns its name, or "" if it is here already.
// It never replaces a task: one whose name is taken gets a number.
func (s *Store) Import(file string, content []byte) (added string, err error) {
	stem := strings.TrimSpace(nameOf(file))
	if err := checkName(stem); err != nil {
		return "", err
	}
	task, err := decodeTask(stem, file, content)
	if err != nil {
		return "", err
	}
	// An agent's ID means nothing in another data folder.
	task.SavedBy = ""
	err = s.change(func() error {
		// A schedule whose file is gone must not come to run the newcomer.
		schedules, err := s.readSchedules()
		if err != nil {
			return err
		}
		for n := 2; ; n++ {
			other, err := s.fileOf(task.Name)
			if err != nil {
				return err
			}
			if other == "" && indexOf(schedules, task.Name) < 0 {
				break
			}
			if here, err := s.get(task.Name); err == nil && sameSteps(here.Steps, task.Steps) {
				return nil
			}
			task.Name = fmt.Sprintf("%.56s (%d)", stem, n)
		}
		if err := s.checkRoom(); err != nil {
			return err
		}
		added = task.Name
		return disk.Ensure(filepath.Join(s.dir, fileName(task.Name)), task.encode(), disk.Private)
	})
	return added, err
}
