package textfile

import (
	"strings"
	"testing"
)

func TestTextIsWrittenBackAsItWasSaved(t *testing.T) {
	for data, want := range map[string]string{
		"": "", "\ufeff": "", "\xff\xfe": "", "a工\ufffd": "a工\ufffd", "\ufeffa工": "a工",
		"\xff\xfea\x00\xe5\x5d": "a工", "\xfe\xff\x00a\x5d\xe5": "a工",
	} {
		file, err := Decode("f", []byte(data))
		if err != nil || string(file.Text) != want || string(file.Encode(file.Text)) != data {
			t.Errorf("%q gave %q and %v", data, file.Text, err)
		}
	}
}

func TestInvalidTextIsRefusedWithItsLine(t *testing.T) {
	for data, line := range map[string]string{
		"a\n\xb9\xa4": "2", "\ufeffa\r\n\r\n\xb9": "3", "a\r\xb9": "2", "a\x00\n\x00": "1",
		"\xff\xfe\n\x00\x00\xd8a\x00": "2", "\xff\xfe\n\x00a": "2", "\xff\xfe\x00\x00a\x00\x00\x00": "1",
	} {
		_, err := Decode("f", []byte(data))
		if want := "f, line " + line + ": The text is in an old or damaged encoding. Save the file as UTF-8."; err == nil || err.Error() != want {
			t.Errorf("%q gave %v", data, err)
		}
	}
}

func TestASyntaxMistakeHasItsLineAndNotItsText(t *testing.T) {
	for text, line := range map[string]string{
		"secret": "1", "{\n\"a\": secret\n}": "2", "{\n\"a\": 1\n\"secret\": 2\n}": "3", "{\n\"a\": \"secret,\n\"b\": 2\n}": "2",
		"/* a\nb */\n{\n\"a\": [1,\n2}\n}": "5", "{\n\"secret\": 1\n\n": "2", "{}\n// a\nsecret\n\n// b": "3",
	} {
		for _, ending := range []string{"\n", "\r\n", "\r"} {
			_, err := File{Path: "f", Text: []byte(strings.ReplaceAll(text, "\n", ending))}.JSON()
			if err == nil || !strings.HasPrefix(err.Error(), "f, line "+line+": ") || strings.Contains(err.Error(), "secret") {
				t.Errorf("%q with %q gave %v", text, ending, err)
			}
		}
	}
}
