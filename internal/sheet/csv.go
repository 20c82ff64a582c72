package sheet

import (
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"

	"cubby/internal/fault"
)

func parseCSV(data []byte, options Options, size *tally) ([]Sheet, *fault.Error) {
	text, problem := decode(data)
	if problem != nil {
		return nil, problem
	}
	if isMarkup(text) {
		return nil, notASpreadsheet()
	}
	if !strings.Contains(text, "\n") {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	// The parser takes a record whole, so the limit on cells has to hold before it does.
	if max(strings.Count(text, ","), strings.Count(text, ";"), strings.Count(text, "\t"), strings.Count(text, "|")) > 2*maxCells {
		return nil, tooManyCells()
	}
	separator, rest := namedSeparator(text)
	skippedLines := strings.Count(text[:len(text)-len(rest)], "\n")
	if separator == 0 {
		separator = likeliestSeparator(rest, options)
	}
	reader := newReader(rest, separator)
	// A quote inside a cell, as in 5" disk, is text. The lenient parser that allows it would also let an open quote swallow rows.
	for strict, rows := newReader(rest, separator), 0; strings.Contains(rest, `"`) && rows <= size.maxRows+headerSearch; {
		cells, err := strict.Read()
		if mistake, ok := errors.AsType[*csv.ParseError](err); ok && errors.Is(err, csv.ErrQuote) {
			return nil, fault.Note(`On line %d, a cell begins with a quote and does not end with one. Close it, and write each quote inside it as "".`, mistake.StartLine+skippedLines)
		} else if errors.Is(err, csv.ErrBareQuote) {
			reader.LazyQuotes = true
		} else if err != nil {
			break
		}
		if slices.ContainsFunc(cells, isFilled) {
			rows++
		}
	}
	reader.TrimLeadingSpace = reader.LazyQuotes && separator != '\t' && strings.Contains(rest, string(separator)+` "`)
	sheet := Sheet{separated: true}
	for linesInCells := 0; ; {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return []Sheet{sheet}, nil
		} else if err != nil {
			return nil, notASpreadsheet()
		}
		line, _ := reader.FieldPos(0)
		row := Row{Number: line - linesInCells, Cells: cells}
		for i, cell := range cells {
			linesInCells += strings.Count(cell, "\n")
			cells[i] = withoutTextFormula(cell)
		}
		if row.isEmpty() {
			continue
		}
		if problem := size.addRow(len(cells)); problem != nil {
			return nil, problem
		}
		sheet.Rows = append(sheet.Rows, row)
	}
}

func newReader(text string, separator rune) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord = separator, -1
	return reader
}

// isMarkup finds the web pages that sites export under a spreadsheet's name.
func isMarkup(text string) bool {
	text = strings.TrimSpace(text)
	start := strings.ToLower(text[:min(len(text), 16)])
	return slices.ContainsFunc([]string{"<!doctype", "<html", "<table", "<meta", "<?xml"}, func(tag string) bool { return strings.HasPrefix(start, tag) })
}

// namedSeparator takes off a first line such as sep=;, which Excel obeys and does not show.
func namedSeparator(text string) (rune, string) {
	first, rest, _ := strings.Cut(text, "\n")
	first = strings.Trim(first, "\"\r")
	if len(first) > 4 && strings.EqualFold(first[:4], "sep=") && strings.Trim(first[4:], first[4:5]) == "" {
		return rune(first[4]), rest
	}
	return 0, text
}

// likeliestSeparator prefers the one that gives the caller's columns, and then the one that gives the most rows of equal width.
func likeliestSeparator(text string, options Options) rune {
	best, bestScore := ',', []int(nil)
	for _, separator := range ",\t;|" {
		reader := newReader(text, separator)
		reader.LazyQuotes = true
		score, rowsOfWidth := []int{0, 0, 0}, map[int]int{}
		for rows := 0; rows < headerSearch; {
			cells, err := reader.Read()
			if err != nil {
				break
			}
			if !slices.ContainsFunc(cells, isFilled) {
				continue
			}
			rows++
			rowsOfWidth[len(cells)]++
			own := []int{countFound(options.all(), cells), 0, len(cells)}
			if own[0] == 0 && len(cells) == 1 {
				continue
			} else if own[0] == 0 {
				own[1] = rowsOfWidth[len(cells)]
			}
			if slices.Compare(own, score) > 0 {
				score = own
			}
		}
		if slices.Compare(score, bestScore) > 0 {
			best, bestScore = separator, score
		}
	}
	return best
}

// withoutTextFormula gives 007 for ="007", which is how exports keep Excel from dropping zeros.
func withoutTextFormula(cell string) string {
	if rest, opens := strings.CutPrefix(cell, `="`); opens {
		if text, closes := strings.CutSuffix(rest, `"`); closes && !strings.Contains(text, `"`) {
			return text
		}
	}
	return cell
}
