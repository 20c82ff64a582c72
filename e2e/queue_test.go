//go:build linux

package e2e

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// runFolder is what the processes of one scripts/e2e.sh share. A lone "go test" uses its scratch folder.
var runFolder = os.Getenv("CUBBY_E2E_RUN")

// runQueue runs those of a file's tests that no other process has taken, and notes how long each took.
func runQueue(m *testing.M, queue string) (code int) {
	names, err := os.ReadFile(queue)
	if err != nil {
		log.Fatal(err)
	}
	for name := range strings.FieldsSeq(string(names)) {
		taken, err := os.OpenFile(filepath.Join(runFolder, "taken", name), os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
		if os.IsExist(err) {
			continue
		} else if err != nil {
			log.Fatal(err)
		}
		start := time.Now()
		_ = flag.Set("test.run", "^"+name+"$")
		code = max(code, m.Run())
		_, _ = fmt.Fprintf(taken, "%.1f %s\n", time.Since(start).Seconds(), name)
		_ = taken.Close()
	}
	return code
}

// builtOnce returns a function that gives a folder which build has filled. Of all the run's processes, only the first builds it.
func builtOnce(name string, build func(dir string) error) func() (string, error) {
	return sync.OnceValues(func() (string, error) {
		dir := filepath.Join(runFolder, name)
		lock, err := os.Create(dir + ".lock")
		if err != nil {
			return "", err
		}
		defer func() { _ = lock.Close() }()
		if err := syscall.Flock(int(lock.Fd()), syscall.LOCK_EX); err != nil || exists(dir+".done") {
			return dir, err
		}
		if err := os.MkdirAll(dir, 0o700); err != nil {
			return "", err
		}
		if err := build(dir); err != nil {
			return "", err
		}
		return dir, os.WriteFile(dir+".done", nil, 0o600)
	})
}
