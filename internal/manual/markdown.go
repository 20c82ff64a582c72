package manual

import (
	"fmt"
	"html"
	"regexp"
	"strings"
)

// renderer knows the Markdown that the manual uses, and a test holds every page against it.
// The libraries for all of Markdown fill their tables at each start of Cubby, and keep that memory.
type renderer struct {
	blockStart, item, span, notInAnchor *regexp.Regexp
	// anchors counts the headings of the present page.
	anchors map[string]int
}

func newRenderer() *renderer {
	return &renderer{
		blockStart:  regexp.MustCompile("^(#+ |```|\\||>|- |\\d+\\. |<!--|\\s*$)"),
		item:        regexp.MustCompile(`^(?:-|(\d+)\.) `),
		span:        regexp.MustCompile("`([^`]+)`|\\*\\*(.+?)\\*\\*|(!?)\\[([^\\]]+)\\]\\(([^)\\s]+)\\)|\\\\([[:punct:]])"),
		notInAnchor: regexp.MustCompile(`[^\p{L}\p{N} _-]`),
	}
}

func (r *renderer) page(source string) string {
	r.anchors = map[string]int{}
	return r.blocks(strings.Split(strings.ReplaceAll(source, "\r\n", "\n"), "\n"))
}

// extent counts the first line and those after it that belong to it.
func extent(lines []string, belongs func(line string) bool) int {
	n := 1
	for n < len(lines) && belongs(lines[n]) {
		n++
	}
	return n
}

func (r *renderer) blocks(lines []string) string {
	var out strings.Builder
	for len(lines) > 0 {
		block, used := r.block(lines)
		out.WriteString(block)
		lines = lines[min(used, len(lines)):]
	}
	return out.String()
}

// block renders what starts on the first line, and says how many lines that took.
func (r *renderer) block(lines []string) (block string, used int) {
	switch first := lines[0]; {
	case strings.TrimSpace(first) == "" || strings.HasPrefix(first, "<!--"):
		return "", 1
	case strings.HasPrefix(first, "#"):
		return r.heading(first), 1
	case strings.HasPrefix(first, "```"):
		n := extent(lines, func(line string) bool { return !strings.HasPrefix(line, "```") })
		return "<pre>" + html.EscapeString(strings.Join(lines[1:n], "\n")) + "</pre>\n", n + 1
	case strings.HasPrefix(first, "|"):
		n := extent(lines, func(line string) bool { return strings.HasPrefix(line, "|") })
		return r.table(lines[:n]), n
	case strings.HasPrefix(first, ">"):
		quoted := make([]string, extent(lines, func(line string) bool { return strings.HasPrefix(line, ">") }))
		for i := range quoted {
			quoted[i] = strings.TrimPrefix(lines[i][1:], " ")
		}
		return "<blockquote>" + r.blocks(quoted) + "</blockquote>\n", len(quoted)
	case r.item.MatchString(first):
		return r.list(lines)
	}
	n := extent(lines, func(line string) bool { return !r.blockStart.MatchString(line) })
	return "<p>" + r.inline(strings.Join(lines[:n], "\n")) + "</p>\n", n
}

// heading has the anchor that GitHub would give it, since the pages link to those.
func (r *renderer) heading(line string) string {
	marks, text, _ := strings.Cut(line, " ")
	anchor := strings.ReplaceAll(r.notInAnchor.ReplaceAllString(strings.ToLower(text), ""), " ", "-")
	if r.anchors[anchor]++; r.anchors[anchor] > 1 {
		anchor = fmt.Sprint(anchor, "-", r.anchors[anchor]-1)
	}
	return fmt.Sprintf("<h%d id=\"%s\">%s</h%[1]d>\n", len(marks), anchor, r.inline(text))
}

func (r *renderer) table(rows []string) string {
	var out strings.Builder
	for at, row := range rows {
		if at == 1 {
			continue // the dashes under the heading
		}
		tag := map[bool]string{true: "th", false: "td"}[at == 0]
		out.WriteString("<tr>")
		row = strings.ReplaceAll(strings.TrimSpace(row), `\|`, "\n")
		for cell := range strings.SplitSeq(strings.TrimSuffix(row[1:], "|"), "|") {
			fmt.Fprintf(&out, "<%s>%s</%[1]s>", tag, r.inline(strings.ReplaceAll(strings.TrimSpace(cell), "\n", "|")))
		}
		out.WriteString("</tr>\n")
	}
	return "<table>" + out.String() + "</table>\n"
}

func (r *renderer) list(lines []string) (block string, used int) {
	start := r.item.FindStringSubmatch(lines[0])[1]
	for used < len(lines) {
		marker := r.item.FindStringSubmatch(lines[used])
		if marker == nil || (marker[1] == "") != (start == "") {
			break
		}
		n := extent(lines[used:], func(line string) bool { return line == "" || strings.HasPrefix(line, "  ") })
		content := []string{lines[used][len(marker[0]):]}
		for _, line := range lines[used+1 : used+n] {
			content = append(content, line[min(len(marker[0]), len(line)-len(strings.TrimLeft(line, " "))):])
		}
		block, used = block+"<li>"+r.blocks(content)+"</li>", used+n
	}
	if start == "" {
		return "<ul>" + block + "</ul>\n", used
	}
	return `<ol start="` + start + `">` + block + "</ol>\n", used
}

func (r *renderer) inline(text string) string {
	var out strings.Builder
	for {
		match := r.span.FindStringSubmatch(text)
		if match == nil {
			return out.String() + html.EscapeString(text)
		}
		at := r.span.FindStringIndex(text)
		out.WriteString(html.EscapeString(text[:at[0]]))
		text = text[at[1]:]
		switch code, bold, isImage, label, target, escaped := match[1], match[2], match[3] != "", match[4], match[5], match[6]; {
		case code != "":
			out.WriteString("<code>" + html.EscapeString(code) + "</code>")
		case bold != "":
			out.WriteString("<strong>" + r.inline(bold) + "</strong>")
		case escaped != "":
			out.WriteString(html.EscapeString(escaped))
		case isImage:
			fmt.Fprintf(&out, `<img alt="%s" src="%s">`, html.EscapeString(label), html.EscapeString(target))
		case strings.HasPrefix(target, "../../"): // it is no page of the manual
			out.WriteString(r.inline(label))
		default:
			if !strings.Contains(target, "://") {
				target = strings.Replace(target, ".md", ".html", 1)
			}
			fmt.Fprintf(&out, `<a href="%s">%s</a>`, html.EscapeString(target), r.inline(label))
		}
	}
}
