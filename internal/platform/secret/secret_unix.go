//go:build !windows

package secret

import "errors"

// Seal fails with errors.ErrUnsupported: here, only a file's permissions protect a secret.
func Seal([]byte) ([]byte, error) { return nil, errors.ErrUnsupported }

// Open fails, since the data was sealed on another system.
func Open([]byte) ([]byte, error) { return nil, errors.ErrUnsupported }
