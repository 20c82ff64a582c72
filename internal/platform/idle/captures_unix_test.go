//go:build unix

package idle

import (
	"testing"
	"time"
)

func TestACaptureIsNoInputAndHidesNone(t *testing.T) {
	var h history
	at := func(ms int) time.Time { return time.UnixMilli(int64(ms)) }
	expect := func(nowMs, inputMs int, want time.Duration) {
		t.Helper()
		if got := h.since(at(nowMs).Sub(at(inputMs)), at(nowMs)); got != want {
			t.Errorf("at %d ms: got %v, want %v", nowMs, got, want)
		}
	}
	expect(10_000, 0, Pause)
	expect(10_050, 10_040, 10*time.Millisecond) // the capture is not known yet
	h.noteCapture(at(10_000), at(10_060))
	expect(10_100, 10_040, Pause)

	expect(12_000, 11_000, time.Second)
	h.noteCapture(at(12_000), at(12_060))
	expect(13_000, 12_050, 2*time.Second)
}
