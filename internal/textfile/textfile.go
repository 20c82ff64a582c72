// Package textfile reads text as people's editors save it, and writes it back the same way.
package textfile

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"cubby/internal/fault"
)

// File is a decoded text file.
type File struct {
	Path string
	// Text is UTF-8 without a byte order mark.
	Text []byte

	encoding encoding.Encoding
}

// encodings are those that unicode.BOMOverride reads.
var encodings = []encoding.Encoding{
	unicode.UTF8, unicode.UTF8BOM,
	unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
}

// Decode accepts UTF-8, and UTF-16 with a byte order mark.
func Decode(path string, data []byte) (File, error) {
	text, _, _ := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data) // it replaces what it cannot read
	file := File{Path: path, Text: text}
	// The decoder reports neither its choice nor damage. The file's encoding is the one that gives its bytes back.
	for _, file.encoding = range encodings {
		if bytes.Equal(file.Encode(text), data) && !bytes.ContainsRune(text, 0) {
			return file, nil
		}
	}
	damage := bytes.IndexFunc(text, func(r rune) bool { return r == utf8.RuneError || r == 0 })
	return file, file.Mistake(max(damage, 0), fault.Note("The text is in an old or damaged encoding. Save the file as UTF-8."))
}

// Encode returns text in the file's own encoding.
func (f File) Encode(text []byte) []byte {
	encoded, _ := f.encoding.NewEncoder().Bytes(text) // these encodings have every character
	return encoded
}

// Newline is the line ending that the file uses.
func (f File) Newline() string {
	for _, ending := range []string{"\r\n", "\n", "\r"} {
		if bytes.Contains(f.Text, []byte(ending)) {
			return ending
		}
	}
	return "\n"
}

// Line returns the line, counted from 1, of a byte offset of the text.
func (f File) Line(offset int) int {
	return 1 + bytes.Count(f.withLineFeeds()[:offset], []byte("\n"))
}

// withLineFeeds returns a copy of the text in which each lone carriage return is a line feed. Offsets stay the same.
func (f File) withLineFeeds() []byte {
	text := bytes.Clone(f.Text)
	for i, b := range text {
		if b == '\r' && !bytes.HasPrefix(text[i:], []byte("\r\n")) {
			text[i] = '\n'
		}
	}
	return text
}

// Mistake reports a problem at a byte offset of the text.
func (f File) Mistake(offset int, problem *fault.Error) error {
	return f.MistakeOnLine(f.Line(offset), problem)
}

// MistakeOnLine reports a problem on a line, counted from 1.
func (f File) MistakeOnLine(line int, problem *fault.Error) error {
	return fault.New(fault.InvalidArgument, "%s, line %d: %v", f.Path, line, problem)
}
