package idle

import (
	"testing"
	"time"

	"golang.org/x/sys/windows"
)

func TestAKeyEndsTheRest(t *testing.T) {
	const shift, keyUp = 0x10, 2
	press := windows.NewLazySystemDLL("user32.dll").NewProc("keybd_event")
	time.Sleep(200 * time.Millisecond)
	start := time.Now()
	_, _, _ = press.Call(shift, 0, 0, 0)
	_, _, _ = press.Call(shift, 0, keyUp, 0)
	time.Sleep(100 * time.Millisecond)
	// The system counts in ticks of 16 ms.
	if since, isKnown := sinceInput(); !isKnown || since < 50*time.Millisecond || since > time.Since(start)+50*time.Millisecond {
		t.Errorf("the key came %v ago, and the system says %v (%v)", time.Since(start), since, isKnown)
	}
}
