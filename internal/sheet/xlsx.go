package sheet

import (
	"archive/zip"
	"bytes"
	"strings"

	"github.com/xuri/excelize/v2"

	"cubby/internal/fault"
)

func damaged() *fault.Error {
	return fault.Note("The workbook is damaged or incomplete. Download it again, or open it in Excel or WPS and save it again.")
}

func tooLargeUnpacked() *fault.Error {
	return fault.Note("Unpacked, the workbook is too large: the limit is %d MB, and less for its formatting. Copy the values to smaller files.", maxUnpacked>>20)
}

func parseXLSX(data []byte, size *tally) (sheets []Sheet, problem *fault.Error) {
	// The library trusts indexes in the file, and a bad one must not end Cubby.
	defer func() {
		if recover() != nil {
			sheets, problem = nil, damaged()
		}
	}()
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, damaged()
	}
	if sheets, problem = outline(archive, size); problem != nil {
		return nil, problem
	}
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{
		// With equal limits, no part goes to a temporary file.
		UnzipSizeLimit: maxUnpacked, UnzipXMLSizeLimit: maxUnpacked,
		// The default date format is each computer's own. This one cannot be misread.
		ShortDatePattern: "yyyy-mm-dd",
		// Chinese Excel names formats such as 2026年3月4日 by a number alone.
		CultureInfo: excelize.CultureNameZhCN,
	})
	if err != nil {
		return nil, damaged()
	}
	defer func() { _ = book.Close() }()
	keepAllDigits(book)
	for i := range sheets {
		if len(sheets[i].Rows) > 0 && !sheets[i].fill(book) {
			return nil, damaged()
		}
	}
	return sheets, nil
}

// keepAllDigits takes the formats "General" and "Text" off the cells, which then read as in the formula bar.
// The library would round a number in "General" to ten digits, as a narrow column does.
func keepAllDigits(book *excelize.File) {
	if book.Styles == nil || book.Styles.CellXfs == nil {
		return
	}
	plain := map[int]bool{0: true, 49: true}
	if custom := book.Styles.NumFmts; custom != nil {
		for _, format := range custom.NumFmt {
			plain[format.NumFmtID] = strings.EqualFold(format.FormatCode, "General") || format.FormatCode == "@"
		}
	}
	none := -1
	for i, style := range book.Styles.CellXfs.Xf {
		if style.NumFmtID == nil || plain[*style.NumFmtID] {
			book.Styles.CellXfs.Xf[i].NumFmtID = &none
		}
	}
}

// fill gives the rows of the outline their text, and reports whether it found them all.
func (s *Sheet) fill(book *excelize.File) bool {
	rows, err := book.Rows(s.Name)
	if err != nil {
		return false
	}
	defer func() { _ = rows.Close() }()
	waiting := s.Rows
	s.Rows = s.Rows[:0]
	for number := 1; len(waiting) > 0 && rows.Next(); number++ {
		row := waiting[0]
		if row.Number != number {
			continue
		}
		waiting = waiting[1:]
		if row.Cells, err = rows.Columns(); err != nil {
			return false
		}
		uncalculated := false
		for column, kind := range row.kinds[:min(len(row.kinds), len(row.Cells))] {
			uncalculated = uncalculated || kind == uncalculatedCell
			if kind != textCell {
				row.Cells[column] = strings.TrimSpace(row.Cells[column]) // formats pad numbers to line them up
			}
		}
		if uncalculated || !row.isEmpty() {
			s.Rows = append(s.Rows, row)
		}
	}
	return len(waiting) == 0
}
