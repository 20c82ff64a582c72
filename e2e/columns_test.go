//go:build linux

package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/xuri/excelize/v2"
)

func TestExtractNamesThePartsOfARow(t *testing.T) {
	a, s := openCase(t, "mail-list.html")
	const named = `{"Date": ".d", "State": ".i", "Subject": "a"}`
	page := s.URL + "/cases/mail-list.html"
	want := [][]string{{"Today", "Unread", "Order 1", page + "#1"}, {"Monday", "●", "Order 2", page + "#2"}}
	for _, columns := range []any{json.RawMessage(named), named} {
		got, _ := a.extractAll(args{"columns": columns, "links": true}, want)
		equal(t, [2]any{got.Columns, got.Note}, [2]any{[]string{"Date", "State", "Subject", "Subject URL"}, ""})
	}
	a.extractAll(args{"columns": args{}, "links": false}, a.extract(nil).Rows)

	t.Log("the order also holds in a batch and in a run")
	steps := []args{
		{"tool": "navigate", "arguments": args{"url": page}},
		{"tool": "extract", "as": "mail", "arguments": args{"columns": json.RawMessage(`{"z": "a", "a": ".d"}`)}},
		{"tool": "extract", "as": "again", "arguments": `{"columns": {"z": ".d", "a": "a"}}`},
	}
	rows := []string{`[["Order 1","Today"],["Order 2","Monday"]]`, `[["Today","Order 1"],["Monday","Order 2"]]`}
	contains(t, a.call("control_batch", args{"steps": steps}).raw, rows...)
	a.own = nil
	contains(t, a.call("task_run", args{"steps": steps, "browsers": []string{sharedName}}).raw, rows...)
}

func TestExtractSaysWhereASelectorDoesNotFit(t *testing.T) {
	a, s := openPage(t, "")
	s.HandleFunc("/cards", func(w http.ResponseWriter, r *http.Request) {
		page, _ := strconv.Atoi(r.FormValue("page"))
		cards := repeat(3, func(i int) string {
			n := page*3 + i - 1
			return fmt.Sprintf(`<a class=card style="display: block" href=/p/%d><h3>Lamp %[1]d</h3><p>In stock</p><i>red</i> <i>blue</i><u hidden>HIDDEN</u>%s</a>`,
				n, map[int]string{4: "<p class=sale>-5%</p>"}[n])
		})
		writeHTML(w, "<div>"+cards+"</div>"+[]string{`<a rel=next href="?page=1">Next</a>`, ""}[page])
	})
	a.visit(s.URL + "/cards")
	for selector, cause := range map[string]string{"h3[": "not valid CSS", "@1": "one element", "text=": "no words"} {
		a.fail("control_extract", args{"columns": args{"Name": selector}}, "invalid_argument", `"Name"`, cause)
	}
	a.fail("control_extract", args{"columns": json.RawMessage(`{"a": "b", "a": "i"}`)}, "invalid_argument", "Two columns")
	a.fail("control_extract", args{"columns": []string{"h3"}}, "invalid_argument", "has to be an object")
	a.fail("control_extract", args{"columns": args{"Name": "h2"}, "next": "text=Next"}, "element_not_found", "no page was turned", "Lamp 0")
	equal(t, a.extract(args{"links": true}).Rows[1], []string{"Lamp 1", "In stock", "red", "blue", s.URL + "/p/1"})
	equal(t, a.extract(args{"links": true, "columns": args{"Name": "> h3"}, "find": "Lamp 2"}).Rows, [][]string{{"Lamp 2", s.URL + "/p/2"}})

	var want [][]string
	for n := range 6 {
		want = append(want, []string{map[int]string{4: "-5%"}[n], fmt.Sprint("Lamp ", n), "red\nblue", ""})
	}
	got, _ := a.extractAll(args{"columns": json.RawMessage(`{"Sale": ".sale", "Name": "h3", "Colour": "i", "Unseen": "u"}`), "next": "text=Next", "maxRows": 4}, want)
	contains(t, got.Note, `selector of "Unseen", so`, `selector of "Colour" is ambiguous`)
}

func TestExtractNamesThePartsOfAVirtualList(t *testing.T) {
	a, _ := openCase(t, "extract-virtual-grid.html")
	// This column alone could not tell one window from the next.
	got := a.extract(args{"columns": args{"Note": "> :nth-child(2)"}, "maxRows": 120})
	equal(t, len(got.Rows), 120)
	for n, row := range orderRows(120) {
		equal(t, got.Rows[n], row[1:2])
	}
}

func TestExtractSavesAWorkbook(t *testing.T) {
	a, s := openCase(t, "long-numbers.html")
	a.eval(`document.querySelector("tbody").insertAdjacentHTML("beforeend", "<tr><td>3<td>中文<td>@a<td>1-2<td>".repeat(2))`)
	var got extracted
	decode(t, a.call("control_extract", args{"output": "xlsx", "links": true, "fileName": "long"}).raw, &got)
	want := [][]string{
		{"Order", "Zip", "Phone", "Note", "Link", "Link URL"},
		{"202612310000123456789", "00123", "+86 138 0000 0000", "=1+1", "open", s.URL + "/o/1"},
		{"202612310000123456790", "01002", "13800000000", "-5.00", "open", s.URL + "/o/2"},
		{"3", "中文", "@a", "1-2"}, {"3", "中文", "@a", "1-2"},
	}
	equal(t, [4]any{filepath.Ext(got.Path), got.RowCount, len(got.Rows), got.Rows[:2]}, [4]any{".xlsx", 4, 3, want[1:3]})
	book, err := excelize.OpenFile(got.Path)
	must(t, err)
	rows, err := book.GetRows("Sheet1")
	must(t, err)
	equal(t, rows, want)
	_, target, err := book.GetCellHyperLink("Sheet1", "F3")
	must(t, err)
	equal(t, target, s.URL+"/o/2")
}
