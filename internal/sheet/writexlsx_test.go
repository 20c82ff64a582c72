package sheet

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// awkward is what a spreadsheet would change, or XML cannot hold.
var awkward = []string{
	"=1+1", "+86 138", "@SUM(A1)", "007", "123456789012345678901", "1E5", "3/4", "TRUE", "'quoted", " padded ", "订单 😀", `<a b="c">&amp;`,
	"one\ntwo", "tab\there", "bell\a\x01\x1f", "_x000D_", "_x005F_x0041_x0042_", "a_x1_", "\uffff", strings.Repeat("长", 32767),
}

func column(cells []string) Table {
	table := Table{Columns: []string{"value"}}
	for _, cell := range cells {
		table.Rows = append(table.Rows, []string{cell})
	}
	return table
}

func TestTextInAWorkbookStaysAsItIs(t *testing.T) {
	want := column(append(slices.Clone(awkward), "a\r\nb\x00"))
	data, err := XLSX(want)
	if err != nil {
		t.Fatal(err)
	}
	got, err := ReadFile(saved(t, string(data)), Options{})
	if err != nil || !slices.EqualFunc(got.Rows, want.Rows, slices.Equal) {
		t.Errorf("got %.40q and %v", got.Rows, err)
	}
}

func TestACellThatIsTooLongIsNotCut(t *testing.T) {
	for _, cell := range []string{strings.Repeat("a", 32768), strings.Repeat("😀", 16384)} {
		if _, err := XLSX(column([]string{"", cell})); err == nil || !strings.Contains(err.Error(), "A3") {
			t.Errorf("got %v", err)
		}
	}
}

// BenchmarkReadSheets shows whether the cost grows faster than the rows.
func BenchmarkReadSheets(b *testing.B) {
	for _, rows := range []int{5_000, 50_000} {
		var table Table
		for row := range rows {
			table.Rows = append(table.Rows, strings.Fields(strings.Repeat(fmt.Sprintf("订单%d ", row), 10)))
		}
		workbook, _ := XLSX(table)
		for format, data := range map[string][]byte{"csv": CSV(table), "xlsx": workbook} {
			b.Run(fmt.Sprint(format, rows), func(b *testing.B) {
				path := saved(b, string(data))
				b.ReportAllocs()
				for b.Loop() {
					if sheets, err := ReadSheets(path); err != nil || len(sheets[0].Rows) != rows {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
