//go:build !killpoints

package disk

// killPoint does nothing outside the tests' build.
func killPoint(_, _ string) {}
