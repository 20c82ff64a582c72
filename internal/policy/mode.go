package policy

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/width"

	"cubby/internal/fault"
)

// Mode says how much agents may do in a browser, or on a site in it.
type Mode string

// The modes.
const (
	Full     Mode = "full"
	Ask      Mode = "ask"
	Browse   Mode = "browse"
	ReadOnly Mode = "read-only"
)

// AllModes lists the modes from the loosest to the strictest.
func AllModes() []Mode { return []Mode{Full, Ask, Browse, ReadOnly} }

// ParseMode takes a mode's name as people type it.
func ParseMode(typed string) (Mode, error) {
	letters := strings.NewReplacer("-", "", "_", "", " ", "")
	for _, mode := range AllModes() {
		if strings.EqualFold(letters.Replace(width.Fold.String(typed)), letters.Replace(string(mode))) {
			return mode, nil
		}
	}
	return "", fault.New(fault.InvalidArgument, "%.40q is not a mode, so nothing was changed. The modes are full, ask, browse and read-only.", typed)
}

// Stricter returns the mode that allows less.
func Stricter(a, b Mode) Mode { return slices.MaxFunc([]Mode{a, b}, byStrictness) }

func byStrictness(a, b Mode) int { return slices.Index(AllModes(), a) - slices.Index(AllModes(), b) }

// Action is a kind of thing that an agent does. Modes go by the kind, and never by the words on a page.
type Action string

// The kinds of action.
const (
	// Read looks at a page, and changes nothing.
	Read Action = "read"
	// Navigate scrolls, hovers, follows a plain link, opens an address, or switches or closes tabs.
	Navigate Action = "navigate"
	// Type puts text into a field, and submits nothing.
	Type Action = "type"
	// ReadResponse reads the body of a network response, which can hold more than the page shows.
	ReadResponse Action = "response"
	// Submit is all else: any other click, a key that can submit, a choice, an upload, a script, a dialog's answer, a login copy.
	Submit Action = "submit"
)

// Verdict is what a mode makes of an action.
type Verdict int

// The verdicts, from the mildest. The zero value is none of them.
const (
	Allowed Verdict = iota + 1
	// Held waits for the person's approval.
	Held
	Refused
)

var verdicts = map[Mode]map[Action]Verdict{
	Full:     {Read: Allowed, Navigate: Allowed, Type: Allowed, ReadResponse: Allowed, Submit: Allowed},
	Ask:      {Read: Allowed, Navigate: Allowed, Type: Allowed, ReadResponse: Allowed, Submit: Held},
	Browse:   {Read: Allowed, Navigate: Allowed},
	ReadOnly: {Read: Allowed},
}

// Judge says what the mode makes of an action. An unknown mode or action is refused.
func (m Mode) Judge(action Action) Verdict { return cmp.Or(verdicts[m][action], Refused) }

// Modes are those of one browser. The zero value is Full everywhere.
type Modes struct {
	// Browser holds wherever no site has a mode. Read it with Default.
	Browser Mode `json:"mode,omitempty"`
	// Sites has the modes of hosts, each with its subdomains. They may be looser or stricter than the browser's.
	Sites map[string]Mode `json:"sites,omitempty"`
}

// Default returns the browser's own mode.
func (m Modes) Default() Mode { return cmp.Or(m.Browser, Full) }

// On returns the mode for a host as a browser writes it: that of the most specific site, or else the browser's.
func (m Modes) On(host string) Mode {
	for rest := host; rest != ""; _, rest, _ = strings.Cut(rest, ".") {
		if mode, hasOwn := m.Sites[rest]; hasOwn {
			return mode
		}
	}
	return m.Default()
}

// OnURL is On for an address. One whose host cannot be told could be on any site, and gets the strictest mode.
func (m Modes) OnURL(address string) Mode {
	host := HostOf(address)
	if scheme, _, _ := strings.Cut(strings.ToLower(address), ":"); host == "" && scheme != "about" && scheme != "file" {
		return m.Strictest()
	}
	return m.On(host)
}

// Loosest returns the mode that allows the most, of all that hold somewhere in the browser.
func (m Modes) Loosest() Mode { return slices.MinFunc(m.all(), byStrictness) }

// Strictest returns the mode that allows the least. Where it is Full, no action needs a look at its site.
func (m Modes) Strictest() Mode { return slices.MaxFunc(m.all(), byStrictness) }

func (m Modes) all() []Mode { return append(slices.Collect(maps.Values(m.Sites)), m.Default()) }

// Normal checks stored modes, and writes their sites as a browser does. Of two spellings of a site, the stricter holds.
func (m Modes) Normal() (normal Modes, err error) {
	if normal.Browser, err = ParseMode(string(m.Default())); err != nil {
		return Modes{}, err
	}
	if _, err := ParseSites(slices.Collect(maps.Keys(m.Sites))); err != nil {
		return Modes{}, err
	}
	normal.Sites = map[string]Mode{}
	for typed, name := range m.Sites {
		mode, err := ParseMode(string(name))
		if err != nil {
			return Modes{}, err
		}
		site, _ := ParseSites([]string{typed})
		normal.Sites[site[0]] = Stricter(mode, cmp.Or(normal.Sites[site[0]], Full))
	}
	return normal, nil
}

// SetModes replaces all the modes of one browser.
func SetModes(id string, modes Modes) Change {
	return func(r *Rules) {
		own := Modes{Browser: modes.Default()}
		if len(modes.Sites) > 0 {
			own.Sites = modes.Sites
		}
		if r.Modes[id] = own; own.Browser == Full && own.Sites == nil {
			delete(r.Modes, id)
		}
	}
}

// SetMode sets a browser's own mode, and leaves those of its sites.
func SetMode(id string, mode Mode) Change {
	return func(r *Rules) { SetModes(id, Modes{mode, r.Modes[id].Sites})(r) }
}

// SetSiteMode gives sites a mode of their own in one browser. The mode "" lifts theirs.
func SetSiteMode(id string, sites Sites, mode Mode) Change {
	return func(r *Rules) {
		next := map[string]Mode{}
		maps.Copy(next, r.Modes[id].Sites)
		for _, site := range sites {
			if next[site] = mode; mode == "" {
				delete(next, site)
			}
		}
		SetModes(id, Modes{r.Modes[id].Browser, next})(r)
	}
}
