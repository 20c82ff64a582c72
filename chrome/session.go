package chrome

import (
	"encoding/binary"
	"fmt"
	"path/filepath"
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
	initialStateMarker    = 255
)

// writeSession makes one tab on url the profile's last session. Chrome drops chrome://
// addresses from its command line, and this way needs no working set-up run.
func writeSession(profileDir, url string) error {
	const window, tab, fileVersion, typedByUser = 1, 2, 3, 1
	navigation := slices.Concat(
		int32s(tab, 0, len(url)), []byte(url), make([]byte, -len(url)&3),
		int32s(0, 0, typedByUser)) // an empty title and page state
	file := slices.Concat(
		[]byte("SNSS"), int32s(fileVersion),
		sessionCommand(setWindowType, int32s(window, 0)),
		sessionCommand(setTabWindow, int32s(window, tab)),
		sessionCommand(setTabIndexInWindow, int32s(tab, 0)),
		sessionCommand(updateTabNavigation, append(int32s(len(navigation)), navigation...)),
		sessionCommand(setSelectedNavigation, int32s(tab, 0)),
		sessionCommand(initialStateMarker, nil))

	const microsecondsFrom1601To1970 = 11644473600e6
	name := fmt.Sprintf("Session_%d", time.Now().UnixMicro()+microsecondsFrom1601To1970)
	return disk.Ensure(filepath.Join(profileDir, "Default", "Sessions", name), file, disk.Private)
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
