package sheet

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"cubby/internal/fault"
)

// decode reads what has a byte order mark, UTF-8, and the GB18030 of Chinese Excel and WPS.
// Neither of the last two names itself, so this one choice between them is unavoidable.
func decode(data []byte) (string, *fault.Error) {
	unmarked, isUTF8 := unicode.UTF8, utf8.Valid(data)
	if !isUTF8 && isChinese(data) {
		unmarked = simplifiedchinese.GB18030
	}
	text, _, _ := transform.String(unicode.BOMOverride(unmarked.NewDecoder()), string(data)) // it replaces what it cannot read
	damage := strings.IndexFunc(text, func(r rune) bool { return r == 0 || r == utf8.RuneError && !isUTF8 })
	if damage >= 0 {
		return "", fault.Note(`Line %d is damaged, or in an encoding that the file does not name. Save the file as an Excel workbook (.xlsx) or as "CSV UTF-8".`,
			1+strings.Count(text[:damage], "\n"))
	}
	return text, nil
}

// isChinese says whether half the characters are among the common ones of GB18030.
// Other code pages often decode without an error too: a Western "Müller" would become "M黮ler".
func isChinese(data []byte) bool {
	common, all := 0, 0
	for i := 0; i+1 < len(data); i++ {
		if data[i] < utf8.RuneSelf {
			continue
		}
		if all++; data[i] >= 0xa1 && data[i] <= 0xd7 && data[i+1] >= 0xa1 {
			common++
		}
		i++
	}
	return common > 0 && 2*common >= all
}

// DecodeText reads a text file in the encodings that a CSV file may have.
func DecodeText(data []byte) (text string, isText bool) {
	text, problem := decode(data)
	return text, problem == nil
}
