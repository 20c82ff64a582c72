package documents

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"io"
	"os"
	"strings"
	"testing"
	"time"
)

// skipUnlessSoak keeps what takes half a minute for scripts/soak.sh, which also caps the memory.
func skipUnlessSoak(t *testing.T) {
	if os.Getenv("CUBBY_SOAK") == "" {
		t.Skip("scripts/soak.sh runs this")
	}
}

// expectRefusal wants Cubby's own refusal. A process that has run out of memory gives another.
func expectRefusal(t *testing.T, path string, anyOf ...string) {
	t.Helper()
	start := time.Now()
	_, err := Reader{CacheFolder: cacheFolder}.File(path)
	t.Logf("after %v: %v", time.Since(start).Round(time.Millisecond), err)
	for _, want := range anyOf {
		if err != nil && strings.Contains(err.Error(), want) {
			return
		}
	}
	t.Errorf("%s gives %v, want %q", path, err, anyOf)
}

// makeWorkbook has one sheet that repeats a row. A cell of the type "s" with the value 0 shows the shared text.
func makeWorkbook(row string, count int, shared string) []byte {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	archive.RegisterCompressor(zip.Deflate, func(to io.Writer) (io.WriteCloser, error) { return flate.NewWriter(to, flate.BestSpeed) })
	add := func(name, text string) io.Writer {
		part, _ := archive.Create(name)
		_, _ = io.WriteString(part, text)
		return part
	}
	add("xl/workbook.xml", `<workbook xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main" xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"><sheets><sheet name="A" sheetId="1" r:id="a"/></sheets></workbook>`)
	add("xl/_rels/workbook.xml.rels", `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"><Relationship Id="a" Target="worksheets/sheet1.xml"/></Relationships>`)
	add("_rels/.rels", `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">`+
		`<Relationship Id="a" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument" Target="xl/workbook.xml"/></Relationships>`)
	add("[Content_Types].xml", `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"/>`)
	add("xl/sharedStrings.xml", `<sst xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><si><t>`+shared+"</t></si></sst>")
	rows, one := add("xl/worksheets/sheet1.xml", "<worksheet><sheetData>"), []byte("<row>"+row+"</row>")
	for range count {
		_, _ = rows.Write(one)
	}
	_, _ = io.WriteString(rows, "</sheetData></worksheet>")
	_ = archive.Close()
	return file.Bytes()
}

func TestFarPastTheSizeOfADocument(t *testing.T) {
	for start, want := range map[string]string{"%PDF-1.4\n": "larger than 32 MB", "Dear Ann,": "larger than 20 MB"} {
		path := write(t, "large", []byte(start))
		if err := os.Truncate(path, 1<<30); err != nil {
			t.Fatal(err)
		}
		expectRefusal(t, path, want)
	}
}

func TestFarPastTheLimitsOfAPDF(t *testing.T) {
	skipUnlessSoak(t)
	expectRefusal(t, write(t, "pages.pdf", makePDF("", make([]string, 50_000)...)), "50000 pages")
	// The page draws its one content a thousand times, which unpacks to a gigabyte.
	repeated := "/Contents[" + strings.Repeat("6 0 R ", 1000) + "]"
	expectRefusal(t, write(t, "packed.pdf", makePDF(repeated, strings.Repeat(at(50, 700, "One"), 30_000))), "256 MB of memory")
}

func TestFarPastTheTextOfAPDF(t *testing.T) {
	skipUnlessSoak(t)
	expectRefusal(t, write(t, "text.pdf", longPDF(2500, 550)), "more than 20 MB of text", "not read within 25s")
}

func TestFarPastTheLimitsOfASpreadsheet(t *testing.T) {
	skipUnlessSoak(t)
	const number = "<c><v>1</v></c>"
	expectRefusal(t, write(t, "rows.csv", bytes.Repeat([]byte("1\n"), 10_000_000)), "more than 100000 rows")
	expectRefusal(t, write(t, "cells.csv", bytes.Repeat([]byte("1,"), 10_000_000)), "more than 2000000 cells")
	expectRefusal(t, write(t, "rows.xlsx", makeWorkbook(number, 1_000_000, "")), "more than 100000 rows")
	expectRefusal(t, write(t, "cells.xlsx", makeWorkbook(`<c r="XFD1"><v>1</v></c>`, 100_000, "")), "more than 2000000 cells")
	expectRefusal(t, write(t, "packed.xlsx", makeWorkbook(strings.Repeat(" ", 1<<20), 1000, "")), "Unpacked")
	for count, want := range map[int]string{3000: "more than 40 MB of text", 100_000: "Unpacked"} {
		expectRefusal(t, write(t, "text.xlsx", makeWorkbook(`<c t="s"><v>0</v></c>`, count, strings.Repeat("x", 30_000))), want)
	}

	atTheLimit := write(t, "full.xlsx", makeWorkbook(strings.Repeat(number, 20), 100_000, ""))
	if answer, err := (Reader{CacheFolder: cacheFolder}).File(atTheLimit); err != nil || bytes.Count(answer, []byte("1")) != 2_000_000 {
		t.Errorf("a workbook at the limits gives %d bytes and %v", len(answer), err)
	}
}
