package sheet

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"
)

const (
	secondsPerDay = 24 * 60 * 60
	// A date is a count of days. These are the counts of 1 January 1904, 1970 and 10000.
	day1904, day1970, day10000 = 1462, 25_569, 2_958_466
	// Excel counts a 29 February 1900, which did not exist.
	falseLeapDay = 60
)

// showDate gives the bare number where a spreadsheet would show ####.
func (s section) showDate(number float64, hasOwnSign, is1904 bool) string {
	isDuration := has(s.tokens, elapsed)
	if math.Abs(number) >= day10000 || number < 0 && !isDuration && !is1904 {
		return allDigits(number)
	}
	places := min(countDigits(s.tokens), 3)
	// A time is rounded to what it shows of a second. A date alone is not, so that 23:59:59.9 stays on its day.
	if !slices.ContainsFunc(s.tokens, func(t token) bool { return t.kind != literal && strings.ContainsAny(t.text, "hs") }) {
		places = 3
	}
	perSecond := int64(math.Pow10(places))
	ticks := int64(math.Round(math.Abs(number) * secondsPerDay * float64(perSecond)))
	seconds, decimals := ticks/perSecond, fmt.Sprintf("%0*d", places, ticks%perSecond)
	moment := time.Unix(seconds-day1970*secondsPerDay, 0).UTC()
	if is1904 {
		moment = moment.AddDate(0, 0, day1904)
	} else if number < falseLeapDay {
		moment = moment.AddDate(0, 0, 1)
	}
	var out strings.Builder
	if number < 0 && !hasOwnSign {
		out.WriteString("-")
	}
	for i, t := range s.tokens {
		switch {
		case t.kind == datePart:
			out.WriteString(s.showDatePart(i, moment))
		case t.kind == elapsed:
			unit := [...]int64{3600, 60, 1}[strings.IndexByte("hms", t.text[0])]
			fmt.Fprintf(&out, "%0*d", len(t.text), seconds/unit)
		case t.kind == dayHalf && s.isChinese:
			out.WriteString([...]string{"上午", "下午"}[moment.Hour()/12])
		case t.kind == dayHalf:
			out.WriteString(strings.Split(t.text, "/")[moment.Hour()/12])
		case t.kind == digit && decimals != "":
			out.WriteByte(decimals[0])
			decimals = decimals[1:]
		default:
			out.WriteString(t.text)
		}
	}
	return strings.TrimSpace(out.String())
}

// showDatePart names months and days in English, or in Chinese where the format asks for that.
func (s section) showDatePart(at int, moment time.Time) string {
	letter, length := s.tokens[at].text[0], len(s.tokens[at].text)
	padded := func(number int) string { return fmt.Sprintf("%0*d", min(length, 2), number) }
	switch {
	case letter == 'y' && length <= 2:
		return moment.Format("06")
	case letter == 'y' || letter == 'e':
		return moment.Format("2006")
	case letter == 'h' && has(s.tokens, dayHalf):
		return padded((moment.Hour()+11)%12 + 1)
	case letter == 'h':
		return padded(moment.Hour())
	case letter == 's':
		return padded(moment.Second())
	case letter == 'm' && length <= 2 && s.isMinutes(at):
		return padded(moment.Minute())
	case letter == 'm' && length <= 2:
		return padded(int(moment.Month()))
	case letter == 'm':
		return monthName(moment.Month(), length, s.isChinese)
	case length <= 2:
		return padded(moment.Day())
	case letter == 'a' || s.isChinese:
		day := string([]rune("日一二三四五六")[moment.Weekday()])
		if length > 3 {
			return "星期" + day
		} else if letter == 'd' {
			return "周" + day
		}
		return day
	case length == 3:
		return moment.Format("Mon")
	}
	return moment.Format("Monday")
}

func monthName(month time.Month, length int, isChinese bool) string {
	name := month.String()
	if isChinese {
		name = strings.Fields("一 二 三 四 五 六 七 八 九 十 十一 十二")[month-1] + "月"
	}
	switch {
	case length == 3 && isChinese:
		return fmt.Sprintf("%d月", month)
	case length == 3:
		return name[:3]
	case length == 5:
		name, _ = cutRune(name)
	}
	return name
}

// isMinutes tells them from a month, which has the same letter: they follow hours, or come before seconds.
func (s section) isMinutes(at int) bool {
	isPart := func(t token) bool { return t.kind == datePart || t.kind == elapsed }
	if next := slices.IndexFunc(s.tokens[at+1:], isPart); next >= 0 && s.tokens[at+1+next].text[0] == 's' {
		return true
	}
	for _, t := range slices.Backward(s.tokens[:at]) {
		if isPart(t) {
			return t.text[0] == 'h'
		}
	}
	return false
}
