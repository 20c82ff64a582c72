package sheet

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// afternoon is Wednesday, 4 March 2026, 15:00:52.
const afternoon = 46085 + 54052.0/secondsPerDay

const accounting = `_ "¥"* #,##0.00_ ;_ "¥"* \-#,##0.00_ ;_ "¥"* "-"??_ ;_ @_ `

type formatted struct {
	code   string
	number float64
	want   string
}

// likeLibreOffice is also checked against that program, with the build tag apps.
var likeLibreOffice = []formatted{
	{"General", 0.30000000000000004, "0.3"}, {"General", 123456789012345, "123456789012345"}, {"General", 0.00001234, "0.00001234"},
	{"@", 13800138000, "13800138000"}, {`General" pcs"`, -2.5, "-2.5 pcs"},
	{"0", 0.5, "1"}, {"0.00", 1.005, "1.01"}, {"0.00", -0.001, "0.00"}, {"#.##", 1, "1"}, {".00", 12.5, "12.50"},
	{"000000", 42, "000042"}, {"000-0000-0000", 13800138000, "138-0013-8000"},
	{"#,##0.00", -1234567.891, "-1,234,567.89"}, {"#,##0", 999.9996, "1,000"}, {`0.0,,"M"`, 1250000, "1.3M"}, {`0\.0,"万"`, 123456, "12.3万"},
	{"0.00%", 0.07126, "7.13%"}, {"0.00E+00", 999.9996, "1.00E+03"}, {"##0.0E+0", 0.00001234, "12.3E-6"},
	{"# ?/?", 1.5, "1 1/2"}, {"# ??/??", 0.3333333, "1/3"}, {"# ?/4", 1.99, "2"}, {"?/8", 1.5, "12/8"},
	{accounting, 1234.5, "¥1,234.50"}, {accounting, -1234.5, "¥-1,234.50"}, {accounting, 0, "¥-"},
	{`0_);[Red]\(0\)`, -3, "(3)"}, {`#,##0.00\ [$€-1]`, 5, "5.00 €"}, {`[$$-409]0.00`, -5, "-$5.00"}, {"0;-0;;@", 0, ""},
	{`[=1]"yes";[=0]"no";General`, 0, "no"}, {`[=1]"yes";[=0]"no";General`, 7, "7"}, {`[<=9999999]###\-####;\(###\)\ ###\-####`, 2125550100, "(212) 555-0100"},
	{`yyyy/m/d\ h:mm;@`, afternoon, "2026/3/4 15:00"}, {`yyyy"年"m"月"d"日"`, afternoon, "2026年3月4日"}, {"yyyymmddhhmmss", afternoon, "20260304150052"},
	{`DD\.MM\.YY`, afternoon, "04.03.26"}, {`[$-409]dddd\,\ mmmm\ d`, afternoon, "Wednesday, March 4"}, {"ddd d-mmm mmmmm", afternoon, "Wed 4-Mar M"},
	{"[$-804]aaaa", afternoon, "星期三"}, {"[$-804]aaa", afternoon, "三"}, {"[$-804]dddd mmmm", afternoon, "星期三 三月"},
	{"h:mm AM/PM", afternoon, "3:00 PM"}, {"h:mm AM/PM", 46085, "12:00 AM"}, {"mm:ss.00", 61.25 / secondsPerDay, "01:01.25"}, {"[h]:mm:ss", 1.5, "36:00:00"},
	{"yyyy-mm-dd", 46085.999999, "2026-03-04"}, {"yyyy-mm-dd hh:mm", 46085.999999, "2026-03-05 00:00"},
}

func TestNumbersReadAsTheirFormatShowsThem(t *testing.T) {
	for _, c := range slices.Concat(likeLibreOffice, []formatted{
		{"General", 123456789012345678901, "1.23456789012346E+20"},
		{"#,##0.00 EUR", 1234.5, "1234.5"}, {"USD 0.00", 1234.5, "1234.5"}, {"[ss].0", 1.0 / 24, "3600.0"},
		{builtInFormats[34], afternoon, "下午3时00分"},
		{"yyyy-mm-dd", 1, "1900-01-01"}, {"yyyy-mm-dd", -1, "-1"}, {"yyyy-mm-dd", 13800138000, "13800138000"},
		{`[>=10000]0\.0,"万";0`, -5, "-5"}, {"[DBNum2][$-804]General", 105, "105"}, {strings.Repeat("0", 256), 7, "7"},
	}) {
		if got := parseFormat(c.code).showNumber(c.number, false); got != c.want {
			t.Errorf("%v in %s is %q, want %q", c.number, c.code, got, c.want)
		}
	}
}

// formattedBook has one style for each code, counted from 0.
func formattedBook(options, rows string, codes ...string) []byte {
	var formats, styles strings.Builder
	for i, code := range codes {
		id := strconv.Itoa(164 + i)
		formats.WriteString(`<numFmt numFmtId="` + id + `" formatCode="` + strings.NewReplacer(`"`, "&quot;", "<", "&lt;").Replace(code) + `"/>`)
		styles.WriteString(`<xf numFmtId="` + id + `" applyNumberFormat="1"/>`)
	}
	return pack([][2]string{
		{"[Content_Types].xml", contentTypes},
		{"_rels/.rels", packageLinks},
		{"xl/workbook.xml", strings.Replace(workbook, "<sheets>", options+"<sheets>", 1)},
		{"xl/_rels/workbook.xml.rels", bookLinks},
		{"xl/styles.xml", `<styleSheet xmlns="` + mainSchema + `"><numFmts>` + formats.String() + `</numFmts><cellXfs>` + styles.String() + `</cellXfs></styleSheet>`},
		{"xl/sharedStrings.xml", `<sst xmlns="` + mainSchema + `"><si><r><t>東</t></r> <r><t>京</t></r><rPh><t>トウキョウ</t></rPh></si></sst>`},
		{"xl/worksheets/sheet1.xml", `<worksheet xmlns="` + mainSchema + `"><sheetData>` + rows + `</sheetData></worksheet>`},
	})
}

func TestEachKindOfCellIsRead(t *testing.T) {
	const row = `<row><c s="1"><v>44623</v></c><c s="1" t="d"><v>2026-03-05T10:00:00Z</v></c><c t="b"><v>1</v></c><c t="s"><v>0</v></c>` +
		`<c s="2" t="inlineStr"><is><t> 007_xD83D__xDE00_</t></is></c><c r="G1" t="str"><f>A1</f><v>sum</v></c><c s="99"><v>1.50</v></c></row>`
	data := formattedBook(`<workbookPr date1904="true"/>`, row, "General", "yyyy-mm-dd", `"No."@_)`)
	sheets, err := ReadSheets(saved(t, string(data)))
	want := []string{"2026-03-04", "2026-03-05", "TRUE", "東京", "No. 007😀", "", "sum", "1.5"}
	if err != nil || !slices.Equal(sheets[0].Rows[0].Cells, want) {
		t.Errorf("got %#v and %v", sheets, err)
	}
}

func FuzzFormat(f *testing.F) {
	random := rand.New(rand.NewPCG(5, 6))
	marks := strings.Fields(`0 # ? . , % / 8 E+ e- ; " \ _ * [ ] [h] [<1] [$-804] @ y m mmmmm d aaa h s AM/PM a/p General 万`)
	for range 300 {
		f.Add(randomText(random, marks, 9), random.NormFloat64()*1e5)
	}
	f.Fuzz(func(t *testing.T, code string, number float64) {
		for _, value := range []string{strconv.FormatFloat(number, 'g', -1, 64), "0", "1.7976931348623157e308", "5e-324", "NaN"} {
			reader := xlsxReader{formats: []*format{new(parseFormat(code))}, is1904: len(code)%2 == 0}
			if text, _, isWhole := reader.show(storedCell{value: value}); !isWhole || len(text) > 10_000 {
				t.Errorf("%s in %s is %q", value, code, text)
			}
		}
	})
}
