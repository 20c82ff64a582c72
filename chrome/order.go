package chrome

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// sortByName orders items as people count: "Shop 2" before "Shop 10", and "ébay" beside "ebay".
// The tables of a full collation would add more than a megabyte to the program.
func sortByName[T any](items []T, nameOf func(T) string) {
	keys := map[string]string{}
	for _, item := range items {
		keys[nameOf(item)] = orderKey(nameOf(item))
	}
	slices.SortFunc(items, func(a, b T) int {
		return cmp.Or(strings.Compare(keys[nameOf(a)], keys[nameOf(b)]), strings.Compare(nameOf(a), nameOf(b)))
	})
}

// The Chinese digits stand at their values, and the units at their powers of ten, less one.
const (
	chineseDigits = "零一二三四五六七八九"
	chineseUnits  = "十百千"
)

// orderKey drops accents, and puts its length before each number, so that keys compare as plain text.
func orderKey(name string) string {
	var key strings.Builder
	rest := strings.NewReplacer("ø", "o", "ł", "l", "đ", "d", "ı", "i", "æ", "ae", "œ", "oe").Replace(norm.NFD.String(LookOf(name)))
	for rest != "" {
		number := ""
		if after := strings.TrimLeft(rest, "0123456789"); after != rest {
			number, rest = rest[:len(rest)-len(after)], after
		} else if after := strings.TrimLeft(rest, chineseDigits+chineseUnits); after != rest {
			number, rest = chineseNumber(rest[:len(rest)-len(after)]), after
		} else {
			letter := []rune(rest)[0]
			if rest = rest[len(string(letter)):]; !unicode.Is(unicode.Mn, letter) {
				key.WriteRune(letter)
			}
			continue
		}
		number = strings.TrimLeft(number, "0")
		fmt.Fprintf(&key, "0%03d%s", len(number), number)
	}
	return key.String()
}

// chineseNumber turns 二十一 into 21.
func chineseNumber(text string) string {
	total, digits := 0, 0
	for _, letter := range text {
		if unit := slices.Index([]rune(chineseUnits), letter); unit >= 0 {
			total, digits = total+max(digits, 1)*[]int{10, 100, 1000}[unit], 0
		} else {
			digits = digits%100_000*10 + slices.Index([]rune(chineseDigits), letter)
		}
	}
	return strconv.Itoa(total + digits)
}
