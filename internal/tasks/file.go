package tasks

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"strings"
	"unicode"

	"github.com/tailscale/hujson"

	"cubby/chrome"
	"cubby/internal/fault"
	"cubby/internal/platform/disk"
	"cubby/internal/textfile"
)

const (
	// format is the number of the form that a task's file and the file of schedules have.
	format = 1
	// MaxFileBytes bounds a task's file.
	MaxFileBytes = 1 << 20
	extension    = ".json"
)

// taskFile is a task as it is stored. The file's name is the task's name.
type taskFile struct {
	Format      int    `json:"format"`
	Description string `json:"description,omitempty"`
	// Parameters is for the person who reads the file. Cubby finds them in the steps.
	Parameters []string `json:"parameters,omitempty"`
	SavedBy    string   `json:"savedBy,omitempty"`
	Changed    bool     `json:"changed,omitempty"`
	Steps      []Step   `json:"steps"`
}

// fileName writes what Windows allows in no file's name as %XX, so that the task's name can be read back from it.
func fileName(name string) string {
	var out strings.Builder
	// A leading dot hides a file, and CON or NUL names a device.
	isReserved := strings.HasPrefix(chrome.FileName(name+extension, ""), "_") && name[0] != '_'
	for at, r := range name {
		if strings.ContainsRune(`<>:"/\|?*%`, r) || unicode.Is(unicode.Bidi_Control, r) || at == 0 && isReserved {
			for _, b := range []byte(string(r)) {
				fmt.Fprintf(&out, "%%%02X", b)
			}
		} else {
			out.WriteRune(r)
		}
	}
	return out.String() + extension
}

// nameOf returns the name of the task in a file, or "" for a file of another kind.
func nameOf(file string) string {
	at := len(file) - len(extension)
	if at < 1 || !strings.EqualFold(file[at:], extension) || file[0] == '.' {
		return ""
	}
	if name, err := url.PathUnescape(file[:at]); err == nil && chrome.CheckName(name) == nil {
		return name
	}
	return file[:at]
}

func readFile(path string) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && (info.Size() > MaxFileBytes || !info.Mode().IsRegular()) {
		return nil, fault.New(fault.Storage, "%s is not a text file of at most 1 MB. Move it out of its folder.", path)
	}
	data, err := disk.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	return data, disk.Explain(err)
}

// decodeFile reads a file that a person may have edited. An unknown or repeated key is refused, since a step would else run without it.
func decodeFile(path string, data []byte, into any) error {
	file, err := textfile.Decode(path, data)
	if err != nil {
		return err
	}
	root, err := file.JSON()
	if err != nil {
		return err
	}
	if root == nil {
		return damaged(path, fault.Note("It is empty."))
	}
	for value := range root.All() {
		if object, ok := value.Value.(*hujson.Object); ok {
			seen := map[string]bool{}
			for _, member := range object.Members {
				key := member.Name.Value.(hujson.Literal).String()
				if seen[strings.ToLower(key)] {
					return file.Mistake(member.Name.StartOffset, fault.Note("%q is given twice. Keep one.", key))
				}
				seen[strings.ToLower(key)] = true
			}
		}
	}
	root.Standardize()
	text := root.Pack()
	var head struct{ Format int }
	if json.Unmarshal(text, &head) == nil && head.Format > format {
		return fault.New(fault.Storage, "%s was written by a newer Cubby. Update Cubby to use it.", path)
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	decoder.DisallowUnknownFields()
	err = decoder.Decode(into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return file.Mistake(min(int(wrong.Offset), len(file.Text)), fault.Note("%q has the wrong kind of value. Compare it with a file that Cubby saved.", wrong.Field))
	}
	if err == nil {
		return nil
	}
	if key, ok := strings.CutPrefix(err.Error(), "json: unknown field "); ok {
		return damaged(path, fault.Note("Cubby does not know the key %s. Check its spelling.", key))
	}
	return damaged(path, err)
}

func damaged(path string, cause error) error {
	if known, ok := errors.AsType[*fault.Error](cause); ok {
		return fault.New(fault.Storage, "%s has a mistake. %v Correct the file, or delete it.", path, known)
	}
	return damaged(path, fault.Relayed(fault.Storage, cause.Error()+"."))
}

func decodeTask(name, path string, data []byte) (Task, error) {
	var file taskFile
	if err := decodeFile(path, data, &file); err != nil {
		return Task{}, err
	}
	if err := CheckSavable(file.Steps); err != nil {
		return Task{}, damaged(path, err)
	}
	return Task{Name: name, Description: file.Description, Steps: file.Steps, SavedBy: file.SavedBy, IsChanged: file.Changed}, nil
}

func (t Task) encode() []byte {
	return encode(taskFile{format, t.Description, t.Parameters(), t.SavedBy, t.IsChanged, t.Steps}, "  ")
}
