package allowlist

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"cubby/internal/fault"
	"cubby/internal/platform/disk"
)

const (
	// maxOwnFiles is how many files are remembered for each browser.
	maxOwnFiles = 2000
	// reportWait is how long the news of a download may lag behind its file.
	reportWait = 500 * time.Millisecond
)

// OwnFiles remembers what agents' own calls have downloaded or saved in each browser, until Cubby quits.
type OwnFiles struct {
	mu        sync.Mutex
	byBrowser map[string][]ownFile
}

type ownFile struct {
	// path is as the agent was told it, and resolved is without links.
	path, resolved string
	info           fs.FileInfo
}

// Add notes the file that is at path now, for the browser with this ID.
func (o *OwnFiles) Add(browser, path string) error {
	resolved, err := disk.RealPath(path)
	if err != nil {
		return disk.Explain(err)
	}
	info, err := os.Lstat(path)
	if err != nil {
		return disk.Explain(err)
	}
	os.SameFile(info, info) // Windows reads a file's identity at its first comparison, which has to be now

	o.mu.Lock()
	defer o.mu.Unlock()
	if o.byBrowser == nil {
		o.byBrowser = map[string][]ownFile{}
	}
	files := o.byBrowser[browser]
	o.byBrowser[browser] = append(files[max(len(files)+1-maxOwnFiles, 0):], ownFile{filepath.Clean(path), resolved, info})
	return nil
}

// find goes by spelling, so that a path which was never noted is not looked at.
func (o *OwnFiles) find(browser, path string) (ownFile, bool) {
	path = filepath.Clean(path)
	o.mu.Lock()
	defer o.mu.Unlock()
	for _, file := range slices.Backward(o.byBrowser[browser]) {
		if file.path == path || runtime.GOOS == "windows" && strings.EqualFold(file.path, path) {
			return file, true
		}
	}
	return ownFile{}, false
}

// isUnchanged checks size and time too, because a new file can get the identity of a deleted one.
func (f ownFile) isUnchanged() bool {
	now, err := os.Lstat(f.resolved)
	return err == nil && now.Mode().IsRegular() && os.SameFile(now, f.info) && now.Size() == f.info.Size() && now.ModTime().Equal(f.info.ModTime())
}

// Upload is Path for a file to upload in the browser with this ID. It also takes that browser's own files.
func (c Checker) Upload(browser, path string) (string, error) {
	resolved, refusal := c.Path(path)
	if !fault.Is(refusal, fault.Forbidden) {
		return resolved, refusal
	}
	for end := time.Now().Add(reportWait); ; time.Sleep(10 * time.Millisecond) {
		file, isKnown := c.Own.find(browser, path)
		switch {
		case isKnown && file.isUnchanged():
			return file.resolved, nil
		case time.Now().Before(end):
		case isKnown:
			return "", fault.New(fault.Forbidden, "%s has been changed, replaced or removed since an agent downloaded or saved it. Download or save it again.", path)
		default:
			return "", fault.New(fault.Forbidden, "%v Agents may also upload a finished file that their own calls downloaded or saved in this browser since Cubby started, which this is not.", fault.From(refusal))
		}
	}
}
