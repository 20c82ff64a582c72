package settings

import (
	"bytes"

	"golang.org/x/text/encoding/unicode"

	"cubby/internal/platform/disk"
	"cubby/internal/textfile"
)

const utf16BackupSuffix = ".utf16-backup"

// migrateUTF16 converts UTF-16 without a byte order mark, which Cubby 0.1.0 accepted, to UTF-8.
// Where a file cannot be written, its settings hold as the last good ones, and Load reports its encoding.
func (s *Source) migrateUTF16() {
	if text, ok := fromUnmarkedUTF16(s.lastGood); ok {
		_ = convert(s.lastGoodPath(), s.lastGood, text)
		s.lastGood = text
	}
	data, _ := read(s.path) // Load reports a file that cannot be read
	text, ok := fromUnmarkedUTF16(data)
	if !ok {
		return
	}
	// A backup of other content means that the one conversion has been made.
	if backup, err := disk.Read(s.path + utf16BackupSuffix); err == nil && !bytes.Equal(backup, data) {
		return
	}
	if convert(s.path, data, text) != nil && s.isValid(text) && !isBlank(text) {
		_ = s.keep(text)
	}
}

func convert(path string, data, text []byte) error {
	if err := disk.CheckReplace(path); err != nil {
		return err
	}
	if err := disk.Ensure(path+utf16BackupSuffix, data, disk.Private); err != nil {
		return err
	}
	return disk.Replace(path, data, text)
}

// fromUnmarkedUTF16 recognises a file as 0.1.0 did, by a zero in its first two bytes.
func fromUnmarkedUTF16(data []byte) (text []byte, ok bool) {
	if len(data) < 2 || data[0] != 0 && data[1] != 0 {
		return nil, false
	}
	order := unicode.BigEndian
	if data[1] == 0 {
		order = unicode.LittleEndian
	}
	mark, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().Bytes(nil)
	file, err := textfile.Decode("", append(mark, data...))
	return file.Text, err == nil
}
