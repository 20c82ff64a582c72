package settings

import (
	"bytes"
	"encoding/json"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"cubby/chrome"
	"cubby/internal/fault"
	"cubby/internal/lazy"
	"cubby/internal/platform/disk"
	"cubby/internal/textfile"
)

// Entry is one browser's settings as they stand under "instances": a JSON object, with any comments. "" is none.
type Entry string

// Entry returns that of the browser with this name.
func (s Settings) Entry(name string) Entry { return s.instances[chrome.IDOf(name)].text }

func (e Entry) parse() (instance, error) {
	if e == "" {
		return instance{}, nil
	}
	parsed, err := Parse("", []byte(`{"instances": {"only": `+e+`}}`))
	own := parsed.instances[chrome.IDOf("only")]
	own.text = ""
	return own, err
}

// IsValid reports whether the settings file could hold the entry.
func (e Entry) IsValid() bool {
	_, err := e.parse()
	return err == nil
}

// Equal compares the values of two entries, and not their layout.
func (e Entry) Equal(other Entry) bool {
	first, _ := e.parse()
	second, _ := other.parse()
	return reflect.DeepEqual(first, second)
}

// Proxy returns the entry's proxy, or "".
func (e Entry) Proxy() string {
	own, _ := e.parse()
	return own.proxy
}

// IsReset reports whether the file sets nothing at all, which is how the person starts afresh.
func (s Settings) IsReset() bool {
	hasEntries := len(s.instances) > 0
	plain := defaults()
	s.instances, s.keys, plain.instances = nil, nil, nil
	return !hasEntries && reflect.DeepEqual(s, plain)
}

// IsEmpty reports whether the entry sets nothing.
func (e Entry) IsEmpty() bool { return e.Equal("") }

// CheckPut returns the reason why PutEntry could not write, if there is one. It changes nothing.
func (s *Source) CheckPut() error {
	if _, mistake := s.Load(); mistake != nil || !disk.Exists(s.path) {
		return mistake
	}
	return disk.CheckReplace(s.path)
}

// PutEntry gives a name these settings, except where the file has a value for it already. It is safe to repeat.
func (s *Source) PutEntry(name string, entry Entry) error {
	if entry.IsEmpty() || entry.Equal(s.Current().Entry(name)) {
		return nil
	}
	return s.rewrite(func(data []byte) ([]byte, error) { return withEntry(s.path, data, name, entry) })
}

// DropEntry takes a name and its settings out of the file.
func (s *Source) DropEntry(name string) error {
	return s.rewrite(func(data []byte) ([]byte, error) {
		if _, err := Parse(s.path, data); err != nil {
			return nil, err
		}
		file, _ := textfile.Decode(s.path, data) // Parse has decoded it
		text, err := file.RemoveMember("instances", spellingIn(file, name))
		return file.Encode(text), err
	})
}

func withEntry(path string, data []byte, name string, entry Entry) ([]byte, error) {
	parsed, err := Parse(path, data)
	if err != nil {
		return nil, err
	}
	if !parsed.Entry(name).IsEmpty() {
		return withChanges(path, data, missingValues(name, parsed.instances[chrome.IDOf(name)], entry))
	}
	// A placeholder makes room, so that the entry goes in as it was written.
	file, _ := textfile.Decode(path, data) // Parse has decoded it
	keys := []string{"instances", spellingIn(file, name)}
	if file.Text, err = file.SetMember(0, keys...); err != nil {
		return nil, err
	}
	placeholder, err := file.Member(keys...)
	if err != nil {
		return nil, err
	}
	data = file.Encode(textfile.Splice(file.Text, placeholder.StartOffset, placeholder.EndOffset, []byte(entry)))
	_, err = Parse(path, data)
	return data, err
}

// missingValues lists what entry sets and present does not.
func missingValues(name string, present instance, entry Entry) (changes []Change) {
	add := func(isMissing bool, key string, value any) {
		if isMissing {
			changes = append(changes, Change{name, key, json.RawMessage(textfile.Marshal(value, "", ""))})
		}
	}
	wanted, _ := entry.parse()
	add(present.proxy == "" && wanted.proxy != "", "proxy", wanted.proxy)
	add(present.flags == nil && wanted.flags != nil, "flags", wanted.flags)
	add(present.staySignedIn == nil && wanted.staySignedIn != nil, "staySignedIn", wanted.staySignedIn)
	return changes
}

// Recover makes last good settings from the browsers' own copies of their entries, by name, if those have been lost.
func (s *Source) Recover(entries map[string]Entry) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !isBlank(s.lastGood) && s.isValid(s.lastGood) {
		return
	}
	var recovered []byte
	for name, entry := range entries {
		if data, err := withEntry(s.path, recovered, name, entry); err == nil && !entry.IsEmpty() {
			recovered = data
		}
	}
	s.seen = nil
	_ = s.keep(recovered) // they hold for this run regardless
}

// LoadFor returns the settings with which a browser may start. It fails where a proxy
// may stand in a file that cannot be used, and the last good settings have none for this browser.
func (s *Source) LoadFor(name string) (Settings, error) {
	current, mistake := s.Load()
	isProxy := func(flag string) bool { return strings.HasPrefix(flag, "--proxy-") }
	if mistake == nil || slices.ContainsFunc(current.BrowserFlags(name), isProxy) {
		return current, nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	data, err := read(s.path)
	if err != nil && len(s.lastGood) == 0 || err == nil && mayHaveNewProxy(data, s.lastGood, name) {
		return current, fault.New(fault.Storage, "%q was not opened, because its settings cannot be read and may have a proxy. Correct the file first: %v", name, fault.From(mistake))
	}
	return current, nil
}

var commentLine = lazy.Regexp(`(?m)^\s*//.*`)

// mayHaveNewProxy reports whether a file that cannot be parsed says something else about a browser than the last good one.
func mayHaveNewProxy(data, lastGood []byte, name string) bool {
	if _, err := textfile.Decode("", data); err != nil {
		// In an unknown encoding no name can be found. Without its zeros, UTF-16 reads as ASCII.
		return bytes.Contains(commentLine().ReplaceAll(bytes.ReplaceAll(data, []byte{0}, nil), nil), []byte("proxy"))
	}
	fromNameToBrace := regexp.MustCompile(`(?i)[^\pL\pN]` + regexp.QuoteMeta(name) + `(["'”’:：][^}]*)`)
	wordsIn := func(data []byte) (words []string) {
		file, _ := textfile.Decode("", data)
		for _, match := range fromNameToBrace.FindAllSubmatch(commentLine().ReplaceAll(file.Text, nil), -1) {
			words = append(words, strings.Fields(string(match[1]))...)
		}
		return words
	}
	now := wordsIn(data)
	return now != nil && !slices.Equal(now, wordsIn(lastGood))
}
