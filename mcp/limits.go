package mcp

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"time"
)

// The limits on what clients send and hold. docs/developers/limits.md lists them all.
const (
	MaxRequestBytes = 4 << 20
	maxStreams      = 256
	maxSessions     = 256
	bodyDeadline    = 30 * time.Second
)

// limited refuses a request that is too large, and a stream too many. The SDK refuses one that is nested too deep.
func limited(streams chan struct{}, next http.Handler) http.Handler {
	return limitedWithin(bodyDeadline, streams, next)
}

// limitedWithin also refuses a body that has not arrived by the deadline.
func limitedWithin(deadline time.Duration, streams chan struct{}, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodGet {
			select {
			case streams <- struct{}{}:
				defer func() { <-streams }()
			default:
				http.Error(w, fmt.Sprintf("%d clients are connected already. Close one.", maxStreams), http.StatusServiceUnavailable)
				return
			}
		}
		connection := http.NewResponseController(w)
		_ = connection.SetReadDeadline(time.Now().Add(deadline))
		body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, MaxRequestBytes))
		if err != nil {
			// The deadline stays, because the server reads the rest of a body before it answers.
			refuseBody(w, err)
			return
		}
		_ = connection.SetReadDeadline(time.Time{})
		r.Body = io.NopCloser(bytes.NewReader(body))
		next.ServeHTTP(w, r)
	})
}

func refuseBody(w http.ResponseWriter, cause error) {
	if errors.Is(cause, os.ErrDeadlineExceeded) {
		http.Error(w, fmt.Sprintf("The request did not arrive within %v. Send it again.", bodyDeadline), http.StatusRequestTimeout)
		return
	}
	http.Error(w, fmt.Sprintf("The request is over %d MiB, or did not arrive whole. Send less at a time.", MaxRequestBytes>>20), http.StatusRequestEntityTooLarge)
}
