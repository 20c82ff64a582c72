//go:build unix

package proc

// IsInJob is false, since a new session is all that it takes to outlive a parent here.
func IsInJob() bool { return false }

// Independent is Detached on this system.
func Independent(path string, args []string, _ bool) (*Process, error) {
	return Detached(path, args...)
}
