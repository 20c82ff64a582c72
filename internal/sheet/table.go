package sheet

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"cubby/internal/fault"
)

func readTable(data []byte, options Options) (Table, *fault.Error) {
	sheets, problem := parse(data, options, MaxRows)
	if problem != nil {
		return Table{}, problem
	}
	sheet, problem := chooseSheet(sheets, options)
	if problem != nil {
		return Table{}, problem
	}
	table, problem := sheet.table(options)
	if problem != nil && len(sheets) > 1 {
		problem = fault.Note("In the sheet %q: %v", sheet.Name, problem)
	}
	return table, problem
}

// chooseSheet returns the one visible sheet with the needed columns, or else the one that comes closest.
func chooseSheet(sheets []Sheet, options Options) (Sheet, *fault.Error) {
	var closest Sheet
	var fitting, hidden []string
	most := -1
	for _, sheet := range sheets {
		if len(sheet.Rows) == 0 {
			continue
		}
		found := countFound(options.Need, sheet.findHeader(options).Cells)
		switch fits := found == len(options.Need); {
		case fits && sheet.Hidden:
			hidden = append(hidden, sheet.Name)
		case fits:
			fitting = append(fitting, sheet.Name)
		}
		if found > most && !sheet.Hidden {
			closest, most = sheet, found
		}
	}
	switch {
	case len(fitting) > 1:
		return Sheet{}, fault.Note("Each of the sheets %s could be meant. Hide the others, or copy the right one to a file of its own.", listOf(fitting))
	case len(fitting) == 0 && len(hidden) > 0:
		return Sheet{}, fault.Note("The rows are in the hidden sheet %q. Unhide it if they are meant.", hidden[0])
	case most < 0:
		return Sheet{}, fault.Note("It is empty. Put the headings in the first row and the values under them, and save it.")
	}
	return closest, nil
}

func (s Sheet) table(options Options) (Table, *fault.Error) {
	head := s.findHeader(options)
	used, problem := head.usedColumns(options)
	if problem != nil {
		return Table{}, problem
	}
	checked := slices.Sorted(maps.Keys(used))
	if problem := s.checkShape(head, checked); problem != nil {
		return Table{}, problem
	}
	var table Table
	var columns []int
	table.Columns, columns = head.names(used)
	if len(columns)*len(head.below) > maxCells {
		return Table{}, tooManyCells()
	}
	for _, row := range head.below {
		if problem := s.checkRow(row, head, checked); problem != nil {
			return Table{}, problem
		}
		cells := make([]string, len(columns))
		for i, column := range columns {
			cells[i] = row.cell(column)
			// Spaces around a heading show that the file is padded, as in "a, b".
			if heading := head.Cells[column]; s.separated && heading != strings.TrimSpace(heading) {
				cells[i] = strings.TrimSpace(cells[i])
			}
		}
		table.Rows, table.Numbers = append(table.Rows, cells), append(table.Numbers, row.Number)
	}
	return table, nil
}

// usedColumns gives the caller's name for each column that it will use.
func (h header) usedColumns(options Options) (map[int]string, *fault.Error) {
	used := map[int]string{}
	names := options.all()
	if len(names) == 0 {
		first := map[string]int{}
		for column, heading := range h.Cells {
			if !isFilled(heading) {
				continue
			}
			if other, taken := first[key(heading)]; taken {
				return nil, h.duplicate(heading, other, column)
			}
			first[key(heading)], used[column] = column, strings.TrimSpace(heading)
		}
	}
	var missing []string
	for i, name := range names {
		columns := columnsNamed(name, h.Cells)
		switch {
		case len(columns) > 1:
			return nil, h.duplicate(name, columns[0], columns[1])
		case len(columns) == 0 && i < len(options.Need):
			missing = append(missing, name)
		case len(columns) == 0:
		case used[columns[0]] == "":
			used[columns[0]] = name
		case used[columns[0]] != name:
			return nil, fault.Note("The names %q and %q mean the same column. Use one spelling.", used[columns[0]], name)
		}
	}
	if len(missing) > 0 {
		return nil, fault.Note("It has no column %s. Row %d has the headings %s. Add the column, or correct its heading.", listOf(missing), h.Number, listOf(h.Cells))
	}
	return used, nil
}

func (h header) duplicate(heading string, first, second int) *fault.Error {
	return fault.Note("The cells %s and %s both have the heading %q. Rename one.", cellName(first, h.Number), cellName(second, h.Number), short(heading))
}

// names leaves out the columns without a heading, and numbers the repeated headings that the caller does not use.
func (h header) names(used map[int]string) (names []string, columns []int) {
	seen := map[string]int{}
	for column, heading := range h.Cells {
		if !isFilled(heading) {
			continue
		}
		name, isUsed := used[column]
		if !isUsed {
			name = strings.TrimSpace(heading)
			if seen[name]++; seen[name] > 1 {
				name = fmt.Sprintf("%s (%d)", name, seen[name])
			}
		}
		names, columns = append(names, name), append(columns, column)
	}
	return names, columns
}

// listOf quotes the first few texts for a message.
func listOf(texts []string) string {
	var quoted []string
	for _, text := range texts {
		if len(quoted) == 20 {
			return strings.Join(quoted, ", ") + ", …"
		} else if isFilled(text) {
			quoted = append(quoted, fmt.Sprintf("%q", short(text)))
		}
	}
	return strings.Join(quoted, ", ")
}

func short(text string) string { return fmt.Sprintf("%.40s", strings.TrimSpace(text)) }
