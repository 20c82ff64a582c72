package sheet

import "testing"

func TestCSVOpensInExcelAsText(t *testing.T) {
	got := string(CSV(Table{Columns: []string{"名称", "=A1"}, Rows: [][]string{{`说 "好", 行`, "一\n二"}, {"", "-5"}}}))
	want := "\uFEFF名称,'=A1\r\n\"说 \"\"好\"\", 行\",\"一\r\n二\"\r\n,-5\r\n"
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := string(CSV(Table{Rows: [][]string{{"a"}}})); got != "\uFEFFa\r\n" {
		t.Errorf("without columns, got %q", got)
	}
}

func TestOnlyFormulasAreDefused(t *testing.T) {
	for _, cell := range []string{"=1+1", " =A1", "+A1", "-2+3", "@SUM(A1)", "\tx", "＝1", "+86 138 0000 0000", "-5\n=1"} {
		if got := defused(cell); got != "'"+cell {
			t.Errorf("%q became %q", cell, got)
		}
	}
	for _, cell := range []string{"", "-", "-5", "+3.5%", "-1,200.50", "-¥8", "-1e3", "a=b", "SO-1"} {
		if got := defused(cell); got != cell {
			t.Errorf("%q became %q", cell, got)
		}
	}
}
