//go:build killpoints

package disk

import (
	"net/http"
	"os"
	"strings"
)

// killPoint announces a step that lasts to the test at TEST_KILL_POINTS, and waits for its answer.
// The test can so kill the process before any step that it chooses.
func killPoint(verb, path string) {
	address := os.Getenv("TEST_KILL_POINTS")
	if address == "" {
		return
	}
	if response, err := http.Post(address, "text/plain", strings.NewReader(verb+" "+path)); err == nil {
		_ = response.Body.Close()
	}
}
