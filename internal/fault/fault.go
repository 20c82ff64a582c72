// Package fault defines the errors that reach agents and people.
package fault

import (
	"context"
	"errors"
	"fmt"
)

// Code is the machine-readable kind of a failure.
type Code string

// The codes that the Go side raises. The extension adds those about pages.
const (
	InvalidArgument Code = "invalid_argument"
	UnknownInstance Code = "unknown_instance"
	NotConnected    Code = "not_connected"
	NotRunning      Code = "not_running"
	Timeout         Code = "timeout"
	BrowserNotFound Code = "browser_not_found"
	BrowserRunning  Code = "browser_running"
	BrowserFailed   Code = "browser_failed"
	Paused          Code = "paused"
	Forbidden       Code = "forbidden"
	NeedsApproval   Code = "needs_approval"
	Declined        Code = "declined"
	Cancelled       Code = "cancelled"
	Busy            Code = "busy"
	Storage         Code = "storage"
	Internal        Code = "internal"

	// These say why nothing was done on a site that has an account check. Only a run gets the last two.
	OtherAccount   Code = "other_account"
	SignedOut      Code = "signed_out"
	AccountUnknown Code = "account_unknown"

	// NoAnswer says that a run has seen no effect of a row's last input.
	NoAnswer Code = "no_answer"

	// NavigationFailed comes from the extension.
	NavigationFailed Code = "navigation_failed"
)

// Error is a failure whose message names the cause and the remedy.
// Format and Args stay apart so that the message can be translated.
type Error struct {
	Code   Code
	Format string
	Args   []any
}

// New returns an Error. The format is English, and is the key of its translation.
func New(code Code, format string, args ...any) error {
	return &Error{Code: code, Format: format, Args: args}
}

// Note returns the cause of a failure without a code, to be quoted in one that has a code.
func Note(format string, args ...any) *Error { return &Error{Format: format, Args: args} }

// Relayed returns an Error whose message was written elsewhere.
func Relayed(code Code, message string) error {
	return &Error{Code: code, Format: "%s", Args: []any{message}}
}

func (e *Error) Error() string { return fmt.Sprintf(e.Format, e.Args...) }

// From gives any error a code and a remedy.
func From(err error) *Error {
	if known, ok := errors.AsType[*Error](err); ok {
		return known
	}
	switch {
	case errors.Is(err, context.Canceled):
		return From(New(Cancelled, "The call was cancelled."))
	case errors.Is(err, context.DeadlineExceeded):
		return From(New(Timeout, "The call ran out of time. Check what it did, then try again."))
	}
	return From(New(Internal, "Cubby hit an unexpected error: %v. Try again; Cubby's log has more.", err))
}

// Is reports whether err is a failure with this code.
func Is(err error, code Code) bool { return err != nil && From(err).Code == code }
