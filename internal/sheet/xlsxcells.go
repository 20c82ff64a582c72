package sheet

import (
	"encoding/xml"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf16"
	"unicode/utf8"

	"cubby/internal/fault"
)

type cellKind byte

const (
	textCell cellKind = iota
	numberCell
	// longNumberCell has more than the 15 digits that a spreadsheet keeps.
	longNumberCell
	errorCell
	uncalculatedCell
)

// area has rows from 1 and columns from 0.
type area struct{ top, left, bottom, right int }

// storedCell is a cell as the file has it.
type storedCell struct {
	column, style       int
	kind, value         string
	hasFormula, hasText bool
}

func (x *xlsxReader) readSheet(sheet *Sheet, part string) *fault.Error {
	var row Row
	var cell storedCell
	var inside string
	var content richText
	return x.walk(part, func(token xml.Token) *fault.Error {
		content.add(token)
		switch token := token.(type) {
		case xml.StartElement:
			switch inside = token.Name.Local; inside {
			case "row":
				number := row.Number + 1
				if given := attribute(token, "r"); given != "" {
					number, _ = strconv.Atoi(given)
				}
				if number <= row.Number || number > maxRowNumber {
					return damaged()
				}
				hidden, _ := strconv.ParseBool(attribute(token, "hidden"))
				row, cell = Row{Number: number, Hidden: hidden || attribute(token, "ht") == "0"}, storedCell{column: -1}
			case "c":
				column := cell.column + 1
				if given := attribute(token, "r"); given != "" {
					column, _ = position(given)
				}
				if column <= cell.column || column >= maxColumns {
					return damaged()
				}
				style, _ := strconv.Atoi(attribute(token, "s"))
				content = richText{}
				cell = storedCell{column: column, style: style, kind: attribute(token, "t")}
			case "is":
				content = richText{} // some writers put an older value before it
			case "f":
				cell.hasFormula = true
			case "mergeCell":
				var merged area
				first, last, _ := strings.Cut(attribute(token, "ref"), ":")
				merged.left, merged.top = position(first)
				if merged.right, merged.bottom = position(last); merged.left >= 0 && merged.right >= 0 {
					sheet.merged = append(sheet.merged, merged)
				}
			}
		case xml.CharData:
			if inside == "v" {
				content.text.Write(token)
			}
			cell.hasText = cell.hasText || inside == "t" || inside == "v"
		case xml.EndElement:
			inside = ""
			if token.Name.Local == "c" && (cell.hasText || cell.hasFormula) {
				cell.value = content.take()
				return x.addCell(&row, cell)
			} else if token.Name.Local == "row" && len(row.kinds) > 0 {
				return x.addRow(sheet, row)
			}
		}
		return nil
	})
}

func (x *xlsxReader) addRow(sheet *Sheet, row Row) *fault.Error {
	problem := x.size.addRow(len(row.kinds))
	for len(row.Cells) > 0 && row.Cells[len(row.Cells)-1] == "" && row.kinds[len(row.Cells)-1] != uncalculatedCell {
		row.Cells = row.Cells[:len(row.Cells)-1]
	}
	if !row.isEmpty() || slices.Contains(row.kinds, uncalculatedCell) {
		sheet.Rows = append(sheet.Rows, row)
	}
	return problem
}

func (x *xlsxReader) addCell(row *Row, cell storedCell) *fault.Error {
	text, kind, isWhole := x.show(cell)
	gap := cell.column - len(row.kinds)
	if !isWhole || gap < 0 {
		return damaged()
	}
	if x.textBytes += len(text); x.textBytes > maxUnpacked {
		return tooLargeUnpacked()
	}
	row.kinds = append(append(row.kinds, make([]cellKind, gap)...), kind)
	row.Cells = append(append(row.Cells, make([]string, gap)...), text)
	return nil
}

// show gives a cell as the spreadsheet shows it.
func (x *xlsxReader) show(cell storedCell) (text string, kind cellKind, isWhole bool) {
	var own format
	if cell.style >= 0 && cell.style < len(x.formats) && x.formats[cell.style] != nil {
		own = *x.formats[cell.style]
	}
	if cell.hasFormula && !cell.hasText && cell.kind != "str" {
		return "", uncalculatedCell, true
	}
	switch value := strings.TrimSpace(cell.value); cell.kind {
	case "s":
		index, err := strconv.Atoi(value)
		if err != nil || index < 0 || index >= len(x.shared) {
			return "", textCell, false
		}
		cell.value = x.shared[index]
	case "e":
		return value, errorCell, true
	case "b":
		isTrue, _ := strconv.ParseBool(value)
		return strings.ToUpper(strconv.FormatBool(isTrue)), textCell, true
	case "d":
		if days, isDate := daysOf(value); isDate && len(own.numbers) > 0 {
			return own.showNumber(days, false), numberCell, true
		}
	case "", "n":
		if number, err := strconv.ParseFloat(value, 64); err == nil && math.Abs(number) <= math.MaxFloat64 {
			if kind = numberCell; math.Abs(number) >= 1e15 {
				kind = longNumberCell
			}
			return own.showNumber(number, x.is1904), kind, true
		}
	}
	return own.showText(cell.value), textCell, true
}

// daysOf counts a date that is stored as ISO 8601.
func daysOf(value string) (days float64, isDate bool) {
	for _, layout := range []string{"2006-01-02T15:04:05", time.DateOnly} {
		if moment, err := time.Parse(layout, strings.TrimSuffix(value, "Z")); err == nil {
			return float64(moment.UnixMilli())/1000/secondsPerDay + day1970, true
		}
	}
	return 0, false
}

// richText joins the runs of a text, without the readings that Japanese Excel stores beside them.
type richText struct {
	text                  strings.Builder
	isInText, isInReading bool
}

func (r *richText) add(token xml.Token) {
	switch token := token.(type) {
	case xml.StartElement:
		r.isInText, r.isInReading = token.Name.Local == "t", r.isInReading || token.Name.Local == "rPh"
	case xml.EndElement:
		r.isInText, r.isInReading = false, r.isInReading && token.Name.Local != "rPh"
	case xml.CharData:
		if r.isInText && !r.isInReading {
			r.text.Write(token)
		}
	}
}

func (r *richText) take() string {
	defer r.text.Reset()
	return unescaped(r.text.String())
}

// unescaped reads each _xHHHH_, which is a unit of UTF-16.
func unescaped(text string) string {
	const length = len("_x0000_")
	if !strings.Contains(text, "_x") {
		return text
	}
	var units []uint16
	for text != "" {
		if len(text) >= length && text[:2] == "_x" && text[length-1] == '_' {
			if unit, err := strconv.ParseUint(text[2:length-1], 16, 16); err == nil {
				units, text = append(units, uint16(unit)), text[length:]
				continue
			}
		}
		r, size := utf8.DecodeRuneInString(text)
		units, text = utf16.AppendRune(units, r), text[size:]
	}
	return string(utf16.Decode(units))
}

func attribute(element xml.StartElement, name string) string {
	for _, attr := range element.Attr {
		if attr.Name.Local == name {
			return attr.Value
		}
	}
	return ""
}

// position gives column 0 and row 1 for A1, and a negative column for a bad name.
func position(name string) (column, row int) {
	name = strings.ToUpper(strings.ReplaceAll(name, "$", ""))
	digits := strings.TrimLeft(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
	letters := strings.TrimSuffix(name, digits)
	row, err := strconv.Atoi(digits)
	if err != nil || row < 1 || row > maxRowNumber || len(letters) > 3 {
		return -1, 0
	}
	for _, letter := range letters {
		column = column*26 + int(letter-'A') + 1
	}
	return column - 1, row
}

// cellName gives A1 for column 0 of row 1.
func cellName(column, row int) string {
	name := strconv.Itoa(row)
	for ; column >= 0; column = column/26 - 1 {
		name = string(rune('A'+column%26)) + name
	}
	return name
}
