package sheet

import (
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
)

// keptDigits is how many digits of a number a spreadsheet shows.
const keptDigits = 15

// allDigits is the format "General" as the formula bar has it. A narrow column would round it further.
func allDigits(number float64) string {
	text := strconv.FormatFloat(number, 'G', keptDigits, 64)
	if size := math.Abs(number); size >= 1e-15 && size < 1 {
		number, _ = strconv.ParseFloat(text, 64)
		return strconv.FormatFloat(number, 'f', -1, 64)
	} else if size == 0 {
		return "0"
	}
	return text
}

// split gives a number's first 15 digits as d.ddd, and its power of ten.
func split(number float64) (digits string, power int) {
	digits, after, _ := strings.Cut(strconv.FormatFloat(number, 'e', keptDigits-1, 64), "e")
	power, _ = strconv.Atoi(after)
	return digits, power
}

// rounded gives number × 10^shift without leading zeros. It rounds in decimal, so that 1.005 becomes 1.01.
func rounded(number float64, shift, places int) (whole, decimals string) {
	digits, power := split(number)
	exact, _ := new(big.Rat).SetString(digits + "e" + strconv.Itoa(power+shift))
	whole, decimals, _ = strings.Cut(exact.FloatString(places), ".")
	return strings.TrimLeft(whole, "0"), decimals
}

// showDigits writes a number that is not negative, and says whether nothing of it is left to see.
func showDigits(tokens []token, number float64) (text string, isZero bool) {
	if at := indexOf(tokens, general); at >= 0 {
		return fillWhole(tokens[:at], "", false) + allDigits(number) + fillWhole(tokens[at+1:], "", false), number == 0
	}
	if !has(tokens, digit) {
		return fillWhole(tokens, "", false), len(tokens) == 0
	}
	tokens, shift, isGrouped := withoutCommas(tokens)
	if at := slices.Index(tokens, token{mark, "/"}); at > 0 && tokens[at-1].kind == digit && at+1 < len(tokens) {
		if text, isFraction := showFraction(tokens[:at], tokens[at+1:], number*math.Pow10(shift), isGrouped); isFraction {
			aboveSlash, _, _ := strings.Cut(text, "/")
			return text, !strings.ContainsAny(aboveSlash, "123456789")
		}
	}
	var afterPoint, ofPower []token
	if at := indexOf(tokens, exponent); at >= 0 {
		tokens, ofPower = tokens[:at], tokens[at:]
	}
	point := ""
	if at := slices.Index(tokens, token{mark, "."}); at >= 0 {
		tokens, point, afterPoint = tokens[:at], ".", tokens[at+1:]
	}
	places, powerText := countDigits(afterPoint), ""
	if ofPower != nil {
		power := powerFor(tokens, number, shift, places)
		shift, powerText = shift-power, showPower(ofPower, power)
	}
	whole, decimals := rounded(number, shift, places)
	decimals = strings.TrimRight(decimals, "0")
	if decimals == "" && !slices.Contains(afterPoint, token{digit, "0"}) {
		point = ""
	}
	return fillWhole(tokens, whole, isGrouped) + point + fillDecimals(afterPoint, decimals) + powerText, whole+decimals == ""
}

// withoutCommas takes out the commas after digits. Between digits they group thousands, and elsewhere each divides by 1,000.
// The shift is the power of ten that those and the percent signs make.
func withoutCommas(tokens []token) (rest []token, shift int, isGrouped bool) {
	for i, t := range tokens {
		switch {
		case t == token{mark, "%"}:
			shift += 2
		case t != token{mark, ","} || len(rest) == 0 || rest[len(rest)-1].kind != digit:
		case i+1 < len(tokens) && tokens[i+1].kind == digit:
			isGrouped = true
			continue
		default:
			shift -= 3
			continue
		}
		rest = append(rest, t)
	}
	return rest, shift, isGrouped
}

func countDigits(tokens []token) (count int) {
	for _, t := range tokens {
		if t.kind == digit {
			count++
		}
	}
	return count
}

// unfilled is what a token shows where the number has no digit for it.
func (t token) unfilled() string {
	switch t {
	case token{digit, "#"}:
		return ""
	case token{digit, "?"}:
		return " "
	}
	return t.text
}

// fillWhole fills the places from the right. The first place takes all digits that are left.
func fillWhole(tokens []token, digits string, isGrouped bool) string {
	var backwards []string
	written, first := 0, indexOf(tokens, digit)
	write := func(one string) {
		if isGrouped && written > 0 && written%3 == 0 {
			one += ","
		}
		backwards, written = append(backwards, one), written+1
	}
	if first < 0 {
		tokens, first = append(slices.Clip(tokens), token{digit, "#"}), len(tokens)
	}
	for i, t := range slices.Backward(tokens) {
		switch {
		case t.kind == digit && digits != "":
			for isDue := true; isDue; isDue = i == first && digits != "" {
				write(digits[len(digits)-1:])
				digits = digits[:len(digits)-1]
			}
		case t == token{digit, "0"}:
			write("0")
		default:
			backwards = append(backwards, t.unfilled())
		}
	}
	slices.Reverse(backwards)
	return strings.Join(backwards, "")
}

func fillDecimals(tokens []token, digits string) string {
	var out strings.Builder
	for _, t := range tokens {
		if t.kind == digit && digits != "" {
			out.WriteByte(digits[0])
			digits = digits[1:]
		} else {
			out.WriteString(t.unfilled())
		}
	}
	return out.String()
}

// powerFor gives a multiple of the places before the point, as in the engineers' ##0.0E+0.
func powerFor(beforePoint []token, number float64, shift, places int) int {
	if number == 0 {
		return 0
	}
	_, power := split(number)
	step := max(countDigits(beforePoint), 1)
	power += shift
	power -= (power%step + step) % step
	if whole, _ := rounded(number, shift-power, places); len(whole) > step {
		power += step
	}
	return power
}

func showPower(tokens []token, power int) string {
	sign := strings.TrimPrefix(tokens[0].text[1:], "-")
	if power < 0 {
		sign, power = "-", -power
	}
	return tokens[0].text[:1] + sign + fillWhole(tokens[1:], strconv.Itoa(power), false)
}

// showFraction takes the tokens on either side of the slash, as of # ??/?? or # ?/8.
func showFraction(before, after []token, number float64, isGrouped bool) (text string, isFraction bool) {
	start, end, below := len(before), 0, ""
	for start > 0 && before[start-1].kind == digit {
		start--
	}
	for ; end < len(after) && len(after[end].text) == 1 && strings.ContainsAny(after[end].text, "0123456789#?"); end++ {
		below += after[end].text
	}
	if end == 0 || end > 9 || number >= 1e15 {
		return "", false
	}
	whole, part := math.Modf(number)
	denominator, _ := strconv.ParseFloat(below, 64)
	if denominator == 0 {
		denominator = closestDenominator(part, math.Pow10(end)-1)
	}
	numerator, wholeDigits := math.Round(part*denominator), ""
	tail := fillWhole(after[end:], "", false)
	switch {
	case !has(before[:start], digit):
		numerator += whole * denominator
	case numerator == 0 || numerator == denominator:
		return strings.TrimRight(fillWhole(before[:start], allDigits(math.Round(number)), isGrouped), " ") + tail, true
	case whole > 0:
		wholeDigits = allDigits(whole)
	}
	return fillWhole(before[:start], wholeDigits, isGrouped) + fillWhole(before[start:], allDigits(numerator), false) + "/" + allDigits(denominator) + tail, true
}

// closestDenominator follows the continued fraction of a number below 1.
func closestDenominator(part, limit float64) float64 {
	earlier, best := 0.0, 1.0
	for part > 1e-9 {
		var term float64
		if term, part = math.Modf(1/part + 1e-9); term*best+earlier > limit {
			break
		}
		earlier, best = best, term*best+earlier
	}
	return best
}
