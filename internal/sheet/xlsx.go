package sheet

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"path"
	"strings"

	"cubby/internal/fault"
)

// What a spreadsheet can hold.
const maxRowNumber, maxColumns, maxCellLength = 1 << 20, 1 << 14, 1<<15 - 1

// maxTags bounds a part that is loaded whole, such as the styles.
const maxTags = 1_000_000

func damaged() *fault.Error {
	return fault.Note("The workbook is damaged or incomplete. Download it again, or open it in Excel or WPS and save it again.")
}

func tooLargeUnpacked() *fault.Error {
	return fault.Note("Unpacked, the workbook is too large: the limit is %d MB, and less for its formatting. Copy the values to smaller files.", maxUnpacked>>20)
}

// xlsxReader reads one workbook.
type xlsxReader struct {
	parts map[string]*zip.File
	size  *tally
	// shared has the texts that cells can refer to, and formats the number format of each style.
	shared  []string
	formats []*format
	is1904  bool
	// textBytes is the sum over the cells so far.
	textBytes int
}

func parseXLSX(data []byte, size *tally) ([]Sheet, *fault.Error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, damaged()
	}
	x := xlsxReader{parts: map[string]*zip.File{}, size: size}
	var unpacked uint64
	for _, part := range archive.File {
		// The zip reader fails on a part that is larger than it says.
		if unpacked += min(part.UncompressedSize64, maxUnpacked+1); unpacked > maxUnpacked {
			return nil, tooLargeUnpacked()
		}
		x.parts[strings.ToLower(strings.ReplaceAll(part.Name, `\`, "/"))] = part
	}
	if x.parts["xl/workbook.xml"] == nil {
		return nil, notASpreadsheet()
	}
	for _, name := range []string{"xl/workbook.xml", "xl/_rels/workbook.xml.rels", "xl/styles.xml"} {
		if bytes.Count(x.read(name), []byte("<")) > maxTags {
			return nil, tooLargeUnpacked()
		}
	}
	var contents struct {
		Options struct {
			Is1904 bool `xml:"date1904,attr"`
		} `xml:"workbookPr"`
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
	if xml.Unmarshal(x.read("xl/workbook.xml"), &contents) != nil || xml.Unmarshal(x.read("xl/_rels/workbook.xml.rels"), &links) != nil {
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
	x.is1904 = contents.Options.Is1904
	if problem := x.readFormats(); problem != nil {
		return nil, problem
	}
	if problem := x.readSharedTexts(); problem != nil {
		return nil, problem
	}
	var sheets []Sheet
	for _, entry := range contents.Sheets {
		if entry.ID == "" && entry.State == "veryHidden" {
			continue // what is left of an old macro module
		}
		sheet := Sheet{Name: entry.Name, Hidden: entry.State != "" && entry.State != "visible"}
		if problem := x.readSheet(&sheet, targets[entry.ID]); problem != nil {
			return nil, problem
		}
		delete(x.parts, targets[entry.ID]) // no part counts for two sheets
		sheets = append(sheets, sheet)
	}
	return sheets, nil
}

// read gives nothing for a part that is missing or damaged.
func (x *xlsxReader) read(name string) []byte {
	part := x.open(name)
	if part == nil {
		return nil
	}
	data, err := io.ReadAll(part)
	if err != nil {
		return nil
	}
	return data
}

func (x *xlsxReader) open(name string) io.Reader {
	if x.parts[name] == nil {
		return nil
	}
	part, err := x.parts[name].Open()
	if err != nil {
		return nil
	}
	return part
}

// walk shows each token of a part to visit, until that has a problem.
func (x *xlsxReader) walk(name string, visit func(xml.Token) *fault.Error) *fault.Error {
	const maxDepth = 100
	part := x.open(name)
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

func (x *xlsxReader) readFormats() *fault.Error {
	const name, maxFormats = "xl/styles.xml", 10_000
	var styles struct {
		Formats []struct {
			ID   uint   `xml:"numFmtId,attr"`
			Code string `xml:"formatCode,attr"`
		} `xml:"numFmts>numFmt"`
		Styles []struct {
			FormatID uint `xml:"numFmtId,attr"`
		} `xml:"cellXfs>xf"`
	}
	if x.parts[name] != nil && xml.Unmarshal(x.read(name), &styles) != nil {
		return damaged()
	} else if len(styles.Formats) > maxFormats {
		return tooLargeUnpacked()
	}
	byID := map[uint]*format{}
	for id, code := range builtInFormats {
		byID[uint(id)] = new(parseFormat(code))
	}
	for _, own := range styles.Formats {
		byID[own.ID] = new(parseFormat(own.Code))
	}
	for _, style := range styles.Styles {
		x.formats = append(x.formats, byID[style.FormatID])
	}
	return nil
}

func (x *xlsxReader) readSharedTexts() *fault.Error {
	const name = "xl/sharedstrings.xml"
	if x.parts[name] == nil {
		return nil
	}
	var text richText
	return x.walk(name, func(token xml.Token) *fault.Error {
		text.add(token)
		if end, isEnd := token.(xml.EndElement); isEnd && end.Name.Local == "si" {
			if x.shared = append(x.shared, text.take()); len(x.shared) > maxCells {
				return tooManyCells()
			}
		}
		return nil
	})
}
