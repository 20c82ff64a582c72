package chrome

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"time"

	"cubby/internal/platform/disk"
)

// The commands of Chromium's session file, from session_service_commands.cc.
const (
	setTabWindow          = 0
	setTabIndexInWindow   = 2
	updateTabNavigation   = 6
	setSelectedNavigation = 7
	setWindowType         = 9
	tabClosed             = 16
	windowClosed          = 17
	setWindowUserTitle    = 31
	initialStateMarker    = 255
)

// sessionHeader starts a session file that is not encrypted. The last four bytes are its version.
const sessionHeader = "SNSS\x03\x00\x00\x00"

// writeSession makes one tab on url, in a window with the instance's name, the profile's last session.
func (i Instance) writeSession(url string) error {
	const window, tab, typedByUser, longestURL = 1, 2, 1, 60_000
	if len(url) > longestURL {
		return errors.New("the address is too long for a session file")
	}
	navigation := slices.Concat(int32s(tab, 0), pickled(url), int32s(0, 0, typedByUser)) // an empty title and page state
	file := slices.Concat(
		[]byte(sessionHeader),
		sessionCommand(setWindowType, int32s(window, 0)),
		titleCommand(window, i.Name),
		sessionCommand(setTabWindow, int32s(window, tab)),
		sessionCommand(setTabIndexInWindow, int32s(tab, 0)),
		sessionCommand(updateTabNavigation, append(int32s(len(navigation)), navigation...)),
		sessionCommand(setSelectedNavigation, int32s(tab, 0)),
		sessionCommand(initialStateMarker, nil))

	const microsecondsFrom1601To1970 = 11644473600e6
	name := fmt.Sprintf("Session_%d", time.Now().UnixMicro()+microsecondsFrom1601To1970)
	return disk.Ensure(i.inProfile("Sessions", name), file, disk.Private)
}

func titleCommand(window int, title string) []byte {
	payload := append(int32s(window), pickled(title)...)
	return sessionCommand(setWindowUserTitle, append(int32s(len(payload)), payload...))
}

func pickled(text string) []byte {
	return slices.Concat(int32s(len(text)), []byte(text), make([]byte, -len(text)&3))
}

func sessionCommand(id byte, payload []byte) []byte {
	return slices.Concat(binary.LittleEndian.AppendUint16(nil, uint16(len(payload)+1)), []byte{id}, payload)
}

func int32s(values ...int) (out []byte) {
	for _, value := range values {
		out = binary.LittleEndian.AppendUint32(out, uint32(value))
	}
	return out
}
