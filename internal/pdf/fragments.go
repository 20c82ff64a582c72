package pdf

import (
	"math"
	"slices"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

type space int

const (
	noSpace space = iota
	// guessedSpace is one that PDFium infers from a gap.
	guessedSpace
	drawnSpace
)

// character is in the page's coordinates, where y grows upwards.
type character struct {
	letter rune
	before space
	// box is left, top, right and bottom.
	box        [4]float64
	x, y, size float64
	// turns is the direction of writing, in quarter turns anticlockwise.
	turns int
	// object is the same for characters that one instruction has drawn.
	object uint64
}

// fragment is text on one line without a wide gap, turned upright. Its baseline grows downwards.
type fragment struct {
	text                        []byte
	left, right, baseline, size float64
	// isCell says that it is known to be a table's cell, however near its neighbour is.
	isCell bool
}

// Distances, as multiples of the font's size.
const (
	wordGap = 0.2
	cellGap = 0.9
	// sameLine holds raised and lowered text.
	sameLine = 0.45
)

func (c character) upright() fragment {
	left, top, right, bottom := c.box[0], c.box[1], c.box[2], c.box[3]
	sides := [4][3]float64{{left, right, -c.y}, {bottom, top, c.x}, {-right, -left, c.y}, {-top, -bottom, -c.x}}[c.turns]
	return fragment{left: min(sides[0], sides[1]), right: max(sides[0], sides[1]), baseline: sides[2], size: c.size}
}

func (f fragment) isLevelWith(other fragment) bool {
	return math.Abs(f.baseline-other.baseline) <= sameLine*max(f.size, other.size)
}

// gapTo is negative if the two overlap.
func (f fragment) gapTo(other fragment) float64 {
	return max(other.left-f.right, f.left-other.right) / max(f.size, other.size)
}

func (f *fragment) cover(other fragment) {
	f.left, f.right = min(f.left, other.left), max(f.right, other.right)
}

// isWide reports whether a letter is of a script that has no spaces between its words.
func isWide(letter rune) bool {
	return letter >= 0x2e80 && letter <= 0x9fff || letter >= 0xff00 && letter <= 0xff60
}

// turnVerticalWriting finds Chinese that runs downwards, in which the characters themselves stand upright.
func turnVerticalWriting(all []character) {
	for i := 1; i < len(all); i++ {
		above, below := &all[i-1], &all[i]
		step := (above.y - below.y) / below.size
		if below.turns == 0 && isWide(above.letter) && isWide(below.letter) && above.object == below.object && math.Abs(above.x-below.x) < wordGap*below.size && step > 0.5 && step < 2 {
			above.turns, below.turns = 3, 3
		}
	}
}

// fragmentsOf joins the characters that follow each other.
func fragmentsOf(all []character) (fragments []fragment) {
	// Where words have drawn spaces between them, a bare gap is the border of a cell. TeX draws none.
	drawsSpaces := slices.ContainsFunc(all, func(c character) bool { return c.before == drawnSpace })
	for i, c := range all {
		next := c.upright()
		if i > 0 {
			last, previous := &fragments[len(fragments)-1], all[i-1]
			gap, isNewObject := last.gapTo(next), c.object != previous.object
			areWide := isWide(c.letter) && isWide(previous.letter)
			isBorder := isNewObject && c.before != drawnSpace && gap > wordGap && (drawsSpaces || areWide)
			if last.isLevelWith(next) && gap < cellGap && previous.upright().gapTo(next) < 2*cellGap && !isBorder {
				if c.before == drawnSpace || (c.before == guessedSpace || gap > wordGap) && !areWide {
					last.text = append(last.text, ' ')
				}
				last.text = appendLetter(last.text, c.letter)
				last.cover(next)
				if next.size > last.size {
					last.baseline, last.size = next.baseline, next.size
				}
				continue
			}
		}
		next.text = appendLetter(nil, c.letter)
		fragments = append(fragments, next)
	}
	return fragments
}

// appendLetter spells ligatures out, and mends the radicals that fonts give for the characters of the same shape, such as ⾦ for 金.
func appendLetter(text []byte, letter rune) []byte {
	switch {
	case letter >= 0xfb00 && letter <= 0xfb06, letter >= 0x2f00 && letter <= 0x2fdf:
		return norm.NFKC.AppendString(text, string(letter))
	case unicode.Is(unicode.Radical, letter):
		radicals, characters := []rune("⻅⻆⻉⻋⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻬⻮⻰⻳⺠⻄⺟"), []rune("见角贝车长门青韦页风飞食马骨鬼鱼鸟卤麦黄齐齿龙龟民西母")
		if at := slices.Index(radicals, letter); at >= 0 {
			letter = characters[at]
		}
	}
	return utf8.AppendRune(text, letter)
}
