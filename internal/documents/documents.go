// Package documents gives the text of a PDF, a spreadsheet or a text file. A short-lived process does the parsing,
// so that no file can take Cubby's memory or keep it busy.
package documents

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cubby/internal/fault"
	"cubby/internal/pdf"
	"cubby/internal/sheet"
)

// Document is what the worker pages and searches.
type Document struct {
	// Kind is "pdf", "sheets" or "text".
	Kind  string `json:"kind"`
	Parts []Part `json:"parts"`
}

// Part is a page, a sheet or a whole text.
type Part struct {
	Name      string `json:"name,omitempty"`
	Text      string `json:"text"`
	IsHidden  bool   `json:"isHidden,omitempty"`
	IsDamaged bool   `json:"isDamaged,omitempty"`
}

// maxTextBytes bounds a workbook's text, in which any number of cells can repeat one long value.
const maxTextBytes = 2 * sheet.MaxBytes

// parser starts the PDF engine only for a PDF.
type parser struct {
	startEngine func() (*pdf.Engine, error)
}

// file goes by the content, since sites give their exports any ending.
func (p parser) file(path string) (Document, error) {
	file, err := os.Open(path)
	if err != nil {
		return Document{}, fault.New(fault.Storage, "%s cannot be read (%v). If another program has it open, ask the user to close it.", path, err)
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, pdf.MaxBytes+1))
	if err != nil {
		return Document{}, fault.New(fault.Storage, "%s cannot be read (%v). If another program has it open, ask the user to close it.", path, err)
	}
	ending := strings.ToLower(filepath.Ext(path))
	isArchive := bytes.HasPrefix(data, []byte("PK\x03\x04"))
	switch {
	case !isArchive && pdf.Is(data):
		return p.pdf(data)
	case len(data) > sheet.MaxBytes:
		return Document{}, fault.New(fault.InvalidArgument, "%s is larger than %d MB. Export a smaller part of it.", path, sheet.MaxBytes>>20)
	case isArchive && bytes.Contains(data, []byte("xl/")), slices.Contains([]string{".xlsx", ".xls", ".et"}, ending):
		return sheets(path)
	case ending == ".pdf":
		return Document{}, fault.New(fault.InvalidArgument, "%s is damaged or no PDF. A site may have sent its sign-in page instead. It begins with %q.", path, data[:min(len(data), 40)])
	case ending == ".csv", ending == ".tsv":
		return sheets(path)
	}
	text, isText := sheet.DecodeText(data)
	if !isText || isArchive {
		return Document{}, fault.New(fault.InvalidArgument, "%s is no PDF, CSV, XLSX or text file, or its text is not in UTF-8, UTF-16 or GB18030. Ask for it in one of those forms.", path)
	}
	return Document{"text", []Part{{Text: strings.ReplaceAll(text, "\r\n", "\n")}}}, nil
}

func (p parser) pdf(data []byte) (Document, error) {
	if len(data) > pdf.MaxBytes {
		return Document{}, pdf.TooLarge()
	}
	engine, err := p.startEngine()
	if err != nil {
		return Document{}, fmt.Errorf("the PDF engine does not start: %w", err)
	}
	pages, err := engine.Read(data)
	document := Document{Kind: "pdf"}
	for _, page := range pages {
		document.Parts = append(document.Parts, Part{Text: page.Text, IsDamaged: page.IsDamaged})
	}
	return document, err
}

// sheets gives a line for each row, with tabs between the cells.
func sheets(path string) (Document, error) {
	all, err := sheet.ReadSheets(path)
	document, size := Document{"sheets", []Part{}}, 0
	oneLine := strings.NewReplacer("\r\n", " ", "\n", " ", "\r", " ", "\t", " ")
	for _, one := range all {
		lines := make([]string, len(one.Rows))
		for i, row := range one.Rows {
			for column, cell := range row.Cells {
				if size += len(cell) + 1; size > maxTextBytes {
					return Document{}, fault.New(fault.InvalidArgument, "%s has more than %d MB of text. Export a smaller part of it.", path, maxTextBytes>>20)
				}
				row.Cells[column] = oneLine.Replace(cell)
			}
			if lines[i] = strings.TrimRight(strings.Join(row.Cells, "\t"), "\t"); row.Hidden {
				lines[i] += "\t{hidden row}"
			}
		}
		document.Parts = append(document.Parts, Part{Name: one.Name, Text: strings.Join(lines, "\n"), IsHidden: one.Hidden})
	}
	return document, err
}
