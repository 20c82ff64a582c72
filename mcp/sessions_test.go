package mcp

import (
	"runtime"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

func TestNoSessionGetsTheIDOfAnEarlierOne(t *testing.T) {
	seen := map[string]bool{}
	for range 50 {
		session := new(sdk.ServerSession)
		id := idOf(session)
		if seen[id] || idOf(session) != id {
			t.Fatalf("the ID %s was used before, or does not last", id)
		}
		seen[id] = true
		runtime.GC()
	}
}

func TestALongWaitReportsProgressUntilItEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var seconds []int64
		stop := (&call{progress: func(done, _ int64) { seconds = append(seconds, done) }}).reportWaiting()
		time.Sleep(35 * time.Second)
		stop()
		if time.Sleep(time.Minute); !slices.Equal(seconds, []int64{10, 20, 30}) {
			t.Errorf("got %v", seconds)
		}
	})
}
