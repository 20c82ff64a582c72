package pdf

import (
	"slices"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// combiningForm gives the mark that an accent is when it stands on a letter, or 0.
func combiningForm(accent rune) rune {
	accents := [...][2]rune{
		{'`', 0x300}, {'´', 0x301}, {'ˆ', 0x302}, {'˜', 0x303}, {'¯', 0x304}, {'˘', 0x306}, {'˙', 0x307},
		{'¨', 0x308}, {'˚', 0x30a}, {'˝', 0x30b}, {'ˇ', 0x30c}, {'¸', 0x327}, {'˛', 0x328},
	}
	for _, pair := range accents {
		if pair[0] == accent {
			return pair[1]
		}
	}
	return 0
}

// take makes one letter of c and an accent that is drawn over or under it, and reports whether it did.
func (c *character) take(accent character) bool {
	if !unicode.IsLetter(c.letter) || c.turns != accent.turns {
		return false
	}
	place, over := c.upright(), accent.upright()
	if middle := (over.left + over.right) / 2; middle <= place.left || middle >= place.right || !place.isLevelWith(over) {
		return false
	}
	base := c.letter
	if base == 'ı' {
		base = 'i' // the accent stands in place of its dot
	}
	composed := []rune(norm.NFC.String(string([]rune{base, combiningForm(accent.letter)})))
	if len(composed) == 1 {
		c.letter = composed[0]
	}
	return len(composed) == 1
}

// joinAccents mends letters such as é, which TeX draws as two characters in one place.
func joinAccents(all []character) []character {
	// PDFium may put an accent that is raised over a capital elsewhere in its line.
	const reach = 150
	for i, accent := range all {
		if combiningForm(accent.letter) == 0 {
			continue
		}
		for j := max(i-reach, 0); j < min(i+reach, len(all)); j++ {
			if all[j].take(accent) {
				if j == i+1 {
					all[j].before = accent.before
				}
				all[i].letter = 0
				break
			}
		}
	}
	return slices.DeleteFunc(all, func(c character) bool { return c.letter == 0 })
}
