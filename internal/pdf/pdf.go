// Package pdf gives the text of a PDF in reading order. PDFium finds the characters and their places, and this package makes lines of them.
package pdf

import (
	"bytes"
	"context"
	"math"
	"unicode"
	"unicode/utf16"

	"github.com/tetratelabs/wazero/api"

	"cubby/internal/fault"
)

// The limits of a PDF.
const (
	MaxBytes = 32 << 20
	MaxPages = 5000
	// maxPageCharacters is fifty times what a page of small print has.
	maxPageCharacters = 500_000
	maxTextBytes      = 20 << 20
)

// Page is the text of one page, with a line for each row and tabs between the columns.
type Page struct {
	Text      string
	IsDamaged bool
}

// Is reports whether a file's beginning is that of a PDF. Some servers put a few lines before it.
func Is(start []byte) bool {
	return bytes.HasPrefix(start, []byte("%PDF-")) || bytes.Contains(start[:min(len(start), 1024)], []byte("%PDF-")) && bytes.Contains(start, []byte(" 0 obj"))
}

// TooLarge is the refusal of a file over MaxBytes.
func TooLarge() error {
	return fault.New(fault.InvalidArgument, "The PDF is larger than %d MB. Ask for a smaller part of it, or see it with control_screenshot.", MaxBytes>>20)
}

func damaged() error {
	return fault.New(fault.InvalidArgument, "The PDF is damaged or incomplete. Download it again.")
}

func tooComplex() error {
	return fault.New(fault.InvalidArgument, "The PDF is damaged, or needs more than the %d MB of memory that reading may take. control_screenshot can show it in a tab.", maxMemory>>20)
}

// Read gives all pages. Nothing stops it while it runs, so Cubby calls it in a process that it can end.
func (e *Engine) Read(file []byte) ([]Page, error) {
	if len(file) > MaxBytes {
		return nil, TooLarge()
	}
	in, err := e.instantiate()
	if err != nil {
		return nil, err
	}
	defer func() { _ = in.module.Close(context.Background()) }()
	document, err := in.open(file)
	if err != nil {
		return nil, err
	}
	count := in.number("FPDF_GetPageCount", document)
	if count > MaxPages {
		return nil, fault.New(fault.InvalidArgument, "The PDF has %d pages, and Cubby reads up to %d. Ask for a smaller part of it.", count, MaxPages)
	}
	var pages []Page
	size, whole := 0, 0
	for index := range count {
		characters, isWhole := in.characters(document, uint64(index))
		if in.failure != nil {
			return nil, tooComplex()
		}
		page := Page{layOut(characters), !isWhole}
		if size += len(page.Text); size > maxTextBytes {
			return nil, fault.New(fault.InvalidArgument, "The PDF has more than %d MB of text. Ask for a smaller part of it.", maxTextBytes>>20)
		}
		if isWhole {
			whole++
		}
		pages = append(pages, page)
	}
	if whole == 0 {
		return nil, damaged()
	}
	return pages, nil
}

func (in *instance) open(file []byte) (document uint64, err error) {
	address := in.handle("malloc", uint64(len(file)+1))
	if address == 0 || !in.module.Memory().Write(uint32(address), file) {
		return 0, tooComplex()
	}
	if document = in.handle("FPDF_LoadMemDocument", address, uint64(len(file)), 0); document != 0 {
		return document, nil
	}
	const needsPassword, unknownEncryption = 4, 5
	switch cause := in.number("FPDF_GetLastError"); {
	case in.failure != nil:
		return 0, tooComplex()
	case cause == needsPassword, cause == unknownEncryption:
		return 0, fault.New(fault.InvalidArgument, "The PDF is locked with a password or a certificate. Ask the user for a copy without the lock.")
	}
	return 0, damaged()
}

// loadPage gives a page on which what was typed into its form is text like any other.
func (in *instance) loadPage(document, index uint64) uint64 {
	const freeText, widget = 3, 20
	page := in.handle("FPDF_LoadPage", document, index)
	for i := range in.number("FPDFPage_GetAnnotCount", page) {
		annotation := in.handle("FPDFPage_GetAnnot", page, uint64(i))
		kind := in.number("FPDFAnnot_GetSubtype", annotation)
		in.call("FPDFPage_CloseAnnot", annotation)
		if kind == freeText || kind == widget {
			in.call("FPDFPage_Flatten", page, 0)
			in.call("FPDF_ClosePage", page)
			return in.handle("FPDF_LoadPage", document, index)
		}
	}
	return page
}

// characters gives those of a page in the order in which it draws them.
func (in *instance) characters(document, index uint64) (all []character, isWhole bool) {
	page := in.loadPage(document, index)
	if page == 0 {
		return nil, false
	}
	defer in.call("FPDF_ClosePage", page)
	text := in.handle("FPDFText_LoadPage", page)
	if text == 0 {
		return nil, false
	}
	defer in.call("FPDFText_ClosePage", text)
	count := in.number("FPDFText_CountChars", text)
	if count > maxPageCharacters {
		return nil, false
	}
	all = make([]character, 0, max(count, 0))
	before := noSpace
	for i := range uint64(max(count, 0)) {
		letter := in.letter(text, i)
		switch last := len(all) - 1; {
		case unicode.IsSpace(letter) && in.number("FPDFText_IsGenerated", text, i) != 1:
			before = drawnSpace
		case letter == ' ':
			before = max(before, guessedSpace)
		case unicode.IsControl(letter):
		case utf16.IsSurrogate(letter) && last >= 0 && utf16.IsSurrogate(all[last].letter):
			all[last].letter = utf16.DecodeRune(all[last].letter, letter)
		default:
			one := in.place(text, i)
			one.letter, one.before, before = letter, before, noSpace
			all = append(all, one)
		}
	}
	return all, true
}

func (in *instance) letter(text, index uint64) rune {
	const hyphenAtLineEnd, sameInOlderBuilds = 2, 0xfffe
	letter := rune(in.number("FPDFText_GetUnicode", text, index))
	if in.number("FPDFText_HasUnicodeMapError", text, index) == 1 {
		// The code is only a glyph's number. But TeX's bitmap fonts, which have no name, number theirs as ASCII does.
		if isNameless := in.number("FPDFText_GetFontInfo", text, index, 0, 0, 0) <= 1; !isNameless || letter <= ' ' || letter > 'z' {
			return unicode.ReplacementChar
		}
	}
	if letter == hyphenAtLineEnd || letter == sameInOlderBuilds {
		return '-'
	}
	return letter
}

func (in *instance) place(text, index uint64) character {
	in.call("FPDFText_GetLooseCharBox", text, index, in.out)
	box := in.floats() // left, top, right, bottom
	in.call("FPDFText_GetMatrix", text, index, in.out)
	matrix := in.floats()
	in.call("FPDFText_GetCharOrigin", text, index, in.out, in.out+8)
	one := character{
		box: box, x: in.double(0), y: in.double(8), object: in.handle("FPDFText_GetTextObject", text, index),
		turns: (int(math.Round(math.Atan2(matrix[1], matrix[0])/(math.Pi/2))) + 4) & 3,
		size:  math.Abs(api.DecodeF64(in.call("FPDFText_GetFontSize", text, index))) * math.Hypot(matrix[2], matrix[3]),
	}
	// A bitmap font can have any nominal size.
	if height := max(math.Abs(box[1]-box[3]), math.Abs(box[2]-box[0])); one.size < height/4 {
		one.size = height
	}
	return one
}
