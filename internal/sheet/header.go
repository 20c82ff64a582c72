package sheet

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// headerSearch is the number of rows among which the header is looked for.
const headerSearch = 50

type header struct {
	Row
	// above and below are the other rows of the sheet.
	above, below []Row
}

func (o Options) all() []string { return slices.Concat(o.Need, o.Optional) }

// key is the same for "Order No", "order_no" and " ORDERNO ".
func key(heading string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) || r == '_' || r == '-' {
			return -1
		}
		return unicode.ToLower(r)
	}, width.Fold.String(heading))
}

// columnsNamed returns the columns whose heading is name.
func columnsNamed(name string, headings []string) (columns []int) {
	wanted := key(name)
	for column, heading := range headings {
		if isFilled(heading) && key(heading) == wanted {
			columns = append(columns, column)
		}
	}
	return columns
}

func countFound(names, headings []string) (count int) {
	for _, name := range names {
		if len(columnsNamed(name, headings)) > 0 {
			count++
		}
	}
	return count
}

func (r Row) countFilled() (count int) {
	for _, cell := range r.Cells {
		if isFilled(cell) {
			count++
		}
	}
	return count
}

// findHeader returns the first row with the most of the caller's columns.
// Where no row has any, it is the first that is too wide for a title. The sheet has rows.
func (s Sheet) findHeader(options Options) header {
	first := s.Rows[:min(len(s.Rows), headerSearch)]
	widest := 0
	for _, row := range first {
		widest = max(widest, row.countFilled())
	}
	var best header
	var bestScore []int
	for i := range first {
		candidate := s.headerAt(i)
		score := []int{countFound(options.Need, candidate.Cells), countFound(options.Optional, candidate.Cells), 0}
		if 2*candidate.countFilled() > widest {
			score[2] = 1
		}
		if slices.Compare(score, bestScore) > 0 {
			best, bestScore = candidate, score
		}
	}
	return best
}

// headerAt joins a header of two or three rows, which shows in headings that are merged downwards. The lowest heading counts.
func (s Sheet) headerAt(index int) header {
	found := header{Row: s.Rows[index], above: s.Rows[:index], below: s.Rows[index+1:]}
	bottom := found.Number
	for _, merged := range s.merged {
		if merged.top == found.Number && merged.bottom-merged.top <= 2 {
			bottom = max(bottom, merged.bottom)
		}
	}
	for ; len(found.below) > 0 && found.below[0].Number <= bottom; found.below = found.below[1:] {
		lower := found.below[0]
		cells := make([]string, max(len(found.Cells), len(lower.Cells)))
		for column := range cells {
			if cells[column] = lower.cell(column); !isFilled(cells[column]) {
				cells[column] = found.cell(column)
			}
		}
		found.Cells = cells
	}
	return found
}
