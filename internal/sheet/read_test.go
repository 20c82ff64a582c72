package sheet

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"cubby/internal/fault"
)

func saved(t testing.TB, data string) string {
	path := filepath.Join(t.TempDir(), "rows")
	if err := os.WriteFile(path, []byte(data), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func need(names ...string) Options { return Options{Need: names, Optional: []string{"browser"}} }

func expectTable(t *testing.T, path string, options Options, want string) {
	t.Helper()
	table, err := ReadFile(path, options)
	if got := fmt.Sprintf("%q %q %v", table.Columns, table.Rows, table.Numbers); err != nil || got != want {
		t.Errorf("got %s and %v, want %s", got, err, want)
	}
}

func expectRefusal(t *testing.T, path string, options Options, cause string) {
	t.Helper()
	if table, err := ReadFile(path, options); !fault.Is(err, fault.InvalidArgument) || !strings.Contains(err.Error(), cause) {
		t.Errorf("got %.200s and %v, want %q", fmt.Sprint(table), err, cause)
	}
}

// book is a workbook with the given XML in its sheet. Its shared texts are "id" and "x".
func book(sheet string, more ...[2]string) string {
	parts := [][2]string{
		{"[Content_Types].xml", contentTypes}, {"_rels/.rels", packageLinks}, {"xl/workbook.xml", workbook}, {"xl/_rels/workbook.xml.rels", bookLinks},
		{"xl/sharedStrings.xml", `<sst xmlns="` + mainSchema + `"><si><t>id</t></si><si><t>x</t></si></sst>`},
		{"xl/worksheets/sheet1.xml", `<worksheet xmlns="` + mainSchema + `"><sheetData><row><c t="s"><v>0</v></c></row>` + sheet + `</sheetData></worksheet>`},
	}
	return string(pack(append(parts, more...)))
}

func TestEachFormThatLibreOfficeSavesGivesTheSameRows(t *testing.T) {
	for _, name := range []string{"orders.xlsx", "orders-utf8.csv", "orders-gb18030.csv", "orders-utf16.txt"} {
		t.Run(name, func(t *testing.T) {
			expectTable(t, "testdata/"+name, need("order_no", "日期", "金额"), `["browser" "order_no" "日期" "金额" "Code" "Sum" "备注"] `+
				`[["店铺一" "123456789012345678901" "2026年3月4日" "1,234.50" "000042" "0.3" "说 \"好\", 行; 一\n二"] `+
				`["shop-b" "123456789012345" "2026年12月31日" "-8.00" "007" "ab" ""]] [4 6]`)
		})
	}
}

func TestCSVAsPeopleSaveIt(t *testing.T) {
	for data, want := range map[string]string{
		"a,b\n1,2":                  `[["1" "2"]] [2]`,
		"\ufeffA,Ｂ\r\n1,2\r\n":      `[["1" "2"]] [2]`,
		"a,b\nTotal,1\n2,3":         `[["Total" "1"] ["2" "3"]] [2 3]`,
		"a,b\r1,2\r":                `[["1" "2"]] [2]`,
		"a;b\n1,5;2,5\n":            `[["1,5" "2,5"]] [2]`,
		"a\tb\n\t2\n":               `[["" "2"]] [2]`,
		"sep=:\r\na:b\r\n1,1:2\r\n": `[["1,1" "2"]] [2]`,
		"Orders, March\n\n,a,,b,\n,,,,\n,1,,2,\n":   `[["1" "2"]] [5]`,
		"a, b\n1, \"2, 3\"\n":                       `[["1" "2, 3"]] [2]`,
		"a,b\n 1,2 \n3\n":                           `[[" 1" "2 "] ["3" ""]] [2 3]`,
		"a,b\n=\"007\",5\" disk\n\"x\ny\",1\n2,3\n": `[["007" "5\" disk"] ["x\ny" "1"] ["2" "3"]] [2 3 4]`,
		"a,b\n\xd5\xc5\xc8\xfd,\xcd\xf5\x86\xb4\n":  `[["张三" "王喆"]] [2]`,
		"a,b" + strings.Repeat("\n", 5000) + "张,é":  `[["张" "é"]] [5001]`,
	} {
		expectTable(t, saved(t, data), need("a", "b"), `["a" "b"] `+want)
	}
	expectTable(t, saved(t, "a\nx;y\nz|w\n"), need("a"), `["a"] [["x;y"] ["z|w"]] [2 3]`)
	expectTable(t, saved(t, "a,n,n\n1,#N/A,1E+20\n"), need("a"), `["a" "n" "n (2)"] [["1" "#N/A" "1E+20"]] [2]`)
	expectTable(t, saved(t, "Title\na;b\n1,5;2\n"), Options{}, `["a" "b"] [["1,5" "2"]] [3]`)
}

func TestAnUnclearCSVIsRefusedWithItsCause(t *testing.T) {
	for data, cause := range map[string]string{
		"":                                      "It is empty",
		"a,b\n":                                 "no rows under",
		"Title\na;c\n1;2\n":                     `no column "b". Row 2 has the headings "a", "c"`,
		"a,b,B\n1,2,3\n":                        "B1 and C1",
		"a,b\n1,2\n3,4,5\n":                     "Row 3 has more cells",
		"a,b\n1\",2\n3,\"4\n5,6\n":              "On line 3",
		"a,b\n1,1.23E+20\n":                     "B2 holds 1.23E+20",
		"a;b\n1,23457E+11;1\n":                  "A2 holds",
		"a,b\n1,#REF!\n":                        "B2 shows the error #REF!",
		"a,b\n1,2\na,b\n3,4\n":                  "Row 3 repeats",
		"a,b\n1,2\n合 计：,2\n":                    "Row 3 looks like a total",
		"a,b,c\n,$,\n1,2,3\n4,5,6\n":            "Row 2 looks like",
		"a,b,c\n1,2,3\n4,5,6\nExported today\n": "Row 4 looks like",
		"n,a,b\n1,2,3\nNote,,\n":                "Row 3 has nothing",
		"x,y\n1,2\na,b\n3,4\n":                  "a table begins in row 1",
		"a,b\n1,2\nM\xfcller,Gr\xf6\xdfe":       "Line 3 is damaged",
		"\ufeffa,b\n张,\xff\n":                   "Line 2 is damaged",
		"a\x00,\x00b\x00":                       "Line 1 is damaged",
		"\n<HTML><table>":                       "neither CSV nor XLSX",
	} {
		expectRefusal(t, saved(t, data), need("a", "b"), cause)
	}
}

func TestAnUnclearWorkbookIsRefusedWithItsCause(t *testing.T) {
	const path = "testdata/troubles.xlsx"
	for column, cause := range map[string]string{
		"hidden": `"Hidden row": Row 3 is hidden`, "error": "B2 shows the error #DIV/0!", "long": "C2 holds", "merged": "D2 to D3 are merged",
		"twice": `"March", "April"`, "away": `hidden sheet "Away"`, "absent": `no column "absent"`,
	} {
		expectRefusal(t, path, need(column), cause)
	}
	if table, err := ReadFile(path, need("fine")); err != nil || len(table.Rows) != 2 {
		t.Errorf("beside the damaged columns, got %v and %v", table, err)
	}
	expectTable(t, path, need("city"), `["browser" "name" "city"] [["a" "Li" "Wuhan"]] [3]`)
}

func TestAFileThatCannotBeReadSaysWhy(t *testing.T) {
	var locked bytes.Buffer
	if err := excelize.NewFile().Write(&locked, excelize.Options{Password: "secret"}); err != nil {
		t.Fatal(err)
	}
	whole := book(`<row><c><v>1</v></c></row>`)
	for _, c := range [][2]string{
		{"testdata/orders.xls", "old .xls"}, {"testdata", "neither"}, {"testdata/none.csv", "no such file"}, {"testdata/~$orders.xlsx", "Use orders.xlsx"},
		{saved(t, locked.String()), "password"},
		{saved(t, whole[:len(whole)/2]), "damaged"},
		{saved(t, string(pack([][2]string{{"content.xml", "<a/>"}}))), "neither"},
		{saved(t, book(`<row><c><v>1</v></c></row><row><c><v>&</v></c></row>`)), "damaged"},
		{saved(t, book(`<row><c t="s"><v>2</v></c></row>`)), "damaged"},
		{saved(t, book(`<row><c><f>1+1</f><v></v></c></row>`)), "A2 has no stored value"},
	} {
		expectRefusal(t, c[0], need("id"), c[1])
	}
}

func TestNumbersInExcelsOwnFormats(t *testing.T) {
	formats := [2]string{"xl/styles.xml", `<styleSheet xmlns="` + mainSchema + `"><cellXfs><xf/><xf numFmtId="14"/><xf numFmtId="22"/><xf numFmtId="31"/>` +
		`<xf numFmtId="10"/><xf numFmtId="43"/><xf numFmtId="0"/><xf numFmtId="49"/></cellXfs></styleSheet>`}
	for cell, want := range map[string]string{
		`s="1"><v>46085`: "2026-03-04", `s="2"><v>46085.5`: "2026-03-04 12:00", `s="3"><v>46085`: "2026年3月4日", `s="4"><v>0.125`: "12.50%",
		`s="5"><v>1234.5`: "1,234.50", `><v>19.899999999999999`: "19.9", `><v>0.30000000000000004`: "0.3", `t="b"><v>1`: "TRUE",
		`s="6"><v>13800138000`: "13800138000", `s="6"><v>123456789012345`: "123456789012345", `s="7"><v>123456789012`: "123456789012",
		`s="6"><v>19.899999999999999`: "19.9", `s="6"><v>1234567.891`: "1234567.891", `s="6"><v>1234567890.12`: "1234567890.12",
	} {
		expectTable(t, saved(t, book(`<row r="9"><c `+cell+`</v></c></row><row r="1048576"><c s="1"/></row>`, formats)), need("id"), `["id"] [["`+want+`"]] [9]`)
	}
}

func TestAllSheetsAreReadAsTheyAre(t *testing.T) {
	sheets, err := ReadSheets("testdata/troubles.xlsx")
	if err != nil || len(sheets) != 6 {
		t.Fatal(sheets, err)
	}
	if !sheets[5].Hidden || sheets[0].Hidden || !sheets[0].Rows[2].Hidden || sheets[1].Name != "Cells" ||
		!reflect.DeepEqual(sheets[1].Rows[1].Cells, []string{"a", "#DIV/0!", "1.23456789012346E+20", "x"}) {
		t.Errorf("got %+v", sheets)
	}
}

func TestWhatOtherWritersLeaveInAWorkbookIsPassedOver(t *testing.T) {
	withModule := strings.Replace(workbook, "</sheets>", `<sheet name="Module1" sheetId="2" state="veryHidden" r:id=""/></sheets>`, 1)
	sheets, err := ReadSheets(saved(t, book(`<row><c t="inlineStr"><v>old</v><is><t>new</t></is></c></row>`, [2]string{"xl/workbook.xml", withModule})))
	if err != nil || len(sheets) != 1 || sheets[0].Rows[len(sheets[0].Rows)-1].Cells[0] != "new" {
		t.Error(sheets, err)
	}
}

func TestLimits(t *testing.T) {
	if table, err := ReadFile(saved(t, "id\n"+strings.Repeat("1\n\n", MaxRows)), need("id")); err != nil || len(table.Rows) != MaxRows {
		t.Errorf("at the limit, got %d rows and %v", len(table.Rows), err)
	}
	for _, c := range [][2]string{
		{"id\n" + strings.Repeat("1\n", MaxRows+1), "more than 10000 rows"},
		{strings.Repeat(" ", MaxBytes+1), "larger than 20 MB"},
		{strings.Repeat(",", 3*maxCells), "cells"},
		{book(strings.Repeat(`<row><c><v>1</v></c></row>`, 2*MaxRows)), "more than 10000 rows"},
		{book(strings.Repeat(`<row><c r="XFD1"><v>1</v></c></row>`, 200)), "cells"},
		{book("", [2]string{"xl/media/padding", strings.Repeat(" ", maxUnpacked)}), "Unpacked"},
		{book("", [2]string{"xl/styles.xml", strings.Repeat("<xf/>", maxTags)}), "Unpacked"},
		{book(strings.Repeat(`<row><c t="s"><v>0</v></c></row>`, 200), [2]string{"xl/sharedStrings.xml", "<sst><si><t>" + strings.Repeat("x", 1<<20) + "</t></si></sst>"}), "Unpacked"},
	} {
		expectRefusal(t, saved(t, c[0]), need("id"), c[1])
	}
}
