package backup

import (
	"archive/zip"
	"errors"
	"io"
	"maps"
	"slices"
	"time"

	"cubby/internal/fault"
	"cubby/internal/tasks"
)

// tasksDir has the saved tasks' files. A Cubby that knows no tasks passes over it.
const tasksDir = "tasks/"

func (p *packer) addTasks(files map[string][]byte) error {
	for _, name := range slices.Sorted(maps.Keys(files)) {
		entry, err := p.zip.CreateHeader(&zip.FileHeader{Name: tasksDir + name, Modified: time.Now()})
		if err != nil {
			return err
		}
		if _, err := entry.Write(files[name]); err != nil {
			return err
		}
	}
	return nil
}

// readTasks leaves it to the store of tasks to judge what the files say.
func (a *Archive) readTasks() *fault.Error {
	if len(a.taskEntries) > tasks.MaxTasks || slices.ContainsFunc(a.taskEntries, func(e entry) bool { return e.UncompressedSize64 > tasks.MaxFileBytes }) {
		return fault.Note("It has more than %d saved tasks, or one of over 1 MB.", tasks.MaxTasks)
	}
	for _, e := range a.taskEntries {
		if _, isRepeated := a.Manifest.Tasks[e.path]; isRepeated {
			return listedTwice(tasksDir + e.path)
		}
		content, err := readEntry(e.File)
		if err != nil {
			return damaged(err)
		}
		if a.Manifest.Tasks == nil {
			a.Manifest.Tasks = map[string][]byte{}
		}
		a.Manifest.Tasks[e.path] = content
	}
	return nil
}

func readEntry(file *zip.File) ([]byte, error) {
	content, err := file.Open()
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(content)
	return data, errors.Join(err, content.Close())
}
