package textfile

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"slices"
	"sort"

	"github.com/tailscale/hujson"

	"cubby/internal/fault"
)

// JSON parses the text as an object that may have comments and trailing commas.
// It gives nil for a file without any value.
func (f File) JSON() (*hujson.Value, error) {
	// The parser ends a comment only at a line feed, also on the last line.
	text := append(f.withLineFeeds(), '\n')
	if _, err := hujson.Parse(append(bytes.Clone(text), "{}"...)); err == nil {
		return nil, nil
	}
	root, err := hujson.Parse(text)
	if err != nil {
		lines := slices.Collect(bytes.Lines(append(bytes.TrimRight(text, "\r\n"), '\n')))
		bad := firstBadLine(lines)
		return nil, f.MistakeOnLine(bad+1, explainSyntax(lines[bad]))
	}
	if root.Value.Kind() != '{' {
		return nil, f.Mistake(root.StartOffset, fault.Note("The file has to hold one object, in { and }."))
	}
	return &root, nil
}

// firstBadLine returns the index of the first line after which the text is wrong, and not merely unfinished.
// The parser's error has no field for the position.
func firstBadLine(lines [][]byte) int {
	bad := sort.Search(len(lines)-1, func(i int) bool {
		_, err := hujson.Parse(bytes.Join(lines[:i+1], nil))
		return err != nil && !errors.Is(err, io.ErrUnexpectedEOF)
	})
	// The parser notices a quote that was left open only on a later line.
	closed := regexp.MustCompile(`"(\\.|[^"\\])*"|//.*|/\*.*`)
	hasOpenQuote := func(line []byte) bool { return bytes.ContainsRune(closed.ReplaceAll(line, nil), '"') }
	if open := slices.IndexFunc(lines[:bad], hasOpenQuote); open >= 0 {
		return open
	}
	return bad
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
