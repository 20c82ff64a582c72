package sheet

import (
	"bytes"
	"encoding/csv"

	"cubby/internal/lazy"
)

var (
	formulaStart = lazy.Regexp(`^(\s*[=+\-@＝＋－＠]|[\t\r])`)
	signedNumber = lazy.Regexp(`^[+-][$¥￥€£]?(\d[\d,]*\.?\d*|\.\d+)([eE][+-]?\d+)?%?$`)
)

// CSV begins with the byte order mark, without which Excel reads the file in the system's code page.
func CSV(table Table) []byte {
	file := bytes.NewBufferString("\uFEFF")
	lines := csv.NewWriter(file)
	lines.UseCRLF = true
	for _, row := range table.withHeader() {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = defused(cell)
		}
		_ = lines.Write(cells) // a buffer does not fail
	}
	lines.Flush()
	return file.Bytes()
}

func (t Table) withHeader() [][]string {
	if len(t.Columns) == 0 {
		return t.Rows
	}
	return append([][]string{t.Columns}, t.Rows...)
}

// defused puts an apostrophe before a cell that a spreadsheet would run as a formula.
func defused(cell string) string {
	if cell != "-" && formulaStart().MatchString(cell) && !signedNumber().MatchString(cell) {
		return "'" + cell
	}
	return cell
}
