// Package autostart starts Cubby at login.
package autostart

import "cubby/internal/fault"

// Entry is the login entry that runs one command.
type Entry struct {
	Executable string
	Args       []string
}

// IsOn reports whether the next login will start this command.
func (e Entry) IsOn() bool { return e.exists() && !isDisabled() }

// Set turns the entry on, also where the system had it disabled, or takes it away.
func (e Entry) Set(on bool) (err error) {
	switch {
	case on:
		if err = e.write(); err == nil {
			err = enable()
		}
	case e.exists():
		err = remove()
	}
	if err != nil {
		return fault.New(fault.Storage, "The login entry could not be changed (%v). Security software or a policy may block it; allow Cubby there.", err)
	}
	return nil
}

// Repair points an existing entry at this executable. One that is disabled stays so.
func (e Entry) Repair() error {
	if !e.exists() {
		return nil
	}
	return e.write()
}
