//go:build linux

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestSavedFilesStayInTheDownloadFolder(t *testing.T) {
	a, _ := openPage(t, `<table><tr><th>Name<th>Age<tr><td>Ada<td>36<tr><td>Lin<td>40</table>`)
	folder := shared.downloads(sharedName)
	table := a.extract(args{"output": "csv"}).Path
	rows := readFile(t, table)
	for range 5 {
		a.call("control_batch", args{"steps": slices.Repeat([]args{{"tool": "page", "arguments": args{"output": "file"}}}, 42)})
	}
	equal(t, readFile(t, table), rows)
	equal(t, filepath.Dir(table), folder)
	texts, _ := filepath.Glob(filepath.Join(folder, "page-*.txt"))
	atLeast(t, "the texts", len(texts), 210)

	t.Log("a name that is taken")
	own := writeFile(t, filepath.Join(folder, "订单.csv"), "the person's")
	equal(t, a.extract(args{"output": "csv", "fileName": "订单.csv"}).Path, filepath.Join(folder, "订单 (1).csv"))
	equal(t, readFile(t, own), "the person's")
	equal(t, a.call("control_screenshot", args{"output": "file", "format": "jpeg", "fileName": "proof.jpg"}).Path, filepath.Join(folder, "proof.jpg"))
	contains(t, readFile(t, filepath.Join(folder, "proof.jpg")), "JFIF")
}

func TestRowsOutlastAFileThatCannotBeWritten(t *testing.T) {
	a, _ := openPage(t, `<table><thead><tr><th>Order<th>Note<tbody></table><button id=next onclick="show(++page)">Next</button><script>
		let page = 0, size = 2;
		function show() {
			document.querySelector("tbody").innerHTML = Array.from({length: size}, (_, i) => "<tr><td>SO-" + (page * size + i) + "<td>" + "x".repeat(200)).join("");
			next.disabled = page === 1;
		}
		show()</script>`)
	folder := shared.downloads(sharedName)
	must(t, os.RemoveAll(folder))
	writeFile(t, folder, "a file in the folder's place")
	defer func() { _ = os.Remove(folder) }()
	paged := a.with(args{"next": "#next"})

	var few, many extracted
	decode(t, paged.fail("control_extract", args{"output": "csv"}, "storage", "4 rows are not lost").raw, &few)
	equal(t, fmt.Sprint(len(few.Rows), few.Complete, few.Path), "4 true")

	a.eval("page = 0; size = 60; show()")
	decode(t, paged.fail("control_extract", args{"output": "csv"}, "storage").raw, &many)
	equal(t, fmt.Sprint(len(many.Rows), many.Complete), "0 false")
	equal(t, paged.extract(args{"cursor": many.NextCursor}).Rows[0][0], "SO-0")
	must(t, os.Remove(folder))
	saved := paged.extract(args{"cursor": many.NextCursor, "output": "csv"})
	equal(t, fmt.Sprintln(len(saved.Rows), saved.Rows[0][0], saved.Rows[119][0], saved.Complete), "120 SO-0 SO-119 true\n")
}
