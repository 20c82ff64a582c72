// Package chrome keeps instances on disk, and finds, sets up and starts their browsers.
package chrome

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"cubby/internal/fault"
)

// MaxNameLength is the most characters that an instance name can have.
const MaxNameLength = 64

// CheckName refuses a name that no instance can have.
func CheckName(name string) error {
	switch {
	case strings.TrimSpace(name) == "":
		return fault.New(fault.InvalidArgument, "The name is blank. Give a name of 1 to 64 characters.")
	case utf8.RuneCountInString(name) > MaxNameLength:
		return fault.New(fault.InvalidArgument, "The name has %d characters. Shorten it to 64 or fewer.", utf8.RuneCountInString(name))
	case !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl):
		return fault.New(fault.InvalidArgument, "The name holds a control character, such as a line break or a tab. Remove it.")
	}
	return nil
}

// IDOf returns the ID that a new instance with this name takes if it is free. Names that differ only
// in letter case, outer spaces or normal form give one ID. Stored folders depend on this function.
func IDOf(name string) string {
	return shortHash(norm.NFC.String(cases.Fold().String(norm.NFD.String(strings.TrimSpace(name)))), idLength)
}

func sameName(a, b string) bool { return IDOf(a) == IDOf(b) }

const idLength = 16

func randomID() string { return shortHash(rand.Text(), idLength) }

func isID(text string) bool {
	return len(text) == idLength && strings.Trim(text, "0123456789abcdef") == ""
}

func shortHash(text string, length int) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:])[:length]
}
