package cli

import "testing"

func TestMemoryIsReturnedOnceAfterWorkAndNeverDuringIt(t *testing.T) {
	var work allocations
	for _, look := range []struct {
		totalKB uint64
		want    bool
	}{{5000, false}, {5010, true}, {5020, false}, {9000, false}, {20_000, false}, {20_050, true}, {20_050, false}} {
		if got := work.hasEnded(look.totalKB << 10); got != look.want {
			t.Errorf("at %d kB, got %v", look.totalKB, got)
		}
	}
}
