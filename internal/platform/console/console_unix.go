//go:build unix

// Package console connects the process to the terminal that started it, if one did.
package console

// Attach reports whether what the process prints reaches anyone.
func Attach(func()) bool { return true }
