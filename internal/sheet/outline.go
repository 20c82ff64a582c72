package sheet

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"math"
	"path"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"cubby/internal/fault"
)

// The library's row reader gives only text: it tells nothing of types and merged cells, and takes broken XML for the end of a sheet.
// Its other calls load a whole sheet, at many times its size. So a first pass learns those things, and applies the limits.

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

// maxTags bounds a part that the library loads whole, such as the styles.
const maxTags = 1_000_000

type outliner struct {
	parts map[string]*zip.File
	size  *tally
	// shared has the length of each text that cells can refer to, and text the sum over the cells.
	shared []int
	text   int
}

// outline returns the sheets with all but the text of their cells.
func outline(archive *zip.Reader, size *tally) ([]Sheet, *fault.Error) {
	o := outliner{parts: map[string]*zip.File{}, size: size}
	var unpacked uint64
	for _, part := range archive.File {
		// The zip reader fails on a part that is larger than it says.
		if unpacked += min(part.UncompressedSize64, maxUnpacked+1); unpacked > maxUnpacked {
			return nil, tooLargeUnpacked()
		}
		o.parts[strings.ToLower(strings.ReplaceAll(part.Name, `\`, "/"))] = part
	}
	if o.parts["xl/workbook.xml"] == nil {
		return nil, notASpreadsheet()
	}
	for _, name := range []string{"xl/workbook.xml", "xl/_rels/workbook.xml.rels", "xl/styles.xml", "xl/theme/theme1.xml"} {
		if bytes.Count(o.read(name), []byte("<")) > maxTags {
			return nil, tooLargeUnpacked()
		}
	}
	var book struct {
		Sheets []struct {
			Name  string `xml:"name,attr"`
			State string `xml:"state,attr"`
			ID    string `xml:"id,attr"`
		} `xml:"sheets>sheet"`
	}
	var links struct {
		Relationship []struct {
			ID     string `xml:"Id,attr"`
			Target string `xml:",attr"`
		}
	}
	if xml.Unmarshal(o.read("xl/workbook.xml"), &book) != nil || xml.Unmarshal(o.read("xl/_rels/workbook.xml.rels"), &links) != nil {
		return nil, damaged()
	}
	targets := map[string]string{}
	for _, link := range links.Relationship {
		target := strings.ToLower(strings.ReplaceAll(link.Target, `\`, "/"))
		if !path.IsAbs(target) {
			target = "/xl/" + target
		}
		targets[link.ID] = path.Clean(target)[1:]
	}
	if problem := o.measureSharedTexts(); problem != nil {
		return nil, problem
	}
	var sheets []Sheet
	for _, entry := range book.Sheets {
		sheet := Sheet{Name: entry.Name, Hidden: entry.State != "" && entry.State != "visible"}
		if problem := o.outlineSheet(&sheet, targets[entry.ID]); problem != nil {
			return nil, problem
		}
		delete(o.parts, targets[entry.ID]) // no part counts for two sheets
		sheets = append(sheets, sheet)
	}
	return sheets, nil
}

// read gives nothing for a part that is missing or damaged.
func (o *outliner) read(name string) []byte {
	part := o.open(name)
	if part == nil {
		return nil
	}
	data, err := io.ReadAll(part)
	if err != nil {
		return nil
	}
	return data
}

func (o *outliner) open(name string) io.Reader {
	if o.parts[name] == nil {
		return nil
	}
	part, err := o.parts[name].Open()
	if err != nil {
		return nil
	}
	return part
}

// walk shows each token of a part to visit, until that has a problem.
func (o *outliner) walk(name string, visit func(xml.Token) *fault.Error) *fault.Error {
	const maxDepth = 100
	part := o.open(name)
	if part == nil {
		return damaged()
	}
	decoder := xml.NewDecoder(part)
	for depth := 0; depth < maxDepth; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) && decoder.InputOffset() > 0 {
			return nil
		} else if err != nil {
			break
		}
		switch token.(type) {
		case xml.StartElement:
			depth++
		case xml.EndElement:
			depth--
		}
		if problem := visit(token); problem != nil {
			return problem
		}
	}
	return damaged()
}

func (o *outliner) measureSharedTexts() *fault.Error {
	const name = "xl/sharedstrings.xml"
	if o.parts[name] == nil {
		return nil
	}
	pieces := 0
	return o.walk(name, func(token xml.Token) *fault.Error {
		switch token := token.(type) {
		case xml.StartElement:
			if token.Name.Local == "si" {
				o.shared = append(o.shared, 0)
			}
			if token.Name.Local == "si" || token.Name.Local == "r" {
				if pieces++; pieces > maxCells {
					return tooManyCells()
				}
			}
		case xml.CharData:
			if len(o.shared) > 0 {
				o.shared[len(o.shared)-1] += len(token)
			}
		}
		return nil
	})
}

// storedCell is a cell as the file has it.
type storedCell struct {
	column              int
	kind, value         string
	hasFormula, hasText bool
}

func (o *outliner) outlineSheet(sheet *Sheet, part string) *fault.Error {
	var row Row
	var cell storedCell
	var inside string
	return o.walk(part, func(token xml.Token) *fault.Error {
		switch token := token.(type) {
		case xml.StartElement:
			switch inside = token.Name.Local; inside {
			case "row":
				number := row.Number + 1
				if given := attribute(token, "r"); given != "" {
					number, _ = strconv.Atoi(given)
				}
				if number <= row.Number || number > excelize.TotalRows {
					return damaged()
				}
				hidden, _ := strconv.ParseBool(attribute(token, "hidden"))
				row, cell = Row{Number: number, Hidden: hidden || attribute(token, "ht") == "0"}, storedCell{column: -1}
			case "c":
				column := cell.column + 1
				if given := attribute(token, "r"); given != "" {
					column, _ = position(given)
				}
				if column <= cell.column || column >= excelize.MaxColumns {
					return damaged()
				}
				cell = storedCell{column: column, kind: attribute(token, "t")}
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
				cell.value = string(bytes.TrimSpace(token))
			}
			cell.hasText = cell.hasText || inside == "t" || inside == "v"
		case xml.EndElement:
			inside = ""
			if token.Name.Local == "c" && (cell.hasText || cell.hasFormula) {
				return o.addCell(&row, cell)
			} else if token.Name.Local == "row" && len(row.kinds) > 0 {
				return o.addRow(sheet, row)
			}
		}
		return nil
	})
}

func (o *outliner) addRow(sheet *Sheet, row Row) *fault.Error {
	sheet.Rows = append(sheet.Rows, row)
	return o.size.addRow(len(row.kinds))
}

func (o *outliner) addCell(row *Row, cell storedCell) *fault.Error {
	kind := textCell
	switch {
	case cell.hasFormula && !cell.hasText && cell.kind != "str":
		kind = uncalculatedCell
	case cell.kind == "e":
		kind = errorCell
	case cell.kind == "s":
		index, err := strconv.Atoi(cell.value)
		if err != nil || index < 0 || index >= len(o.shared) {
			return damaged()
		}
		if o.text += o.shared[index]; o.text > maxUnpacked {
			return tooLargeUnpacked()
		}
	case cell.kind == "" || cell.kind == "n":
		kind = numberCell
		if number, _ := strconv.ParseFloat(cell.value, 64); math.Abs(number) >= 1e15 {
			kind = longNumberCell
		}
	}
	row.kinds = append(append(row.kinds, make([]cellKind, cell.column-len(row.kinds))...), kind)
	return nil
}

func attribute(element xml.StartElement, name string) string {
	for _, attr := range element.Attr {
		if attr.Name.Local == name {
			return attr.Value
		}
	}
	return ""
}

// position gives a negative column for a bad name.
func position(name string) (column, row int) {
	column, row, err := excelize.CellNameToCoordinates(name)
	if err != nil {
		return -1, 0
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
