package settings

import (
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/tailscale/hujson"

	"cubby/chrome"
	"cubby/internal/fault"
	"cubby/internal/textfile"
)

// Parse reads the bytes of a settings file. path is for messages.
func Parse(path string, data []byte) (Settings, error) {
	s := defaults()
	file, err := textfile.Decode(path, data)
	if err != nil {
		return s, err
	}
	root, err := file.JSON()
	if root == nil {
		return s, err
	}
	p := &parser{file: file}
	p.fields(*root, p.topFields(&s))
	return s, p.err
}

// readers maps each key of an object to the function that reads its value.
type readers map[string]func(hujson.Value)

func (known readers) unknown(key string) *fault.Error {
	return fault.Note("%q is not a setting. Use one of: %s.", key, strings.Join(slices.Sorted(maps.Keys(known)), ", "))
}

func (p *parser) topFields(s *Settings) readers {
	return readers{
		"port":                  func(v hujson.Value) { s.Port = p.port(v) },
		"browser":               func(v hujson.Value) { s.Browser = p.text(v) },
		"language":              func(v hujson.Value) { s.Language = p.language(v) },
		"allowedFolders":        func(v hujson.Value) { s.AllowedFolders = p.list(v, p.folder) },
		"loginDomains":          func(v hujson.Value) { s.LoginDomains = p.list(v, p.domain) },
		"yieldToPerson":         func(v hujson.Value) { s.YieldToPerson = p.boolean(v) },
		"agentsMayCopyProfiles": func(v hujson.Value) { s.AgentsMayCopyProfiles = p.boolean(v) },
		"maxOpenForRuns":        func(v hujson.Value) { s.MaxOpenForRuns = p.count(v, mostOpenForRuns) },
		"instances":             func(v hujson.Value) { s.instances, s.keys = p.instances(v), p.instanceKeys(v) },
	}
}

func (p *parser) instanceFields(own *instance) readers {
	return readers{
		"proxy":        func(v hujson.Value) { own.proxy = p.proxy(v) },
		"flags":        func(v hujson.Value) { own.flags = p.list(v, p.flag) },
		"staySignedIn": func(v hujson.Value) { own.staySignedIn = new(p.boolean(v)) },
	}
}

// parser keeps the first mistake that it meets.
type parser struct {
	file textfile.File
	err  error
	// problem is err without the file and the line.
	problem *fault.Error
}

func (p *parser) refuse(at hujson.Value, problem *fault.Error) {
	if p.err == nil {
		p.err, p.problem = p.file.Mistake(at.StartOffset, problem), problem
	}
}

// members visits an object. Keys with one identity count as the same key, and null as left out.
func (p *parser) members(v hujson.Value, identity func(string) string, visit func(key string, member hujson.ObjectMember)) {
	object, ok := v.Value.(*hujson.Object)
	if !ok {
		p.refuse(v, fault.Note("An object in { and } is expected here."))
		return
	}
	seen := map[string]bool{}
	for _, member := range object.Members {
		key := p.text(member.Name)
		if seen[identity(key)] {
			p.refuse(member.Name, fault.Note("%q is given twice. Keep one.", key))
		}
		seen[identity(key)] = true
		if member.Value.Value.Kind() != 'n' {
			visit(key, member)
		}
	}
}

func (p *parser) fields(v hujson.Value, known readers) {
	p.members(v, strings.Clone, func(key string, member hujson.ObjectMember) {
		if read := known[key]; read != nil {
			read(member.Value)
		} else {
			p.refuse(member.Name, known.unknown(key))
		}
	})
}

func (p *parser) text(v hujson.Value) string {
	literal, _ := v.Value.(hujson.Literal)
	if v.Value.Kind() != '"' {
		p.refuse(v, fault.Note("Text in double quotes is expected here."))
		return ""
	}
	// "C:\temp\new" is valid JSON, with a tab and a line break in it.
	if strings.ContainsFunc(literal.String(), unicode.IsControl) {
		p.refuse(v, textfile.SingleBackslash())
	}
	return strings.TrimSpace(literal.String())
}

func (p *parser) boolean(v hujson.Value) bool {
	kind := v.Value.Kind()
	if kind != 't' && kind != 'f' {
		p.refuse(v, fault.Note("true or false is expected here, without quotes."))
	}
	return kind == 't'
}

func (p *parser) count(v hujson.Value, most int) int {
	literal, _ := v.Value.(hujson.Literal)
	count, err := strconv.Atoi(string(literal))
	if err != nil || count < 1 || count > most {
		p.refuse(v, fault.Note("A whole number from 1 to %d is expected here, without quotes.", most))
	}
	return count
}

func (p *parser) list(v hujson.Value, item func(hujson.Value) string) (items []string) {
	array, ok := v.Value.(*hujson.Array)
	if !ok {
		p.refuse(v, fault.Note("A list in [ and ] is expected here."))
		return nil
	}
	for _, element := range array.Elements {
		items = append(items, item(element))
	}
	return items
}

func (p *parser) port(v hujson.Value) int {
	literal, _ := v.Value.(hujson.Literal)
	port, err := strconv.ParseUint(strings.Trim(string(literal), `"`), 10, 16)
	if err != nil {
		p.refuse(v, fault.Note("The port has to be a whole number from 0 to 65535."))
	}
	return int(port)
}

func (p *parser) language(v hujson.Value) string {
	tag := strings.ToLower(strings.ReplaceAll(p.text(v), "_", "-"))
	if !slices.Contains([]string{"", "auto", "en", "en-us", "zh", "zh-cn", "zh-hans"}, tag) {
		p.refuse(v, fault.Note(`The language has to be "auto", "en" or "zh-CN".`))
	}
	return tag
}

func (p *parser) folder(v hujson.Value) string {
	path := p.text(v)
	if !filepath.IsAbs(path) {
		p.refuse(v, fault.Note("%q is not a full path. Start it from the drive or the root.", path))
	}
	return filepath.Clean(path)
}

func (p *parser) domain(v hujson.Value) string {
	domain := NormalDomain(p.text(v))
	isLabel := func(r rune) bool {
		return r == '.' || r == '-' || r == '_' || 'a' <= r && r <= 'z' || '0' <= r && r <= '9'
	}
	if strings.TrimFunc(domain, isLabel) != "" || (!strings.Contains(domain, ".") && domain != "localhost") {
		p.refuse(v, fault.Note("%q is not a domain. Write it like example.com, without https:// or a path.", p.text(v)))
	}
	return domain
}

// NormalDomain returns the form in which domains are compared.
func NormalDomain(domain string) string {
	return strings.Trim(strings.TrimPrefix(strings.ToLower(strings.TrimSpace(domain)), "*."), ".")
}

func (p *parser) instances(v hujson.Value) map[string]instance {
	all := map[string]instance{}
	p.members(v, chrome.IDOf, func(name string, member hujson.ObjectMember) {
		own := instance{text: Entry(p.file.Text[member.Value.StartOffset:member.Value.EndOffset])}
		p.fields(member.Value, p.instanceFields(&own))
		all[chrome.IDOf(name)] = own
	})
	return all
}

// instanceKeys includes a name whose value is null, because no second key may have that name.
func (p *parser) instanceKeys(v hujson.Value) (keys []instanceKey) {
	if object, ok := v.Value.(*hujson.Object); ok {
		for _, member := range object.Members {
			name := member.Name
			spelling, _ := name.Value.(hujson.Literal)
			keys = append(keys, instanceKey{chrome.IDOf(p.text(name)), spelling.String(), p.file.Line(name.StartOffset), name.StartOffset, name.EndOffset})
		}
	}
	return keys
}

func (p *parser) flag(v hujson.Value) string {
	flag := p.text(v)
	name, _, _ := strings.Cut(strings.ToLower(flag), "=")
	switch {
	case !strings.HasPrefix(flag, "--") || flag == "--":
		p.refuse(v, fault.Note("%q is not a browser flag. A flag starts with --, such as --lang=en.", flag))
	case name == "--user-data-dir" || name == "--profile-directory" || strings.HasPrefix(name, "--remote-debugging"):
		p.refuse(v, fault.Note("The flag %s would undo this browser's isolation. Remove it.", name))
	}
	return flag
}
