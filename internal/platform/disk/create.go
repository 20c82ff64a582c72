package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Create writes a new file, and returns its path. It replaces nothing: a name that is taken gets a number, as a download does.
func Create(folder, stem, extension string, data []byte) (string, error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return "", err
	}
	for n := 0; ; n++ {
		path := filepath.Join(folder, stem+extension)
		if n > 0 {
			path = filepath.Join(folder, fmt.Sprintf("%s (%d)%s", stem, n, extension))
		}
		// Windows does not say "exists" of a folder. A download under way takes its name when it ends.
		if Exists(path) || Exists(path+".crdownload") {
			continue
		}
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, Document)
		if errors.Is(err, fs.ErrExist) {
			continue
		} else if err != nil {
			return "", err
		}
		_, err = file.Write(data)
		if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
			_ = os.Remove(path) // a part of a table would pass for all of it
			return "", err
		}
		return path, nil
	}
}
