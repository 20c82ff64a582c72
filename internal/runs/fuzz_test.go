package runs

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cubby/internal/sheet"
	"cubby/internal/tasks"
)

// A kill tears one write, and the disk leaves other bytes after it.
func FuzzATornJournalRepeatsNoRow(f *testing.F) {
	for i, tail := range []string{"", "\x00\x00\x00", "\n", "}}\n", "\"}}\n\n", "\x00\n{"} {
		f.Add("a\n\"}\u2028订单", uint8(3+i), uint8(50*i), []byte(tail))
	}
	f.Fuzz(func(t *testing.T, text string, diesAt, share uint8, tail []byte) {
		if bytes.Contains(bytes.ToLower(tail), []byte("outcome")) {
			return // a whole entry is no damage
		}
		w, request := newWorld(t, "a"), posting([]string{"a"})
		text = strings.ToValidUTF8(text, "")
		request.JSONRows = []tasks.Values{{"text": "1" + text}, {"text": "2" + text}}
		w.boot(&mortalFiles{diesAt: 2 + int(diesAt%9), share: float64(share) / 255})
		id := w.finish(w.start(agent, request)).ID
		w.shutDown()
		must(t, os.WriteFile(w.journal(id), append([]byte(read(t, w.journal(id))), tail...), 0o600))
		w.boot(&mortalFiles{})
		run, posts := w.resumed(id, Repeat{}), 0
		for i, result := range run.Results {
			want := "a:" + textOf(request.JSONRows[i]["text"])
			count := len(slices.DeleteFunc(slices.Clone(w.posts), func(post string) bool { return post != want }))
			if posts += count; count > 1 || result.Outcome == Done && count != 1 || result.Outcome != Done && result.Outcome != Unconfirmed {
				t.Errorf("the site has got %q: %s", w.posts, encodeLines(run))
			}
		}
		if posts != len(w.posts) {
			t.Errorf("a row has changed in the journal: %q", w.posts)
		}
	})
}

// What a page has said goes into a file of results, and from there into the rows of the next run.
func FuzzAResultStaysTextInItsFile(f *testing.F) {
	for _, text := range []string{"=1+1", "-5.00", "007", "a,\"b\";\tc\r\nd", "_x000D_", "\x01<&", " 张 ", "\ufeffsep=;", "@a"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if text = strings.ToValidUTF8(text, ""); len(text) > 10_000 {
			return
		}
		run := Run{Names: []string{"said", "end"}, Results: []Result{{
			Browser: "a", Outcome: Done, Values: map[string]json.RawMessage{"said": encodeLines(text), "end": encodeLines("end")},
		}}}
		workbook, err := sheet.XLSX(run.Table(false))
		must(t, err)
		for name, data := range map[string][]byte{"a.xlsx": workbook, "a.csv": sheet.CSV(run.Table(false))} {
			if name == "a.csv" && strings.Contains(text, "\x00") {
				continue // such a file is refused as damaged
			}
			path := filepath.Join(t.TempDir(), name)
			must(t, os.WriteFile(path, data, 0o600))
			table, err := sheet.ReadFile(path, sheet.Options{Need: []string{"said", "end"}})
			if err != nil || len(table.Rows) != 1 || table.Rows[0][3] != "end" {
				t.Fatalf("%q in %s comes back as %q, %v", text, name, table.Rows, err)
			}
			got, want := table.Rows[0][2], text
			if name == "a.csv" { // it has one kind of line break, and an apostrophe before a formula
				got, want = strings.TrimLeft(got, "'"), strings.TrimLeft(strings.ReplaceAll(want, "\r", ""), "'")
			}
			if got != want {
				t.Errorf("%q in %s comes back as %q", text, name, table.Rows[0][2])
			}
		}
	})
}
