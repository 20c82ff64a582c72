// Package judge compares Cubby's replies with what Chrome itself says of a page. It needs no expected values,
// so it works on any page. It imports nothing of Cubby's. docs/developers/judges.md describes the four judges.
package judge

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Kind says which judge disagrees, and about what.
type Kind string

// The kinds of disagreement.
const (
	WordInvented   Kind = "Words: a read has a word that is not drawn"
	WordMissing    Kind = "Words: a read lacks a word that is drawn"
	ReadFailed     Kind = "Words: a read failed"
	NotListed      Kind = "Names: a visible control has no ref"
	Unreachable    Kind = "Names: a listed control cannot be reached"
	WrongElement   Kind = "Names: a ref or a name leads to another element"
	NameUnknown    Kind = "Names: a printed name finds nothing"
	ChangeMissing  Kind = "Changes: a fresh read shows what the reply left out"
	MessageMissing Kind = "Changes: text came and went, and the reply left it out"
	NotComplete    Kind = "Ends: rows are called complete, and are not"
	NotStable      Kind = "Ends: the page changed after it was called stable"
	NotKept        Kind = "Ends: a value is called kept, and is not"
)

// Finding is one disagreement, with all that is needed to mend it.
type Finding struct {
	Kind Kind
	// Element is the path of tags, ids and classes that leads to the element, if there is one.
	Element string
	// Cubby and Page are the two sides.
	Cubby, Page string

	Seed          uint64
	Step          int
	Address, Call string
}

func (f Finding) String() string {
	path := strings.Split(f.Element, " > ")
	return fmt.Sprintf("seed %d, step %d, %s\n    call:    %.200s\n    element: %s\n    Cubby:   %.400s\n    page:    %.400s",
		f.Seed, f.Step, f.Address, f.Call, strings.Join(path[max(len(path)-4, 0):], " > "), f.Cubby, f.Page)
}

// Report lists the findings that are not accepted, by kind. Findings about elements that look alike are given once, with their number.
// It is empty if there are none.
func Report(findings []Finding) string {
	byKind, repeats := map[Kind][]Finding{}, map[string]int{}
	for _, f := range findings {
		if f.Accepted() {
			continue
		}
		if repeats[f.likeness()]++; repeats[f.likeness()] == 1 {
			byKind[f.Kind] = append(byKind[f.Kind], f)
		}
	}
	var out strings.Builder
	for _, kind := range slices.Sorted(maps.Keys(byKind)) {
		fmt.Fprintf(&out, "## %s\n", kind)
		for _, f := range byKind[kind] {
			fmt.Fprintf(&out, "- %d× %s\n", repeats[f.likeness()], f)
		}
	}
	return out.String()
}

func (f Finding) likeness() string {
	if f.Element == "" {
		return string(f.Kind) + f.Address + f.Call
	}
	path := strings.Split(f.Element, " > ")
	// Ids often number the rows of one list.
	return string(f.Kind) + digits.ReplaceAllString(strings.Join(path[max(len(path)-3, 0):], " "), "")
}
