// Package shell is the person's desktop: message boxes, the clipboard, and opening files.
package shell

import "cubby/internal/fault"

func cannotOpen(path string, cause error) error {
	return fault.New(fault.Internal, "%s could not be opened (%v). Open it by hand.", path, cause)
}
