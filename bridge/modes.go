package bridge

import "encoding/json"

// Held is what the extension has seen of a step that needs the person's approval.
type Held struct {
	// Step is the index of that step in its batch, and From that of the first one that has not run.
	Step  int   `json:"step"`
	From  int   `json:"from"`
	TabID int64 `json:"tabId"`
	// Print is a digest of the page, the target and its form.
	Print string `json:"print"`
	// Hosts are those whose mode asks. One is "" for a page without a host, and "*" for an address that could reach any.
	Hosts []string `json:"hosts"`
	// Secrets says by a step's index whether its field holds a secret, where the field could be seen.
	Secrets map[int]bool `json:"secrets"`
	Page
}

// Page is what the person is shown of a held step's page. All of it is the page's own words.
type Page struct {
	// Address is empty if an earlier step has yet to open the page.
	Address    string  `json:"address,omitempty"`
	Target     string  `json:"target,omitempty"`
	Dialog     string  `json:"dialog,omitempty"`
	Fields     []Field `json:"fields,omitempty"`
	MoreFields int     `json:"moreFields,omitempty"`
	// Targets names the targets of a batch's other steps, by their index. One that the page does not have yet is "".
	Targets map[int]string `json:"targets,omitempty"`
	// Changing are the words of the parts that keep changing by themselves, which an approval does not cover.
	Changing []string `json:"changing,omitempty"`
	// Picture is a JPEG.
	Picture []byte `json:"picture,omitempty"`
}

// Field is one of a form's. A secret one has no value.
type Field struct {
	Name     string `json:"name"`
	Value    string `json:"value"`
	IsSecret bool   `json:"isSecret,omitempty"`
}

// Approval goes with a held call when it is sent again. The extension acts only if it finds the same print.
type Approval struct {
	Step  int      `json:"step"`
	From  int      `json:"from"`
	Print string   `json:"print"`
	Hosts []string `json:"hosts"`
	// Results are those of the steps before From, and Attachments is the number of theirs.
	Results     json.RawMessage `json:"results,omitempty"`
	Attachments int             `json:"attachments,omitempty"`
}
