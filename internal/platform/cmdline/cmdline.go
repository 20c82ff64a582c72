// Package cmdline joins arguments into command lines that give the same arguments back.
package cmdline

import "strings"

// Windows joins args for CommandLineToArgvW. Explorer expands %NAME% in a shortcut's
// arguments, so each percent sign stands outside the quotes: no variable has a quote in its name.
func Windows(args ...string) string {
	words := make([]string, len(args))
	for i, arg := range args {
		if isPlain(arg) {
			words[i] = arg
			continue
		}
		parts := strings.Split(arg, "%")
		for j, part := range parts {
			if part != "" || len(parts) == 1 {
				parts[j] = quoteWindows(part)
			}
		}
		words[i] = strings.Join(parts, "%")
	}
	return strings.Join(words, " ")
}

// Backslashes are special only before a quote.
func quoteWindows(text string) string {
	out := []byte{'"'}
	backslashes := 0
	for _, c := range []byte(text) {
		switch c {
		case '\\':
			backslashes++
		case '"':
			out = append(out, strings.Repeat(`\`, backslashes+1)...)
			backslashes = 0
		default:
			backslashes = 0
		}
		out = append(out, c)
	}
	return string(out) + strings.Repeat(`\`, backslashes) + `"`
}

// DesktopExec joins args for the Exec key of a freedesktop.org desktop entry.
func DesktopExec(args ...string) string {
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "`", "\\`", `$`, `\$`, `%`, `%%`)
	words := make([]string, len(args))
	for i, arg := range args {
		words[i] = arg
		if !isPlain(arg) {
			words[i] = `"` + escape.Replace(arg) + `"`
		}
	}
	return DesktopValue(strings.Join(words, " "))
}

// DesktopValue escapes text for any value of a desktop entry.
func DesktopValue(text string) string {
	return strings.NewReplacer(`\`, `\\`, "\n", `\n`, "\r", `\r`, "\t", `\t`).Replace(text)
}

func isPlain(arg string) bool {
	return arg != "" && !strings.ContainsFunc(arg, func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9') && !strings.ContainsRune("-_./", r)
	})
}
