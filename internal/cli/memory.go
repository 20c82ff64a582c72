package cli

import (
	"runtime"
	"runtime/debug"
	"time"
)

// keepMemorySmall suits the runtime to a process that mostly waits.
func keepMemorySmall() {
	// Each processor has caches of its own, and the heavy work is done by the browsers.
	runtime.GOMAXPROCS(min(runtime.GOMAXPROCS(0), 2))
	// The live heap is under two megabytes, so the default would mostly keep garbage.
	debug.SetGCPercent(40)
	go func() {
		var work allocations
		var memory runtime.MemStats
		for range time.Tick(10 * time.Second) {
			if runtime.ReadMemStats(&memory); work.hasEnded(memory.TotalAlloc) {
				runtime.GC() // a sync.Pool keeps its buffers through one collection
				debug.FreeOSMemory()
			}
		}
	}()
}

// allocations has the bytes that the process had allocated in all, at the last look and when work last ended.
type allocations struct{ seen, ended uint64 }

// hasEnded reports whether the process has become quiet after work that left garbage, such as its start.
func (a *allocations) hasEnded(total uint64) bool {
	const quiet, worthReturning = 128 << 10, 1 << 20
	hasEnded := total-a.seen < quiet && total-a.ended > worthReturning
	if a.seen = total; hasEnded {
		a.ended = total
	}
	return hasEnded
}
