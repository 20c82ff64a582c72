package judge

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

var (
	digits = regexp.MustCompile(`\d+`)
	// Chinese and Japanese have no spaces, so each of their characters counts as a word. A number keeps its separators.
	wordPattern = regexp.MustCompile(`[\p{Han}\p{Hiragana}\p{Katakana}]|(?:\d+(?:[.,]\d+)*|[^\P{L}\p{Han}\p{Hiragana}\p{Katakana}]|\p{Nd})+`)
)

// fold removes what does not tell two words apart: letter case, Unicode composition, and characters without a shape.
func fold(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Cf, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFC.String(text))
}

// Split gives the words and numbers of a text, in lower case.
func Split(text string) []string { return wordPattern.FindAllString(fold(text), -1) }

// bag counts words.
type bag map[string]int

func bagOf(texts ...string) bag {
	b := bag{}
	for _, text := range texts {
		b.add(text)
	}
	return b
}

func (b bag) add(text string) {
	for _, word := range Split(text) {
		b[word]++
	}
}

// lacks gives the words of a text that are not in the bag.
func (b bag) lacks(text string) (words []string) {
	for _, word := range Split(text) {
		if b[word] == 0 {
			words = append(words, word)
		}
	}
	return words
}

// phrase is a text's words with a space around each, so that strings.Contains finds whole words in their order.
func phrase(text string) string { return " " + strings.Join(Split(text), " ") + " " }

// around gives the place where a text first has a word.
func around(text, word string) string {
	folded := fold(text)
	for _, at := range wordPattern.FindAllStringIndex(folded, -1) {
		if folded[at[0]:at[1]] == word {
			return strings.ToValidUTF8(folded[max(at[0]-60, 0):min(at[1]+140, len(folded))], "")
		}
	}
	return ""
}
