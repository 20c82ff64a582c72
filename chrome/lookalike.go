package chrome

import (
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"cubby/internal/fault"
)

func isInvisible(r rune) bool {
	return unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

// isGap includes the empty Braille pattern, which is drawn as a space.
func isGap(r rune) bool { return unicode.IsSpace(r) || r == '\u2800' }

// LookOf is the same for names that a person cannot tell apart. It is "" for one that shows nothing.
// It only keeps new names apart: a look-up goes by IDOf, so that stored names which look alike still open.
func LookOf(name string) string {
	visible := strings.Map(func(r rune) rune {
		if isInvisible(r) {
			return -1
		}
		return r
	}, name)
	return strings.Join(strings.FieldsFunc(norm.NFKC.String(cases.Fold().String(norm.NFKD.String(visible))), isGap), " ")
}

// TidyName takes out of a pasted name the double spaces and invisible marks that nobody could type again.
// Joiners and variation selectors stay, since emoji and some scripts need them.
func TidyName(name string) string {
	name = strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Bidi_Control, r) || strings.ContainsRune("\u00ad\u200b\u2060\ufeff", r) {
			return -1
		}
		return r
	}, name)
	return strings.Join(strings.FieldsFunc(name, isGap), " ")
}

// checkLook refuses a name that shows nothing, or looks like that of any instance but the one with ownID.
func (s *Store) checkLook(name, ownID string) error {
	look := LookOf(name)
	if look == "" {
		return fault.New(fault.InvalidArgument, "The name has only invisible characters. Give a name that can be read.")
	}
	others, _ := s.List()
	for _, other := range others {
		if other.ID() != ownID && LookOf(other.Name) == look {
			return fault.New(fault.InvalidArgument, "The name looks the same as that of the browser %q. Choose one that differs by more than spaces or invisible characters.", other.Name)
		}
	}
	return nil
}
