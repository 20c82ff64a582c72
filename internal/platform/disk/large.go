package disk

import (
	"crypto/rand"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// WriteLarge is Write for a private file that is streamed into a folder of the person's.
// The system deletes the unfinished file even if the process is killed.
func WriteLarge(path string, fill func(io.Writer) error) error {
	dir := filepath.Dir(path)
	Sweep(dir, time.Now().Add(-time.Hour)) // what a power cut has left
	draft, err := newDraft(dir)
	if err != nil {
		return err
	}
	if err = fill(draft.file); err == nil {
		err = draft.file.Sync()
	}
	if err == nil {
		err = draft.keep()
	}
	if err = errors.Join(err, draft.file.Close()); err == nil {
		err = Rename(draft.path, path)
	}
	if err != nil {
		_ = os.Remove(draft.path)
	}
	return err
}

// draft is a file that lasts only while it is open, until keep has put it at path.
type draft struct {
	file *os.File
	path string
	keep func() error
}

func tempPath(dir string) string {
	return filepath.Join(dir, strings.Replace(tempPattern, "*", rand.Text()[:8], 1))
}
