package proc

import (
	"errors"
	"os"
	"unsafe"

	"golang.org/x/sys/windows"
)

var isProcessInJob = windows.NewLazySystemDLL("kernel32.dll").NewProc("IsProcessInJob")

// IsInJob reports whether this process is in a job, which may end it together with all that it has started.
func IsInJob() bool { return isInJob(os.Getpid()) }

func isInJob(pid int) bool {
	process, err := windows.OpenProcess(windows.PROCESS_QUERY_INFORMATION, false, uint32(pid))
	if err != nil {
		return false
	}
	defer func() { _ = windows.CloseHandle(process) }()
	const anyJob = 0
	var result int32
	_, _, _ = isProcessInJob.Call(uintptr(process), anyJob, uintptr(unsafe.Pointer(&result)))
	return result != 0
}

// Independent starts a program outside every job, or fails with ErrConfined.
// Unless the program needs this process's environment, Explorer starts it, and there is then no Process.
func Independent(path string, args []string, needsEnvironment bool) (*Process, error) {
	// Explorer would report a missing program in a window of its own.
	if _, err := os.Stat(path); err != nil {
		return nil, err
	}
	// Only this way also leaves a Store app's package, whose update a child would block.
	if !needsEnvironment && startByExplorer(path, args) == nil {
		return nil, nil
	}
	process, err := startWith(windows.CREATE_BREAKAWAY_FROM_JOB, path, args)
	switch {
	case errors.Is(err, windows.ERROR_ACCESS_DENIED) && IsInJob():
		return nil, ErrConfined
	case err == nil && isInJob(process.cmd.Process.Pid):
		// Jobs nest, and leaving succeeds as soon as the innermost one allows it.
		process.Kill()
		return nil, ErrConfined
	}
	return process, err
}
