package sheet

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// builtInFormats are those that a workbook names by a number alone (ECMA-376, part 1, 18.8.30), as Chinese Excel has them.
// 14 and 22 are each computer's own, so they get a form that cannot be misread.
var builtInFormats = [...]string{
	1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 5: "#,##0", 6: "#,##0", 7: "#,##0.00", 8: "#,##0.00",
	9: "0%", 10: "0.00%", 11: "0.00E+00", 12: "# ?/?", 13: "# ??/??",
	14: "yyyy-mm-dd", 15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy",
	18: "h:mm AM/PM", 19: "h:mm:ss AM/PM", 20: "hh:mm", 21: "hh:mm:ss", 22: "yyyy-mm-dd hh:mm",
	27: "yyyy年m月", 28: "m月d日", 29: "m月d日", 30: "m/d/yy", 31: "yyyy年m月d日",
	32: "h时mm分", 33: "h时mm分ss秒", 34: "上午/下午h时mm分", 35: "上午/下午h时mm分ss秒", 36: "yyyy年m月",
	37: "#,##0;(#,##0)", 38: "#,##0;(#,##0)", 39: "#,##0.00;(#,##0.00)", 40: "#,##0.00;(#,##0.00)",
	41: "#,##0;(#,##0);-", 42: "#,##0;(#,##0);-", 43: "#,##0.00;(#,##0.00);-", 44: "#,##0.00;(#,##0.00);-",
	45: "mm:ss", 46: "[h]:mm:ss", 47: "mm:ss.0", 48: "##0.0E+0",
	50: "yyyy年m月", 51: "m月d日", 52: "yyyy年m月", 53: "m月d日", 54: "m月d日",
	55: "上午/下午h时mm分", 56: "上午/下午h时mm分ss秒", 57: "yyyy年m月", 58: "m月d日",
}

// maxFormatLength is Excel's own limit.
const maxFormatLength = 255

type tokenKind byte

const (
	literal tokenKind = iota
	// padding is a space that only lines up the cells.
	padding
	// digit is one of 0, # and ?.
	digit
	// mark is one of . , % and /, whose meaning depends on what is around it.
	mark
	exponent
	general
	textHole
	// datePart is a run of one letter, such as yyyy, in lower case.
	datePart
	// elapsed is such a run in brackets, which counts on past a day.
	elapsed
	dayHalf
)

type token struct {
	kind tokenKind
	text string
}

// format is a cell's number format, such as #,##0.00;(#,##0.00). Without sections, it is "General".
type format struct {
	numbers []section
	text    *section
}

// section is the part of a format between semicolons.
type section struct {
	tokens []token
	// comparison and limit are a condition such as [>=100].
	comparison string
	limit      float64
	isChinese  bool
}

func parseFormat(code string) format {
	if code == "" || utf8.RuneCountInString(code) > maxFormatLength {
		return format{}
	}
	sections := []section{{}}
	for code != "" {
		if rest, isNext := strings.CutPrefix(code, ";"); isNext {
			sections, code = append(sections, section{}), rest
		} else {
			code = sections[len(sections)-1].take(code)
		}
	}
	last := len(sections) - 1
	if last >= 3 || has(sections[last].tokens, textHole) {
		return format{sections[:min(last, 3)], &sections[last]}
	}
	return format{numbers: sections}
}

// take adds the token that code begins with, and returns the rest.
func (s *section) take(code string) (rest string) {
	add := func(kind tokenKind, text string) { s.tokens = append(s.tokens, token{kind, text}) }
	for _, word := range []token{{general, "General"}, {general, "G/通用格式"}, {dayHalf, "AM/PM"}, {dayHalf, "A/P"}, {dayHalf, "上午/下午"}, {exponent, "E+"}, {exponent, "E-"}} {
		start := code[:min(len(code), len(word.text))]
		if strings.EqualFold(start, word.text) && (word.kind != exponent || has(s.tokens, digit)) {
			add(word.kind, start)
			return code[len(start):]
		}
	}
	first, rest := cutRune(code)
	var inside string
	switch lower := strings.ToLower(first); lower {
	case `"`:
		inside, rest, _ = strings.Cut(rest, `"`)
		add(literal, inside)
	case `\`:
		inside, rest = cutRune(rest)
		add(literal, inside)
	case "_":
		_, rest = cutRune(rest)
		add(padding, " ")
	case "*":
		_, rest = cutRune(rest)
	case "[":
		inside, rest, _ = strings.Cut(rest, "]")
		s.takeBracket(inside)
	case "0", "#", "?":
		add(digit, first)
	case ".", ",", "%", "/":
		add(mark, first)
	case "@":
		add(textHole, "")
	case "y", "e", "m", "d", "a", "h", "s":
		rest = strings.TrimLeft(rest, lower+strings.ToUpper(lower))
		if run := code[:len(code)-len(rest)]; lower == "a" && len(run) < 3 {
			add(literal, run)
		} else {
			add(datePart, strings.ToLower(run))
		}
	default:
		add(literal, first)
	}
	return rest
}

// takeBracket ignores a colour, and a choice of other digits or another calendar.
func (s *section) takeBracket(inside string) {
	lower, limit := strings.ToLower(inside), strings.TrimLeft(inside, "<>=")
	switch {
	case inside == "":
	case inside[0] == '$':
		currency, language, _ := strings.Cut(inside[1:], "-")
		s.tokens = append(s.tokens, token{literal, currency})
		// The low ten bits of a Windows locale are its language.
		locale, _ := strconv.ParseUint(language, 16, 32)
		s.isChinese = locale&0x3ff == 4 || strings.HasPrefix(language, "zh")
	case limit != inside:
		s.comparison = strings.TrimSuffix(inside, limit)
		s.limit, _ = strconv.ParseFloat(strings.TrimSpace(limit), 64)
	case strings.ContainsAny(lower[:1], "hms") && strings.Trim(lower, lower[:1]) == "":
		s.tokens = append(s.tokens, token{elapsed, lower})
	}
}

func cutRune(text string) (first, rest string) {
	_, size := utf8.DecodeRuneInString(text)
	return text[:size], text[size:]
}

func has(tokens []token, kind tokenKind) bool { return indexOf(tokens, kind) >= 0 }

func indexOf(tokens []token, kind tokenKind) int {
	return slices.IndexFunc(tokens, func(t token) bool { return t.kind == kind })
}

func (f format) showText(text string) string {
	if f.text == nil {
		return text
	}
	var out strings.Builder
	for _, t := range f.text.tokens {
		if t.kind == textHole && out.Len() <= maxCellLength {
			out.WriteString(text)
		} else if t.kind != padding {
			out.WriteString(t.text)
		}
	}
	return out.String()
}

// showNumber counts dates from 1904 if is1904, as workbooks from old Macs do.
func (f format) showNumber(number float64, is1904 bool) string {
	s, hasOwnSign, isFound := f.sectionFor(number)
	firstDigit, firstDatePart := indexOf(s.tokens, digit), indexOf(s.tokens, datePart)
	// A date has digits only after its seconds. These letters are a unit without its quotes, as in 0.00 EUR.
	hasBareUnit := firstDigit >= 0 && firstDatePart >= 0 && !isAfterSeconds(s.tokens[:firstDigit])
	if !isFound || hasBareUnit {
		return allDigits(number)
	}
	if firstDatePart >= 0 || has(s.tokens, elapsed) {
		return s.showDate(number, hasOwnSign, is1904)
	}
	text, isZero := showDigits(s.tokens, math.Abs(number))
	if text = strings.TrimSpace(text); number < 0 && !hasOwnSign && !isZero {
		return "-" + text
	}
	return text
}

func isAfterSeconds(before []token) bool {
	last := len(before) - 1
	return last > 0 && before[last].kind == mark && strings.HasPrefix(before[last-1].text, "s")
}

// sectionFor chooses by the sections' conditions. Without those, they are for positive numbers, negative ones and zero.
// A section that only negative numbers reach has its own sign, such as brackets.
func (f format) sectionFor(number float64) (s section, hasOwnSign, isFound bool) {
	for i, s := range f.numbers {
		isLast := i == len(f.numbers)-1
		switch {
		case s.comparison != "":
		case isLast:
			return s, i == 1 && f.numbers[0].comparison == "", true
		case i == 1:
			s.comparison = "<"
		case len(f.numbers) == 2:
			s.comparison = ">="
		default:
			s.comparison = ">"
		}
		if s.admits(number) {
			return s, !s.admits(0) && s.limit <= 0 && !strings.Contains(s.comparison, ">"), true
		}
	}
	return section{}, false, false
}

func (s section) admits(number float64) bool {
	return number < s.limit && strings.Contains(s.comparison, "<") ||
		number > s.limit && strings.Contains(s.comparison, ">") ||
		number == s.limit && strings.Contains(s.comparison, "=")
}
