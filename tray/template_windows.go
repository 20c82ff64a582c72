package tray

import (
	"unsafe"

	"github.com/lxn/win"
	"golang.org/x/sys/windows"
)

// The controls of a dialog, beside IDOK and IDCANCEL.
const (
	introID = 100 + iota
	messageID
	progressID
	firstFieldID
)

const messageLines = 3

// template is a DLGTEMPLATE with its items. Its sizes are in dialog units, which follow
// the font, so Windows scales it for each monitor.
type template struct {
	items []uint16
	count uint16
}

func dwords(values ...uint32) (words []uint16) {
	for _, value := range values {
		words = append(words, uint16(value), uint16(value>>16))
	}
	return words
}

func aligned(words []uint16) []uint16 { return append(words, make([]uint16, len(words)%2)...) }

func (t *template) add(class, text string, id int, style uint32, x, y, width, height int) {
	t.count++
	t.items = append(aligned(t.items), dwords(style|win.WS_CHILD|win.WS_VISIBLE, 0)...)
	t.items = append(t.items, uint16(x), uint16(y), uint16(width), uint16(height), uint16(id))
	t.items = append(append(append(t.items, windows.StringToUTF16(class)...), windows.StringToUTF16(text)...), 0)
}

// layOut arranges a form from top to bottom.
func layOut(f form) []uint16 {
	const width, margin, labelWidth, line, buttonHeight = 280, 10, 48, 9, 15
	const inner, unused = width - 2*margin, 0xffff
	var t template
	y := margin
	introLines := max(2, f.introLines)
	if f.submit == nil {
		introLines = 5
	}
	t.add("STATIC", f.intro, introID, win.SS_NOPREFIX, margin, y, inner, introLines*line)
	y += introLines*line + 5

	for i, field := range f.fields {
		id, left := firstFieldID+i, margin+labelWidth
		if !field.isTick {
			t.add("STATIC", field.label, unused, win.SS_NOPREFIX, margin, y+2, labelWidth, line)
		}
		switch {
		case field.isTick:
			t.add("BUTTON", field.label, id, win.BS_AUTOCHECKBOX|win.WS_TABSTOP, margin, y, inner, 12)
		case field.choices != nil:
			t.add("COMBOBOX", "", id, win.CBS_DROPDOWNLIST|win.WS_VSCROLL|win.WS_TABSTOP, left, y, inner-labelWidth, 120)
		default:
			t.add("EDIT", field.text, id, win.ES_AUTOHSCROLL|win.WS_BORDER|win.WS_TABSTOP, left, y, inner-labelWidth, 13)
		}
		y += 19
	}

	buttonWidth := 76
	if f.submit != nil {
		buttonWidth = 54
		// Read-only text, so that a long message scrolls and can be copied.
		t.add("EDIT", "", messageID, win.ES_MULTILINE|win.ES_READONLY|win.WS_VSCROLL, margin, y, inner, messageLines*line)
		y += messageLines*line + 3
		t.add("msctls_progress32", "", progressID, 0, margin, y+3, inner-2*buttonWidth-14, 9)
	}
	t.add("BUTTON", f.accept, win.IDOK, win.BS_DEFPUSHBUTTON|win.WS_TABSTOP, width-margin-2*buttonWidth-5, y, buttonWidth, buttonHeight)
	t.add("BUTTON", f.reject, win.IDCANCEL, win.BS_PUSHBUTTON|win.WS_TABSTOP, width-margin-buttonWidth, y, buttonWidth, buttonHeight)

	const style = win.WS_POPUP | win.WS_CAPTION | win.WS_SYSMENU | win.DS_MODALFRAME | win.DS_CENTER | win.DS_SETFONT | win.DS_SETFOREGROUND
	const noMenu, standardClass, points = 0, 0, 9
	head := append(dwords(style, win.WS_EX_APPWINDOW), t.count, 0, 0, width, uint16(y+buttonHeight+margin), noMenu, standardClass)
	head = append(append(append(head, windows.StringToUTF16(f.title)...), points), windows.StringToUTF16(systemFont())...)
	return append(aligned(head), t.items...)
}

// systemFont is the face of message boxes: Segoe UI, or Microsoft YaHei UI on a Chinese system.
func systemFont() string {
	var metrics win.NONCLIENTMETRICS
	metrics.CbSize = uint32(unsafe.Sizeof(metrics))
	if !win.SystemParametersInfo(win.SPI_GETNONCLIENTMETRICS, metrics.CbSize, unsafe.Pointer(&metrics), 0) {
		return "Segoe UI"
	}
	return windows.UTF16ToString(metrics.LfMessageFont.LfFaceName[:])
}
