package activity

import (
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"cubby/internal/home"
)

func TestTheRecordIsBoundedAndKeepsTheLatest(t *testing.T) {
	dir := home.Dir(t.TempDir())
	record := New(dir)
	defer record.Close()
	const count = 20_000
	for i := range count {
		if err := record.Add(Entry{Tool: strconv.Itoa(i)}); err != nil {
			t.Fatal(err)
		}
	}
	entries := Read(dir)
	if len(entries) != Kept || entries[0].Tool != strconv.Itoa(count-Kept) || entries[Kept-1].Tool != strconv.Itoa(count-1) {
		t.Errorf("%d entries, from %v", len(entries), entries[0])
	}
	for _, path := range []string{current(dir), previous(dir)} {
		if info, err := os.Stat(path); err != nil || info.Size() > rollAt+1000 {
			t.Errorf("%s: %v, %v", path, info, err)
		}
	}
}

func TestALineOfTheFirstReleaseStillReads(t *testing.T) {
	dir := home.Dir(t.TempDir())
	record := New(dir)
	defer record.Close()
	if err := record.Add(Entry{Client: "Codex", Instance: "Work", Tool: "control_mouse", Action: "click", Control: "Merge", Site: "a.test", Step: 2, Steps: 3, Outcome: "ok"}); err != nil {
		t.Fatal(err)
	}
	_ = os.WriteFile(previous(dir), []byte(`{"time":"2026-01-02T03:04:05Z","client":"old","instance":"Work","tool":"control_page","site":"b.test","outcome":"paused"}`), 0o600)
	var got []string
	for _, row := range Table(Read(dir))[1:] {
		got = append(got, strings.Join(row[1:], "|"))
	}
	if !slices.Equal(got, []string{"old|Work|control_page||b.test|paused", "Codex|Work|control_mouse click (2/3)|Merge|a.test|ok"}) {
		t.Error(got)
	}
}
