// Package textfile reads text as people's editors save it, and writes it back the same way.
package textfile

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"unicode/utf8"

	"github.com/tailscale/hujson"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"cubby/internal/fault"
)

// File is a decoded text file.
type File struct {
	Path string
	// Text is UTF-8 without a byte order mark.
	Text []byte

	mark     []byte
	encoding encoding.Encoding
}

// Decode accepts UTF-8 and UTF-16, with or without a byte order mark.
func Decode(path string, data []byte) (File, error) {
	file := File{Path: path, encoding: encoding.Nop}
	little, big := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	switch {
	case bytes.HasPrefix(data, []byte("\xef\xbb\xbf")):
		file.mark = data[:3]
	case bytes.HasPrefix(data, []byte("\xff\xfe")):
		file.mark, file.encoding = data[:2], little
	case bytes.HasPrefix(data, []byte("\xfe\xff")):
		file.mark, file.encoding = data[:2], big
	case len(data) > 1 && data[1] == 0:
		file.encoding = little
	case len(data) > 1 && data[0] == 0:
		file.encoding = big
	}
	file.Text, _ = file.encoding.NewDecoder().Bytes(data[len(file.mark):])
	valid := 0
	for valid < len(file.Text) {
		r, size := utf8.DecodeRune(file.Text[valid:])
		if r == utf8.RuneError && size == 1 {
			break
		}
		valid += size
	}
	if valid < len(file.Text) || !bytes.Equal(file.Encode(file.Text), data) {
		return file, file.Mistake(valid, fault.Note("The text is in an old or damaged encoding. Save the file as UTF-8."))
	}
	return file, nil
}

// Encode returns text in the file's own encoding.
func (f File) Encode(text []byte) []byte {
	encoded, _ := f.encoding.NewEncoder().Bytes(text) // these encodings have every character
	return append(bytes.Clone(f.mark), encoded...)
}

// Newline is the line ending that the file uses.
func (f File) Newline() string {
	if bytes.Contains(f.Text, []byte("\r\n")) {
		return "\r\n"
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

// JSON parses the text as an object that may have comments and trailing commas.
// It gives nil for a file without any value.
func (f File) JSON() (*hujson.Value, error) {
	// The line break ends a comment on the last line; lone carriage returns end the others.
	text := append(bytes.Clone(f.Text), '\n')
	if !bytes.Contains(f.Text, []byte("\n")) {
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	}
	if _, err := hujson.Parse(append(bytes.Clone(text), "{}"...)); err == nil {
		return nil, nil
	}
	root, err := hujson.Parse(text)
	if err != nil {
		line := 1
		_, _ = fmt.Sscanf(err.Error(), "hujson: line %d,", &line)
		lines := bytes.Split(bytes.TrimRight(text, "\r\n"), []byte("\n"))
		line = min(line, len(lines))
		// The parser notices a quote that was left open only on a later line.
		closed := regexp.MustCompile(`"(\\.|[^"\\])*"|//.*|/\*.*`)
		if open := slices.IndexFunc(lines[:line], func(text []byte) bool { return bytes.Contains(closed.ReplaceAll(text, nil), []byte(`"`)) }); open >= 0 {
			line = open + 1
		}
		return nil, f.MistakeOnLine(line, explainSyntax(lines[line-1]))
	}
	if root.Value.Kind() != '{' {
		return nil, f.Mistake(root.StartOffset, fault.Note("The file has to hold one object, in { and }."))
	}
	return &root, nil
}

// SingleBackslash is the remedy for a Windows path that was pasted into JSON.
func SingleBackslash() *fault.Error {
	return fault.Note(`A path has a single backslash. Write each \ as \\, or use /.`)
}

// The parser's own message quotes the text, which may be a secret.
func explainSyntax(line []byte) *fault.Error {
	switch {
	case bytes.Contains(bytes.ReplaceAll(line, []byte(`\\`), nil), []byte(`\`)):
		return SingleBackslash()
	case bytes.ContainsAny(line, "“”‘’，：｛｝［］【】\u3000\u00a0"):
		return fault.Note("There is a curly quote, full-width punctuation or a special space. Type it again in English input mode.")
	}
	return fault.Note("This is not valid JSON. Look for a missing comma, quote or bracket on this line or the one before.")
}
