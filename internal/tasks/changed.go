package tasks

import (
	"path/filepath"
	"slices"

	"cubby/internal/fault"
	"cubby/internal/platform/disk"
)

// CheckAccepted refuses a task that an agent has changed. The person's runs need no approval, so they must not do steps that the person has not seen.
func (t Task) CheckAccepted() error {
	if !t.IsChanged {
		return nil
	}
	return fault.New(fault.Forbidden, "An agent has changed the steps of the task %q, so it was not run. Read them under Tasks in Cubby's window, and accept them.", t.Name)
}

// Accept notes that the person has read a changed task. shown are its steps as Describe gave them.
func (s *Store) Accept(name string, shown []string) error {
	return s.change(func() error {
		task, err := s.get(name)
		if err != nil {
			return err
		}
		if !slices.Equal(Describe(task.Steps), shown) {
			return fault.New(fault.Busy, "The steps of the task %q have changed once more. Read them again.", task.Name)
		}
		file, err := s.fileOf(name)
		if err != nil {
			return err
		}
		task.IsChanged = false
		return disk.Ensure(filepath.Join(s.dir, file), task.encode(), disk.Private)
	})
}
