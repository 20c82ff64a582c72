package sheet

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"slices"
	"strings"
	"testing"
)

func TestFarPastTheLimitsOfLinks(t *testing.T) {
	long := "https://example.test/" + strings.Repeat("a", 10*maxLinkLength)
	for _, c := range []struct {
		address     string
		rows, links int
	}{{"https://example.test/", 100_000, maxLinks}, {long, 1, 0}} {
		file, err := XLSX(Table{Rows: slices.Repeat([][]string{{c.address}}, c.rows), LinkColumns: 1})
		if err != nil {
			t.Fatal(err)
		}
		archive, _ := zip.NewReader(bytes.NewReader(file), int64(len(file)))
		cells, _ := fs.ReadFile(archive, "xl/worksheets/sheet1.xml")
		if rows, links := bytes.Count(cells, []byte("<c ")), bytes.Count(cells, []byte("<hyperlink ")); rows != c.rows || links != c.links {
			t.Errorf("got %d cells and %d links, want %d and %d", rows, links, c.rows, c.links)
		}
	}
}
