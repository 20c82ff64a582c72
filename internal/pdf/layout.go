package pdf

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A PDF has no lines, columns or tables, only characters at places. What stands level is therefore one line,
// in whichever order it was drawn. That order only tells the two exceptions: columns of prose, and cells with several lines.

const (
	// proseWidth is the least width of a line of prose, as a multiple of the font's size.
	proseWidth = 10
	// maxCellLines bounds the lines of a cell.
	maxCellLines = 12
)

// layOut gives a page's text. What is written in another direction, such as a stamp in the margin, follows the rest.
func layOut(all []character) string {
	all = joinAccents(all)
	turnVerticalWriting(all)
	byDirection := make([][]character, 4)
	for _, c := range all {
		byDirection[c.turns] = append(byDirection[c.turns], c)
	}
	slices.SortStableFunc(byDirection, func(a, b []character) int { return len(b) - len(a) })
	var texts []string
	for _, characters := range byDirection {
		for _, column := range splitColumns(fragmentsOf(characters)) {
			texts = append(texts, writeLines(joinWrappedCells(column)))
		}
	}
	return strings.Join(texts, "\n\n")
}

// splitColumns cuts where the drawing goes back up from one column of prose, to begin another beside it.
func splitColumns(fragments []fragment) (columns [][]fragment) {
	// A column has fewer fragments than this, and a page of scattered ones stays quick.
	const reach = 400
	start := 0
	for i := 1; i < len(fragments); i++ {
		last, first := fragments[i-1], fragments[i]
		if last.baseline-first.baseline < 2*first.size || first.left < last.right {
			continue
		}
		before, after := fragments[max(start, i-reach):i], fragments[i:min(len(fragments), i+reach)]
		isBeside := func(f fragment) bool {
			return f.baseline > first.baseline-first.size && f.baseline < last.baseline+last.size
		}
		left := proseLines(before, func(f fragment) bool { return isBeside(f) && f.right <= first.left })
		right := proseLines(after, func(f fragment) bool { return isBeside(f) && f.left >= last.right })
		if left >= 4 && right >= 2 {
			columns, start = append(columns, fragments[start:i]), i
		}
	}
	if start < len(fragments) {
		columns = append(columns, fragments[start:])
	}
	return columns
}

// proseLines counts the wide lines among the chosen fragments.
func proseLines(fragments []fragment, isChosen func(fragment) bool) (count int) {
	for i := 0; i < len(fragments); {
		line := fragments[i]
		for i++; i < len(fragments) && line.isLevelWith(fragments[i]) && line.gapTo(fragments[i]) < cellGap; i++ {
			line.cover(fragments[i])
		}
		if isChosen(line) && line.right-line.left >= proseWidth*line.size {
			count++
		}
	}
	return count
}

// cell is fragments that were drawn one under the other.
type cell []fragment

func (c cell) box() fragment {
	box := c[0]
	for _, line := range c {
		box.cover(line)
	}
	return box
}

func (c cell) goesOnWith(next fragment) bool {
	last := c[len(c)-1]
	step := (next.baseline - last.baseline) / last.size
	if len(c) > 1 && math.Abs(step-(c[1].baseline-c[0].baseline)/last.size) > 0.15 {
		return false // a cell's lines are evenly spaced
	}
	// Two numbers, one under the other, are two values.
	if !bytes.ContainsFunc(last.text, unicode.IsLetter) && !bytes.ContainsFunc(next.text, unicode.IsLetter) {
		return false
	}
	return len(c) < maxCellLines && step > 0.7 && step < 2 && last.gapTo(next) < 0
}

// joinWrappedCells puts the cells of a row on one line, where some of them have several.
func joinWrappedCells(fragments []fragment) (joined []fragment) {
	baselines := make([]float64, len(fragments))
	for i, f := range fragments {
		baselines[i] = f.baseline
	}
	slices.Sort(baselines)
	for i := 0; i < len(fragments); {
		row, count := rowAt(fragments[i:])
		top, bottom := math.Inf(1), math.Inf(-1)
		for _, f := range fragments[i : i+count] {
			top, bottom = min(top, f.baseline-sameLine*f.size), max(bottom, f.baseline+sameLine*f.size)
		}
		// Anything else at the row's height may belong to one of its lines, as a value to the label of a printed form.
		isAlone := sort.SearchFloat64s(baselines, bottom)-sort.SearchFloat64s(baselines, top) == count
		if !isAlone || !isWrappedRow(row) {
			joined = append(joined, fragments[i])
			i++
			continue
		}
		for _, c := range row {
			whole := c.box()
			whole.text, whole.baseline, whole.isCell = joinLines(c), (top+bottom)/2, true
			joined = append(joined, whole)
		}
		i += count
	}
	return joined
}

// rowAt takes cells from left to right, and counts their fragments.
func rowAt(fragments []fragment) (row []cell, count int) {
	row = []cell{{fragments[0]}}
	bottom := fragments[0].baseline
	for count = 1; count < min(len(fragments), 50*maxCellLines); count++ {
		next, last := fragments[count], len(row)-1
		switch {
		case row[last].goesOnWith(next) && (last == 0 || next.left >= row[last-1].box().right):
			row[last] = append(row[last], next)
		case next.left >= row[last].box().right && next.baseline <= bottom+sameLine*next.size:
			row = append(row, cell{next})
		default:
			return row, count
		}
		bottom = max(bottom, next.baseline)
	}
	return row, count
}

// isWrappedRow tells a row from a heading with the row below it, and from a table that is drawn column by column.
func isWrappedRow(row []cell) bool {
	if len(row) < 2 {
		return false
	}
	// The first cell is level with the second at the top or in the middle. Otherwise it has lines from above the row.
	first, second := row[0], row[1]
	middle := func(c cell) float64 { return (c[0].baseline + c[len(c)-1].baseline) / 2 }
	if !first[0].isLevelWith(second[0]) && math.Abs(middle(first)-middle(second)) > first[0].size/4 {
		return false
	}
	withLines := map[int]int{}
	for _, c := range row {
		withLines[len(c)]++
	}
	for _, c := range row {
		box := c.box()
		if isNarrow := box.right-box.left < proseWidth/2*box.size; len(c) > 1 && withLines[len(c)] > 1 && (isNarrow || withLines[1] == 0) {
			return false
		}
	}
	return withLines[1] < len(row)
}

func joinLines(c cell) (text []byte) {
	for i, line := range c {
		end, _ := utf8.DecodeLastRune(text)
		start, _ := utf8.DecodeRune(line.text)
		if i > 0 && (!isWide(end) || !isWide(start)) {
			text = append(text, ' ')
		}
		text = append(text, line.text...)
	}
	return text
}

// writeLines goes from the top down, with a tab for each wide gap and an empty line for each tall one.
func writeLines(fragments []fragment) string {
	slices.SortStableFunc(fragments, func(a, b fragment) int { return cmp.Compare(a.baseline, b.baseline) })
	var text strings.Builder
	var above fragment
	for len(fragments) > 0 {
		lead, count := fragments[0], 1
		for ; count < len(fragments) && lead.isLevelWith(fragments[count]); count++ {
			if next := fragments[count]; next.size > lead.size {
				lead = next
			}
		}
		line := fragments[:count]
		fragments = fragments[count:]
		slices.SortStableFunc(line, func(a, b fragment) int { return cmp.Compare(a.left, b.left) })
		if text.Len() > 0 {
			text.WriteByte('\n')
			if lead.baseline-above.baseline > 2*max(lead.size, above.size) && len(line) == 1 {
				text.WriteByte('\n')
			}
		}
		for i, f := range line {
			switch {
			case i == 0:
			case f.isCell || line[i-1].gapTo(f) > 2*wordGap:
				text.WriteByte('\t')
			case math.Abs(line[i-1].gapTo(f)) > wordGap/2:
				text.WriteByte(' ')
			}
			text.Write(f.text)
		}
		above = lead
	}
	return text.String()
}
