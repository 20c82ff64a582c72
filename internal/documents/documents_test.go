package documents

import (
	"bytes"
	"compress/zlib"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
	"unicode"
	"unicode/utf16"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/unicode/norm"

	"cubby/internal/pdf"
)

var cacheFolder string

func TestMain(m *testing.M) {
	if Serve(os.Args[1:]) {
		return
	}
	if cacheFolder = os.Getenv("CUBBY_PDF_ENGINE"); cacheFolder == "" {
		var err error
		if cacheFolder, err = os.MkdirTemp("", "pdf-engine"); err != nil {
			panic(err)
		}
		defer func() { _ = os.RemoveAll(cacheFolder) }()
	}
	m.Run()
}

var inProcess = parser{sync.OnceValues(func() (*pdf.Engine, error) { return pdf.Start(cacheFolder) })}

func textOf(t testing.TB, document Document, err error) string {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	var texts []string
	for _, part := range document.Parts {
		texts = append(texts, part.Text)
	}
	return strings.Join(texts, "\f")
}

func write(t testing.TB, name string, content []byte) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// makePDF has a page for each content. /F is Helvetica, and /C and /K are Chinese fonts that are not embedded.
func makePDF(ofPage string, contents ...string) []byte {
	composite := func(name, encoding, ordering string) string {
		return fmt.Sprintf("<</Type/Font/Subtype/Type0/BaseFont/%s/Encoding/%s/DescendantFonts[<</Type/Font/Subtype/CIDFontType0/BaseFont/%[1]s"+
			"/CIDSystemInfo<</Registry(Adobe)/Ordering(%[3]s)/Supplement 2>>/FontDescriptor<</Type/FontDescriptor/FontName/%[1]s/Flags 6/Ascent 880/Descent -120/FontBBox[0 -200 1000 900]>>>>]>>", name, encoding, ordering)
	}
	objects := []string{"<</Type/Catalog/Pages 2 0 R>>", "", "<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>/C" +
		composite("STSong-Light", "UniGB-UCS2-H", "GB1") + "/K" + composite("SimSun", "GBK-EUC-H", "GB1") + ">>>>",
		"<</Subtype/Form/BBox[0 0 100 20]/Resources 3 0 R/Length 37>>stream\nBT /F 10 Tf 2 5 Td (Ada Wong) Tj ET  \nendstream"}
	var kids []byte
	var packed bytes.Buffer
	for i, content := range contents {
		if i == 0 || content != contents[i-1] {
			packed.Reset()
			packer := zlib.NewWriter(&packed)
			_, _ = packer.Write([]byte(content))
			_ = packer.Close()
		}
		kids = fmt.Appendf(kids, "%d 0 R ", len(objects)+1)
		objects = append(objects, fmt.Sprintf("<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Resources 3 0 R/Contents %d 0 R%s>>", len(objects)+2, ofPage),
			fmt.Sprintf("<</Filter/FlateDecode/Length %d>>stream\n%s\nendstream", packed.Len(), packed.Bytes()))
	}
	objects[1] = fmt.Sprintf("<</Type/Pages/Kids[%s]/Count %d>>", kids, len(contents))
	file, table := []byte("%PDF-1.4\n"), fmt.Appendf(nil, "xref\n0 %d\n0000000000 65535 f \n", len(objects)+1)
	for i, object := range objects {
		table = fmt.Appendf(table, "%010d 00000 n \n", len(file))
		file = fmt.Appendf(file, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return fmt.Appendf(file, "%strailer<</Root 1 0 R/Size %d>>\nstartxref\n%d\n%%%%EOF\n", table, len(objects)+1, len(file))
}

func at(x, y int, text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
		return fmt.Sprintf("BT /F 10 Tf %d %d Td (%s) Tj ET\n", x, y, text)
	}
	return fmt.Sprintf("BT /C 10 Tf %d %d Td <%s> Tj ET\n", x, y, strings.Trim(fmt.Sprintf("%04x", utf16.Encode([]rune(text))), "[]"))
}

func TestRealProducersAgreeWithPdftotext(t *testing.T) {
	inChinese := []string{"购买方：上海金龙贸易有限公司，长期客户。\n", "\nA-003\t不锈钢保温杯\t10\t88.00\n"}
	for producer, own := range map[string][]string{
		"chromium": inChinese, "libreoffice": inChinese,
		"tex": {"Café Müller confirms the final, flat fee for five shuffled files.\n", "Émile, García, François, Dvořák and Ångström"},
	} {
		document, err := inProcess.file("testdata/" + producer + ".pdf")
		got := textOf(t, document, err)
		theirs, err := os.ReadFile("testdata/" + producer + ".pdftotext")
		if err != nil {
			t.Fatal(err)
		}
		words := func(text string) []string {
			// pdftotext keeps the dotless i that TeX draws under an accent.
			return slices.Sorted(strings.FieldsSeq(norm.NFKC.String(strings.NewReplacer("\f", " ", "ı", "i").Replace(text))))
		}
		if !slices.Equal(words(got), words(string(theirs))) {
			t.Errorf("%s has the words\n%q\nand pdftotext\n%q", producer, words(got), words(string(theirs)))
		}
		for _, want := range append(own,
			"\t10\t88.00\nTotal\t1,427.50\fTerms",
			"\nA-002\tA very fine standing desk with a motor, a drawer and a cable tray, delivered to the fifth floor\t1\t1,099.50\n",
		) {
			if !strings.Contains(got, want) {
				t.Errorf("%s lacks %q:\n%s", producer, want, got)
			}
		}
		if !strings.Contains(strings.Join(strings.Fields(got), " "), "before the money arrived. Goods remain the property of the seller until they have been paid") {
			t.Errorf("%s mixes its columns:\n%s", producer, got)
		}
	}
}

func TestLayouts(t *testing.T) {
	for name, c := range map[string]struct{ ofPage, content, want string }{
		"a font that is not embedded": {"", at(50, 700, "价税合计") + at(200, 700, "88.00"), "价税合计\t88.00"},
		"the same in GBK":             {"", "BT /K 10 Tf 50 700 Td <b7a2c6b1> Tj ET", "发票"},
		"a table drawn by columns": {
			"", at(50, 700, "Net") + at(50, 688, "Tax") + at(50, 676, "Total") + at(200, 700, "10") + at(200, 688, "2") + at(200, 676, "12"), "Net\t10\nTax\t2\nTotal\t12",
		},
		"a form whose values come last": {
			"", at(20, 700, "Buyer") + at(80, 700, "Name:") + at(80, 688, "City:") + at(50, 600, "End") + at(200, 700, "Ada") + at(200, 688, "Rome"), "Buyer\tName:\tAda\nCity:\tRome\n\nEnd",
		},
		"a wrapped first cell under a heading": {
			"", at(50, 716, "Your order") + at(50, 700, "A long name of") + at(50, 688, "a product") + at(200, 700, "5.00") + at(50, 676, "Pen") + at(200, 676, "1.00"),
			"Your order\nA long name of a product\t5.00\nPen\t1.00",
		},
		"a sum without a label":  {"", at(50, 700, "Pen") + at(200, 700, "1.00") + at(200, 688, "6.00"), "Pen\t1.00\n6.00"},
		"a page on its side":     {"/Rotate 90", "0 1 -1 0 600 0 cm " + at(50, 500, "One") + at(200, 500, "1") + at(50, 488, "Two") + at(200, 488, "2"), "One\t1\nTwo\t2"},
		"a filled field":         {"/Annots[<</Subtype/Widget/FT/Tx/F 4/Rect[200 695 300 715]/AP<</N 4 0 R>>>>]", at(50, 700, "Name"), "Name\tAda Wong"},
		"an accent on no letter": {"", at(50, 700, `a\301b \302e`), "a`b ´e"},
		"text drawn twice":       {"", at(50, 700, "Bold") + at(50, 700, "Bold"), "Bold"},
		"a page with no text":    {"", "0 0 100 100 re f", ""},
	} {
		document, err := inProcess.pdf(makePDF(c.ofPage, c.content))
		if got := textOf(t, document, err); got != c.want {
			t.Errorf("%s gives %q, want %q", name, got, c.want)
		}
	}
}

func TestFilesReadAsTheyAreShown(t *testing.T) {
	book := excelize.NewFile()
	date, _ := book.NewStyle(&excelize.Style{NumFmt: 14})
	_ = book.SetSheetRow("Sheet1", "A1", &[]any{"123456789012345678901", 123456789012345, 46085, "two\nlines"})
	_ = book.SetCellStyle("Sheet1", "C1", "C1", date)
	workbook, _ := book.WriteToBuffer()
	for name, c := range map[string][2]string{
		"a.xlsx":  {workbook.String(), "123456789012345678901\t123456789012345\t2026-03-04\ttwo lines"},
		"export":  {workbook.String(), "123456789012345678901\t123456789012345\t2026-03-04\ttwo lines"},
		"a.csv":   {"No;Name\r\n\"=\"\"007\"\"\";\"a;b\"\r\n", "No\tName\n007\ta;b"},
		"gbk.txt": {"\xb7\xa2\xc6\xb1, \"a\r\nb", "发票, \"a\nb"},
	} {
		document, err := inProcess.file(write(t, name, []byte(c[0])))
		if got := textOf(t, document, err); got != c[1] {
			t.Errorf("%s gives %q, want %q", name, got, c[1])
		}
	}
}

func TestBadFilesAreRefusedWithTheirCause(t *testing.T) {
	whole, _ := os.ReadFile("testdata/libreoffice.pdf")
	for path, want := range map[string]string{
		"testdata/locked.pdf":                                                        "locked with a password",
		write(t, "cut.pdf", whole[:len(whole)/2]):                                    "damaged or incomplete",
		write(t, "page.pdf", []byte("<html>Sign in")):                                "sign-in page",
		write(t, "large.pdf", slices.Concat(whole, make([]byte, pdf.MaxBytes))):      "larger than 32 MB",
		write(t, "long.pdf", makePDF("", make([]string, pdf.MaxPages+1)...)):         "5001 pages",
		write(t, "a.png", []byte("\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00\x00")): "no PDF, CSV, XLSX or text file",
	} {
		if _, err := inProcess.file(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", filepath.Base(path), err, want)
		}
	}
}

func TestTheProcessAnswersAndIsEndedAtItsDeadline(t *testing.T) {
	reader := Reader{CacheFolder: cacheFolder}
	answer, err := reader.PDF(bytes.NewReader(makePDF("", at(50, 700, "One"), at(50, 700, "Two"))))
	var document Document
	_ = json.Unmarshal(answer, &document)
	if got := textOf(t, document, err); got != "One\fTwo" {
		t.Errorf("the process gives %q", got)
	}
	if _, err := reader.File("testdata/locked.pdf"); err == nil || !strings.Contains(err.Error(), "locked") {
		t.Errorf("a locked file gives %v", err)
	}
	reader.limit = time.Millisecond
	if _, err := reader.PDF(bytes.NewReader(longPDF(50, 55))); err == nil || !strings.Contains(err.Error(), "not read within") {
		t.Errorf("a slow file gives %v", err)
	}
}

func longPDF(pages, rows int) []byte {
	var content strings.Builder
	for row := range rows {
		y := 760 - 13*row
		content.WriteString(at(40, y, fmt.Sprint("SO-", row)) + at(120, y, "A standing desk with a motor and a drawer") + at(450, y, "1,099.50"))
	}
	return makePDF("", slices.Repeat([]string{content.String()}, pages)...)
}

// BenchmarkSizes compares each document with a tenth of it. The time includes the process.
func BenchmarkSizes(b *testing.B) {
	workbook := func(rows int) []byte {
		book := excelize.NewFile()
		for row := range rows {
			_ = book.SetSheetRow("Sheet1", fmt.Sprint("A", row+1), &[]any{fmt.Sprint("SO-", row), "上海金龙贸易", row, 12.5, "Paid"})
		}
		content, _ := book.WriteToBuffer()
		return content.Bytes()
	}
	reader := Reader{CacheFolder: cacheFolder}
	_, _ = reader.File("testdata/chromium.pdf") // compiles the engine
	for _, path := range []string{write(b, "50.pdf", longPDF(50, 55)), write(b, "500.pdf", longPDF(500, 55)), write(b, "5000.xlsx", workbook(5000)), write(b, "50000.xlsx", workbook(50_000))} {
		b.Run(filepath.Base(path), func(b *testing.B) {
			for b.Loop() {
				if _, err := reader.File(path); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
