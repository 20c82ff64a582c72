package sheet

import (
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
)

var pieces = []string{"id", "a", ",", ";", "\t", "\"", "\n", "\r", " ", "张", "😀", "_x", "000D", "_", "=", "0", "<", "&", "\x01", "sep="}

func randomText(random *rand.Rand, from []string, most int) string {
	var text strings.Builder
	for range random.IntN(most) {
		text.WriteString(from[random.IntN(len(from))])
	}
	return text.String()
}

// FuzzRead takes its input as a file, and as the XML of a sheet.
func FuzzRead(f *testing.F) {
	for _, name := range []string{"orders.xlsx", "troubles.xlsx", "orders-gb18030.csv", "orders-utf16.txt"} {
		data, err := os.ReadFile("testdata/" + name)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(string(data))
	}
	random := rand.New(rand.NewPCG(1, 2))
	cells := []string{
		`<c t="s"><v>1</v></c>`, `<c r="C2" s="9"><v>-1e99</v></c>`, `<c><f>A1</f></c>`, `<c t="inlineStr"><is><t>a</t></is></c>`, `<c/>`,
		`</row><row>`, `</row><row r="7">`, `<mergeCell ref="A1:B3"/>`, `<mergeCell ref="B3:A1"/>`, `<c><c><v>1</v></c></c>`, `<row/>`,
	}
	for range 150 {
		f.Add("id,a\n" + randomText(random, pieces, 20))
		f.Add("<row>" + randomText(random, cells, 8) + "</row>")
	}
	f.Fuzz(func(t *testing.T, input string) {
		for _, data := range []string{input, book(input)} {
			for _, options := range []Options{{}, need("id")} {
				table, problem := readTable([]byte(data), options)
				uneven := slices.ContainsFunc(table.Rows, func(row []string) bool { return len(row) != len(table.Columns) })
				if problem == nil && (uneven || len(table.Rows) == 0 || len(table.Numbers) != len(table.Rows) || !slices.IsSorted(table.Numbers)) {
					t.Errorf("got %#v", table)
				}
			}
		}
	})
}

func TestRandomTablesComeBackFromBothFormats(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 100 {
		table := Table{Columns: []string{"id", "text"}}
		for range 5 {
			table.Rows = append(table.Rows, []string{"r" + randomText(random, pieces, 9), "t" + randomText(random, pieces, 9)})
		}
		workbook, _ := XLSX(table)
		if got, problem := readTable(workbook, need("id")); problem != nil || !slices.EqualFunc(got.Rows, table.Rows, slices.Equal) {
			t.Fatalf("XLSX: %q came back as %q and %v", table.Rows, got.Rows, problem)
		}
		// CSV has one kind of line break.
		same := func(got, want []string) bool {
			return slices.EqualFunc(got, want, func(got, want string) bool { return got == strings.ReplaceAll(want, "\r", "") })
		}
		if got, problem := readTable(CSV(table), need("id")); problem != nil || !slices.EqualFunc(got.Rows, table.Rows, same) {
			t.Fatalf("CSV: %q came back as %q and %v", table.Rows, got.Rows, problem)
		}
	}
}
