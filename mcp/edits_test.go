package mcp

import (
	"testing"
	"time"
)

func TestALongPressAddsToTheDeadline(t *testing.T) {
	press := &call{tool: &tool{method: "click"}, args: arguments{"holdMs": int64(maxHoldMs)}}
	batch := &call{tool: &tool{method: "batch"}, steps: []*call{press, press, press, press, press}}
	if got := batch.wait(); got < 5*maxHoldMs*time.Millisecond {
		t.Errorf("five long presses get only %v", got)
	}
}
