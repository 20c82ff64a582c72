package owner

import (
	"context"
	"slices"
	"strings"

	"cubby/chrome"
	"cubby/internal/allowlist"
	"cubby/internal/fault"
	"cubby/internal/lang"
)

const (
	maxPastedNames = 200
	maxPastedBytes = 256 << 10
)

// Several asks for a closed browser for each name of a pasted list.
type Several struct {
	// Text has a name on each line.
	Text  string `json:"text"`
	URL   string `json:"url,omitempty"`
	Group string `json:"group,omitempty"`
	// Progress, if set, counts the browsers.
	Progress func(done, total int64) `json:"-"`
}

// NameList is what a pasted list comes to.
type NameList struct {
	// New are the browsers to make. Taken and Repeated are left out.
	New      []string `json:"new"`
	Taken    []string `json:"taken"`
	Repeated []string `json:"repeated"`
	// Mistakes keep all from being made.
	Mistakes []string `json:"mistakes"`
}

// Made says which browsers of a list were made. Failure says why the rest of New was not.
type Made struct {
	NameList
	Made    []string `json:"made"`
	Failure string   `json:"failure,omitempty"`
	Notes   []string `json:"notes"`
}

// CheckNames says what CreateSeveral would do, and changes nothing.
func (o *Owner) CheckNames(_ context.Context, s Several) (NameList, error) {
	list := NameList{[]string{}, []string{}, []string{}, []string{}}
	tooMany := fault.New(fault.InvalidArgument, "The list is too long. Paste %d names at most at a time.", maxPastedNames)
	if len(s.Text) > maxPastedBytes {
		return list, tooMany
	}
	taken, listed := map[string]bool{}, map[string]bool{}
	instances, _ := o.c.Registry.Instances()
	for _, instance := range instances {
		taken[chrome.LookOf(instance.Name)] = true
	}
	count := 0
	for at, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u2028", "\n").Replace(s.Text), "\n") {
		if chrome.LookOf(line) == "" {
			continue
		}
		if count++; count > maxPastedNames {
			return list, tooMany
		}
		name, err := nameOnLine(line)
		look := chrome.LookOf(name)
		if err == nil && !taken[look] {
			_, _, err = o.c.Registry.Store.Find(name) // a damaged browser may have it
		}
		switch {
		case err != nil:
			list.Mistakes = append(list.Mistakes, lang.T("Line %d: %v", at+1, fault.From(err)))
		case look == "":
		case listed[look]:
			list.Repeated = append(list.Repeated, name)
		case taken[look]:
			list.Taken = append(list.Taken, name)
		default:
			list.New = append(list.New, name)
		}
		listed[look] = err == nil
	}
	return list, nil
}

// nameOnLine reads a line as a spreadsheet copies it: with tabs between cells, and quotes around a cell that has a quote or a line break.
func nameOnLine(line string) (string, error) {
	cells := slices.DeleteFunc(strings.Split(line, "\t"), func(cell string) bool { return chrome.LookOf(cell) == "" })
	if len(cells) > 1 {
		return "", fault.New(fault.InvalidArgument, "It has several columns. Copy only the column with the names.")
	}
	name := chrome.TidyName(cells[0])
	if strings.HasPrefix(name, `"`) && strings.Count(name, `"`)%2 == 1 {
		return "", fault.New(fault.InvalidArgument, "Its quotation mark is not closed, as in a cell with a line break. Put the name on one line.")
	}
	if len(name) > 1 && name[0] == '"' && name[len(name)-1] == '"' {
		if inner := name[1 : len(name)-1]; !strings.Contains(strings.ReplaceAll(inner, `""`, ""), `"`) {
			name = chrome.TidyName(strings.ReplaceAll(inner, `""`, `"`))
		}
	}
	if name == "" {
		return "", nil
	}
	return name, chrome.CheckName(name)
}

// CreateSeveral checks the whole list, and then makes its browsers one by one, each whole or not at all.
// Once it has begun it returns no error, so that the person learns which were made.
func (o *Owner) CreateSeveral(ctx context.Context, s Several) (Made, error) {
	list, err := o.CheckNames(ctx, s)
	switch {
	case err != nil:
		return Made{}, err
	case len(list.Mistakes) > 0:
		return Made{}, fault.New(fault.InvalidArgument, "No browser was made. %s", list.Mistakes[0])
	case len(list.New) == 0:
		return Made{}, fault.New(fault.InvalidArgument, "The list has no new name. Put one name on each line.")
	}
	url := allowlist.CompleteURL(s.URL)
	if err := o.c.Allowed.URL(url); err != nil {
		return Made{}, err
	}
	var groups []string
	if strings.TrimSpace(s.Group) != "" {
		if groups, err = o.parseGroups([]string{s.Group}); err != nil {
			return Made{}, err
		}
	}
	made := Made{NameList: list, Made: []string{}}
	for _, name := range list.New {
		notes, err := o.c.Registry.CreateClosed(ctx, name, url, groups)
		if err != nil {
			if made.Failure = lang.T("It was cancelled."); ctx.Err() == nil {
				made.Failure = lang.Error(err)
			}
			break
		}
		made.Made, made.Notes = append(made.Made, name), slices.Compact(append(made.Notes, lang.Locals(notes)...))
		if s.Progress != nil {
			s.Progress(int64(len(made.Made)), int64(len(list.New)))
		}
	}
	return made, nil
}
