package sheet

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"fmt"
	"strings"
	"unicode/utf16"

	"github.com/mattn/go-runewidth"

	"cubby/internal/fault"
	"cubby/internal/lazy"
)

const (
	schemas       = "http://schemas.openxmlformats.org/"
	mainSchema    = schemas + "spreadsheetml/2006/main"
	linkSchema    = schemas + "officeDocument/2006/relationships"
	contentPrefix = "application/vnd.openxmlformats-officedocument.spreadsheetml."
	linksStart    = `<Relationships xmlns="` + schemas + `package/2006/relationships">`

	contentTypes = `<Types xmlns="` + schemas + `package/2006/content-types">` +
		`<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>` +
		`<Default Extension="xml" ContentType="application/xml"/>` +
		`<Override PartName="/xl/workbook.xml" ContentType="` + contentPrefix + `sheet.main+xml"/>` +
		`<Override PartName="/xl/worksheets/sheet1.xml" ContentType="` + contentPrefix + `worksheet+xml"/>` +
		`<Override PartName="/xl/sharedStrings.xml" ContentType="` + contentPrefix + `sharedStrings+xml"/>` +
		`<Override PartName="/xl/styles.xml" ContentType="` + contentPrefix + `styles+xml"/></Types>`
	packageLinks = linksStart + `<Relationship Id="rId1" Type="` + linkSchema + `/officeDocument" Target="xl/workbook.xml"/></Relationships>`
	workbook     = `<workbook xmlns="` + mainSchema + `" xmlns:r="` + linkSchema + `"><sheets><sheet name="Sheet1" sheetId="1" r:id="rId1"/></sheets></workbook>`
	bookLinks    = linksStart + `<Relationship Id="rId1" Type="` + linkSchema + `/worksheet" Target="worksheets/sheet1.xml"/>` +
		`<Relationship Id="rId2" Type="` + linkSchema + `/sharedStrings" Target="sharedStrings.xml"/>` +
		`<Relationship Id="rId3" Type="` + linkSchema + `/styles" Target="styles.xml"/></Relationships>`
	// Style 1 has the format "Text", so that a cell also stays text when it is edited. Style 2 is the same in bold.
	styles = `<styleSheet xmlns="` + mainSchema + `">` +
		`<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>` +
		`<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>` +
		`<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>` +
		`<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>` +
		`<cellXfs count="3"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>` +
		`<xf numFmtId="49" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>` +
		`<xf numFmtId="49" fontId="1" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"/></cellXfs>` +
		`<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`
)

// Excel takes a workbook with more links, or longer ones, for damaged. Such an address stays plain text.
const maxLinks, maxLinkLength = 65_000, 2000

// webAddress leaves out files and programs, which a click must not start.
var webAddress = lazy.Regexp(`^https?://[\w.:-]+/([\w.~:/?#@!$&'()*+,;=-]|%[0-9A-Fa-f]{2})*$`)

// XLSX returns a workbook in which every cell is text. It refuses a table that a spreadsheet cannot hold.
func XLSX(table Table) ([]byte, error) {
	const minWidth, maxWidth = 8, 60
	rows := table.withHeader()
	var cells, texts, columns, links, targets bytes.Buffer
	var widths []int
	count, linkCount := 0, 0
	for r, row := range rows {
		if r >= maxRowNumber || len(row) > maxColumns {
			return nil, fault.New(fault.InvalidArgument, "A workbook holds at most %d rows and %d columns. Save the table as CSV.", maxRowNumber, maxColumns)
		}
		style := 1
		if r == 0 && len(table.Columns) > 0 {
			style = 2
		}
		fmt.Fprintf(&cells, `<row r="%d">`, r+1)
		for c, cell := range row {
			if c == len(widths) {
				widths = append(widths, minWidth)
			}
			if cell == "" {
				continue
			}
			if len(cell) > maxCellLength && len(utf16.Encode([]rune(cell))) > maxCellLength {
				return nil, fault.New(fault.InvalidArgument, "The cell %s has more than the %d characters that a workbook's cell holds. Save the table as CSV.", cellName(c, r+1), maxCellLength)
			}
			widths[c] = max(widths[c], runewidth.StringWidth(cell[:min(len(cell), 2*maxWidth)]))
			fmt.Fprintf(&cells, `<c r="%s" s="%d" t="s"><v>%d</v></c>`, cellName(c, r+1), style, count)
			texts.WriteString(`<si><t xml:space="preserve">`)
			_ = xml.EscapeText(&texts, []byte(escaped(cell))) // a buffer does not fail
			texts.WriteString(`</t></si>`)
			count++
			if c >= len(row)-table.LinkColumns && linkCount < maxLinks && len(cell) <= maxLinkLength && webAddress().MatchString(cell) {
				linkCount++
				fmt.Fprintf(&links, `<hyperlink ref="%s" r:id="rId%d"/>`, cellName(c, r+1), linkCount)
				fmt.Fprintf(&targets, `<Relationship Id="rId%d" Type="%s/hyperlink" Target="%s" TargetMode="External"/>`,
					linkCount, linkSchema, strings.ReplaceAll(cell, "&", "&amp;"))
			}
		}
		cells.WriteString(`</row>`)
	}
	if len(widths) > 0 {
		columns.WriteString(`<cols>`)
		for c, width := range widths {
			fmt.Fprintf(&columns, `<col min="%d" max="%[1]d" width="%d" customWidth="1"/>`, c+1, min(width, maxWidth)+2)
		}
		columns.WriteString(`</cols>`)
	}
	afterCells := ""
	if linkCount > 0 {
		afterCells = `<hyperlinks>` + links.String() + `</hyperlinks>`
	}
	return pack([][2]string{
		{"[Content_Types].xml", contentTypes},
		{"_rels/.rels", packageLinks},
		{"xl/workbook.xml", workbook},
		{"xl/_rels/workbook.xml.rels", bookLinks},
		{"xl/styles.xml", styles},
		{"xl/sharedStrings.xml", `<sst xmlns="` + mainSchema + `">` + texts.String() + `</sst>`},
		{"xl/worksheets/sheet1.xml", `<worksheet xmlns="` + mainSchema + `" xmlns:r="` + linkSchema + `">` +
			columns.String() + `<sheetData>` + cells.String() + `</sheetData>` + afterCells + `</worksheet>`},
		{"xl/worksheets/_rels/sheet1.xml.rels", linksStart + targets.String() + `</Relationships>`},
	}), nil
}

// pack zips parts, each a name and its XML.
func pack(parts [][2]string) []byte {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for _, part := range parts {
		content, _ := archive.Create(part[0]) // a buffer does not fail
		_, _ = content.Write([]byte(xml.Header + part[1]))
	}
	_ = archive.Close()
	return file.Bytes()
}

// escaped writes what XML cannot hold as _xHHHH_, and likewise the underscore of text that would be read as such.
func escaped(cell string) string {
	var out strings.Builder
	for i, r := range cell {
		looksEscaped := strings.HasPrefix(cell[i:], "_x") && i+2 < len(cell) && strings.ContainsRune("0123456789abcdefABCDEF", rune(cell[i+2]))
		if looksEscaped || r < ' ' && r != '\t' && r != '\n' || r == 0xfffe || r == 0xffff {
			fmt.Fprintf(&out, "_x%04X_", r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}
