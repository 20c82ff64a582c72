package chrome

import (
	"bytes"
	"encoding/binary"
	"maps"
	"slices"

	"cubby/internal/platform/disk"
)

// savedSession is what Cubby reads of the browser's latest session file.
type savedSession struct {
	path    string
	content []byte
	// hasTabs says whether any window has a tab to restore, and windows lists the ordinary ones that have.
	hasTabs bool
	windows []int
	// titles has the command that last named each window.
	titles map[int][]byte
}

// savedSession returns false for a file that is missing, encrypted or unfinished.
func (i Instance) savedSession() (saved savedSession, ok bool) {
	files := i.sessionFiles()
	if len(files) == 0 {
		return saved, false
	}
	saved.path, saved.titles = files[len(files)-1], map[int][]byte{}
	saved.content, _ = disk.Read(saved.path)
	rest, isPlain := bytes.CutPrefix(saved.content, []byte(sessionHeader))
	windowOf := map[int]int{}
	for isPlain && len(rest) > 0 {
		const head = 3 // the size, then the kind
		if len(rest) < head {
			return saved, false
		}
		size := 2 + int(binary.LittleEndian.Uint16(rest))
		if size < head || size > len(rest) {
			return saved, false
		}
		var fields [8]byte
		copy(fields[:], rest[head:size])
		first, second := int(binary.LittleEndian.Uint32(fields[:])), int(binary.LittleEndian.Uint32(fields[4:]))
		switch rest[head-1] {
		case setWindowType:
			if second == 0 {
				saved.windows = append(saved.windows, first)
			}
		case setTabWindow:
			windowOf[second] = first
		case tabClosed:
			delete(windowOf, first)
		case windowClosed:
			maps.DeleteFunc(windowOf, func(_, window int) bool { return window == first })
		case setWindowUserTitle:
			saved.titles[second] = rest[:size]
		case initialStateMarker:
			ok = true
		}
		rest = rest[size:]
	}
	open := slices.Collect(maps.Values(windowOf))
	saved.hasTabs = len(open) > 0
	saved.windows = slices.DeleteFunc(saved.windows, func(window int) bool { return !slices.Contains(open, window) })
	return saved, ok
}

// withTabsClosed adds the end of these tabs to a session file that is not encrypted. A command that a kill has torn
// is cut off, since the browser would read no further.
func withTabsClosed(content []byte, tabs []int) (edited []byte, isPlain bool) {
	rest, isPlain := bytes.CutPrefix(content, []byte(sessionHeader))
	for len(rest) > 2 {
		size := 2 + int(binary.LittleEndian.Uint16(rest))
		if size == 2 || size > len(rest) {
			break
		}
		rest = rest[size:]
	}
	edited = slices.Clone(content[:len(content)-len(rest)])
	for _, tab := range tabs {
		edited = append(edited, sessionCommand(tabClosed, int32s(tab, 0, 0, 0))...) // padding, and a time of 64 bits
	}
	return edited, isPlain
}

// nameSavedWindow gives the instance's name to one of the windows that will be restored. Those ignore
// --window-name, and would keep a former name.
func (i Instance) nameSavedWindow() error {
	saved, ok := i.savedSession()
	hasName := func(window int) bool { return bytes.Equal(saved.titles[window], titleCommand(window, i.Name)) }
	if !ok || len(saved.windows) == 0 || slices.ContainsFunc(saved.windows, hasName) {
		return nil
	}
	named := slices.IndexFunc(saved.windows, func(window int) bool { return len(saved.titles[window]) > len(titleCommand(window, "")) })
	return disk.Write(saved.path, append(saved.content, titleCommand(saved.windows[max(named, 0)], i.Name)...), disk.Private)
}
