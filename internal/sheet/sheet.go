// Package sheet reads and writes spreadsheets, as CSV and as XLSX.
package sheet

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"

	"cubby/internal/fault"
)

// The limits of a file. Rows and cells are counted over all its sheets, and empty rows do not count.
const (
	// MaxBytes is the size of a file.
	MaxBytes = 20 << 20
	// MaxRows is the number of rows under the header that ReadFile accepts.
	MaxRows = 10_000
	// MaxSheetRows is the number of rows that ReadSheets accepts.
	MaxSheetRows = 100_000

	maxCells    = 2_000_000
	maxUnpacked = 100 << 20
)

// Table is rows of text under a header.
type Table struct {
	Columns []string
	// Rows that were read have one cell for each column.
	Rows [][]string
	// Numbers has the number that a spreadsheet shows beside each row. Writing ignores it.
	Numbers []int
	// LinkColumns is how many of the last columns hold addresses, which a workbook makes links.
	LinkColumns int
}

// Options names the columns that the caller will use. They help to find the header and the sheet,
// match headings whatever their letter case and spaces, and keep the caller's spelling in the table.
// Only these columns are checked for damaged values, or all if none is named.
type Options struct {
	Need     []string
	Optional []string
}

// Sheet is one sheet as it is. A CSV file has one, without a name.
type Sheet struct {
	Name   string
	Hidden bool
	// Rows leaves out the empty ones.
	Rows []Row

	merged []area
	// separated says that a separator in the wrong place shifts the cells after it.
	separated bool
}

// Row has its cells from column A on, as the spreadsheet shows them. Merged cells have their text in the first.
type Row struct {
	Number int
	Hidden bool
	Cells  []string

	kinds []cellKind
}

// ReadFile reads the one table of a CSV or XLSX file. Where it would have to guess, it refuses.
func ReadFile(path string, options Options) (Table, error) {
	data, problem := load(path)
	if problem != nil {
		return Table{}, refusal(path, problem)
	}
	table, problem := readTable(data, options)
	return table, refusal(path, problem)
}

// ReadSheets reads all sheets of a CSV or XLSX file, with their hidden rows and error values.
func ReadSheets(path string) ([]Sheet, error) {
	data, problem := load(path)
	if problem != nil {
		return nil, refusal(path, problem)
	}
	sheets, problem := parse(data, Options{}, MaxSheetRows)
	return sheets, refusal(path, problem)
}

func refusal(path string, problem *fault.Error) error {
	if problem == nil {
		return nil
	}
	return fault.New(fault.InvalidArgument, "Cubby cannot use %s. %v", path, problem)
}

func load(path string) ([]byte, *fault.Error) {
	if name, isLock := strings.CutPrefix(filepath.Base(path), "~$"); isLock {
		return nil, fault.Note("It is only the mark that Excel leaves beside an open workbook. Use %s.", name)
	}
	// Opening a pipe would wait for ever.
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, unreadable(err)
	case !info.Mode().IsRegular():
		return nil, notASpreadsheet()
	case info.Size() > MaxBytes:
		return nil, fault.Note("It is larger than %d MB. Split it into smaller files.", MaxBytes>>20)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, unreadable(err)
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, info.Size()+1))
	if err != nil {
		return nil, unreadable(err)
	}
	if int64(len(data)) != info.Size() {
		return nil, fault.Note("It is still being written. Try again when it has been saved.")
	}
	return data, nil
}

func unreadable(err error) *fault.Error {
	const sharingViolation, lockViolation = syscall.Errno(32), syscall.Errno(33)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return fault.Note("There is no such file. Check its name and its folder.")
	case runtime.GOOS == "windows" && (errors.Is(err, sharingViolation) || errors.Is(err, lockViolation)):
		return fault.Note("It is open in another program, such as Excel or WPS. Save and close it there, then try again.")
	}
	return fault.Note("It cannot be read (%v). Copy it to a folder of your own, and use the copy.", err)
}

func notASpreadsheet() *fault.Error {
	return fault.Note("It is neither CSV nor XLSX. Open it in Excel or WPS, and save it as an Excel workbook (.xlsx).")
}

// parse goes by the content, since sites give their exports any ending.
func parse(data []byte, options Options, maxRows int) ([]Sheet, *fault.Error) {
	const zipFile, compoundFile = "PK\x03\x04", "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
	size := &tally{maxRows: maxRows}
	switch {
	case bytes.HasPrefix(data, []byte(zipFile)):
		return parseXLSX(data, size)
	case bytes.HasPrefix(data, []byte("%PDF-")):
		return nil, notASpreadsheet()
	case !bytes.HasPrefix(data, []byte(compoundFile)):
		return parseCSV(data, options, size)
	case bytes.Contains(data, []byte(strings.Join(strings.Split("EncryptedPackage", ""), "\x00"))): // a stream's name, in UTF-16
		return nil, fault.Note("It has a password. Save a copy without one.")
	}
	return nil, fault.Note("It has the old .xls or .et format. Open it in Excel or WPS, and save it as an Excel workbook (.xlsx).")
}

// tally holds a file to the limits while it is read.
type tally struct{ maxRows, rows, cells int }

func (t *tally) addRow(cells int) *fault.Error {
	t.rows++
	t.cells += cells
	switch {
	case t.rows > t.maxRows+headerSearch:
		return tooManyRows(t.maxRows)
	case t.cells > maxCells:
		return tooManyCells()
	}
	return nil
}

func tooManyRows(limit int) *fault.Error {
	return fault.Note("It has more than %d rows, over all its sheets. Split it into smaller files.", limit)
}

func tooManyCells() *fault.Error {
	return fault.Note("It has more than %d cells. Split it into smaller files.", maxCells)
}

func isFilled(cell string) bool { return strings.TrimSpace(cell) != "" }

func (r Row) isEmpty() bool { return !slices.ContainsFunc(r.Cells, isFilled) }

func (r Row) cell(column int) string {
	if column < len(r.Cells) {
		return r.Cells[column]
	}
	return ""
}
