package trace

import (
	"slices"
	"strings"
	"testing"

	"cubby/internal/home"
)

func TestTheLatestStagesAreKept(t *testing.T) {
	var log Log
	for range 5 * kept {
		log.Begin("control_page").Mark("received")
	}
	lines, dir := log.Lines(), home.Dir(t.TempDir())
	if len(lines) < kept || len(lines) > 2*kept || !strings.HasSuffix(lines[len(lines)-1], "Z call 3000 control_page: received") {
		t.Errorf("%d lines, the last %q", len(lines), lines[len(lines)-1])
	}
	if err := SaveStall(dir, lines); err != nil || !slices.Equal(LastStall(dir), lines) {
		t.Error(err)
	}
}
