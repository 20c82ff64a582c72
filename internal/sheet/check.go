package sheet

import (
	"slices"
	"strings"

	"cubby/internal/fault"
	"cubby/internal/lazy"
)

// errorValues are found by their text too, since CSV has no types.
var errorValues = []string{"#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!"}

var totalLabels = []string{"total", "totals", "subtotal", "grandtotal", "合计", "总计", "小计", "合計", "總計", "小計"}

// shortened matches what Excel writes for a number of twelve digits or more.
var shortened = lazy.Regexp(`^-?\d([.,]\d+)?E\+0?(1[1-9]|[2-9]\d)$`)

// checkShape refuses a sheet of which it is unclear which cells make the table. The columns are sorted.
func (s Sheet) checkShape(head header, columns []int) *fault.Error {
	switch {
	case len(head.below) == 0:
		return fault.Note("It has no rows under the headings in row %d. Add them, and save it.", head.Number)
	case len(head.below) > MaxRows:
		return tooManyRows(MaxRows)
	}
	// A value that happens to read like a heading must not make a title of the rows above it.
	width := head.countFilled()
	if full := slices.DeleteFunc(slices.Clone(head.above), func(row Row) bool { return row.countFilled() < width }); len(full) > 1 {
		return fault.Note("The headings seem to be in row %d, but a table begins in row %d. Correct its headings, or delete the rows above the right ones.", head.Number, full[0].Number)
	}
	if number := head.strayRow(); number > 0 {
		return fault.Note("Row %d looks like a total, a note or units, and not like the other rows. Delete it. If it is meant, fill in its empty cells and move it between other rows.", number)
	}
	for _, merged := range s.merged {
		if merged.bottom < head.below[0].Number || merged.top > head.below[len(head.below)-1].Number {
			continue
		}
		// In a single row, the first cell has its value.
		left := merged.left
		if merged.top == merged.bottom {
			left++
		}
		if at, _ := slices.BinarySearch(columns, left); at < len(columns) && columns[at] <= merged.right {
			return fault.Note("The cells %s to %s are merged, so it is unclear which of them have the value. Unmerge them, and fill in each.",
				cellName(merged.left, merged.top), cellName(merged.right, merged.bottom))
		}
	}
	return nil
}

// strayRow returns the number of a row that is labelled as a total, or of a lone cell before or after full rows, or 0.
func (h header) strayRow() int {
	width, last := h.countFilled(), len(h.below)-1
	full := 0
	for i, row := range h.below {
		filled := row.countFilled()
		if filled >= 3 {
			full++
		}
		if filled == 0 || width == 1 || filled >= width && i < last {
			continue
		}
		if label := row.Cells[slices.IndexFunc(row.Cells, isFilled)]; slices.Contains(totalLabels, strings.TrimSuffix(key(label), ":")) {
			return row.Number
		}
	}
	var lone []int
	for _, row := range []Row{h.below[0], h.below[last]} {
		if row.countFilled() == 1 {
			lone = append(lone, row.Number)
		}
	}
	if len(lone) > 0 && full >= 2 && full+len(lone) == len(h.below) {
		return lone[0]
	}
	return 0
}

// checkRow refuses a row that may not be meant, or whose values are not what was typed.
func (s Sheet) checkRow(row Row, head header, columns []int) *fault.Error {
	if row.Hidden {
		return fault.Note("Row %d is hidden or filtered out, so it is unclear whether it is meant. Show all rows and delete those that are not, or copy the visible ones to a new file.", row.Number)
	}
	if s.separated && len(row.Cells) > len(head.Cells) && slices.ContainsFunc(row.Cells[len(head.Cells):], isFilled) {
		return fault.Note("Row %d has more cells than there are headings in row %d. Put quotes around a cell that holds the separator, or add the missing heading.", row.Number, head.Number)
	}
	filled, headings := 0, 0
	for _, column := range columns {
		if problem := row.checkCell(column); problem != nil {
			return problem
		}
		if isFilled(row.cell(column)) {
			filled++
		}
		if row.cell(column) == head.Cells[column] {
			headings++
		}
	}
	switch {
	case len(columns) > 0 && filled == 0:
		return fault.Note("Row %d has nothing in the columns that are used. Fill it in, or delete it if it is a note or a total.", row.Number)
	case headings > 1 && headings == len(columns) || len(head.Cells) > 1 && slices.Equal(row.Cells, head.Cells):
		return fault.Note("Row %d repeats the headings. Delete it, or put each table in a file of its own.", row.Number)
	}
	return nil
}

func (r Row) checkCell(column int) *fault.Error {
	value, kind := strings.TrimSpace(r.cell(column)), textCell
	if column < len(r.kinds) {
		kind = r.kinds[column]
	}
	switch {
	case kind == uncalculatedCell:
		return fault.Note("The formula in %s has no stored value. Open the file in Excel or WPS, and save it again.", cellName(column, r.Number))
	case kind == errorCell || slices.Contains(errorValues, value):
		return fault.Note("The cell %s shows the error %s. Correct it, or delete its row.", cellName(column, r.Number), short(value))
	case kind == longNumberCell || strings.Contains(value, "E+") && shortened().MatchString(value):
		return fault.Note("The cell %s holds %s, a long number whose last digits a spreadsheet drops. Format the column as text, and enter the numbers again from their source.", cellName(column, r.Number), short(value))
	}
	return nil
}
