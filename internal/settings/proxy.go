package settings

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"cubby/chrome"
	"cubby/internal/fault"
	"cubby/internal/lazy"
	"cubby/internal/platform/disk"
	"cubby/internal/platform/secret"
	"cubby/internal/proxy"
	"cubby/internal/textfile"
)

// A proxy's password lies in a file of its own, and the entry has that file's name in its place.
// The password so goes wherever the entry goes, and no copy of the entry holds it.

const referencePrefix = "saved-password-"

var passwordReference = lazy.Regexp(`^` + referencePrefix + `[A-Z2-7]{12}$`)

// savedPassword is what such a file holds.
type savedPassword struct {
	// Proxy is the only address to which the password may be sent.
	Proxy    string `json:"proxy,omitempty"`
	Password string `json:"password,omitempty"`
}

// passwordFile has a savedPassword as Sealed where the system can protect it, and else as it is.
type passwordFile struct {
	savedPassword
	Sealed []byte `json:"sealed,omitempty"`
}

func (p *parser) proxy(v hujson.Value) string {
	address, problem := proxy.Parse(p.text(v))
	if problem != nil {
		p.refuse(v, problem)
	}
	return address.WithPassword()
}

func (own instance) proxyAddress() proxy.Address {
	address, _ := proxy.Parse(own.proxy) // it has been parsed before
	return address
}

// Proxy returns a browser's proxy as its entry has it, with a reference in place of the password. See WithPassword.
func (s Settings) Proxy(name string) proxy.Address {
	return s.instances[chrome.IDOf(name)].proxyAddress()
}

// proxyFlag leads nowhere for a proxy with a user, until the launcher puts the forwarder's address in its place.
func (own instance) proxyFlag() string {
	if own.proxyAddress().User != "" {
		return "--proxy-server=http://127.0.0.1:1"
	}
	return "--proxy-server=" + own.proxy
}

func (s *Source) passwordsDir() string { return filepath.Join(filepath.Dir(s.path), "proxy-passwords") }

// readPassword gives nothing for a file that is missing or damaged, or that another Windows account has sealed.
func (s *Source) readPassword(reference string) (saved savedPassword) {
	var file passwordFile
	if passwordReference().MatchString(reference) {
		_ = disk.ReadJSON(filepath.Join(s.passwordsDir(), reference), &file)
	}
	if len(file.Sealed) == 0 {
		return file.savedPassword
	}
	if plain, err := secret.Open(file.Sealed); err == nil {
		_ = json.Unmarshal(plain, &saved)
	}
	return saved
}

func sealed(saved savedPassword) (file passwordFile, err error) {
	plain, _ := json.Marshal(saved) // two strings
	if file.Sealed, err = secret.Seal(plain); errors.Is(err, errors.ErrUnsupported) {
		return passwordFile{savedPassword: saved}, nil
	} else if err != nil {
		return file, fault.New(fault.Storage, "Windows could not encrypt the proxy's password (%v), so it was not saved. Sign out of Windows and in again, and try once more.", err)
	}
	return file, nil
}

// WithPassword puts the saved password in place of an address's reference. It reports false if one is needed and missing.
func (s *Source) WithPassword(address proxy.Address) (_ proxy.Address, isComplete bool) {
	if address.User == "" {
		return address, true
	}
	saved := s.readPassword(address.Password)
	if saved.Proxy != address.String() {
		return proxy.Address{}, false
	}
	address.Password = saved.Password
	return address, true
}

// savePassword returns the same reference for the same password, since a read-only file brings it again and again.
func (s *Source) savePassword(address proxy.Address) (reference string, err error) {
	wanted := savedPassword{address.String(), address.Password}
	files, _ := os.ReadDir(s.passwordsDir()) // there is no folder before the first password
	for _, file := range files {
		if s.readPassword(file.Name()) == wanted {
			return file.Name(), nil
		}
	}
	file, err := sealed(wanted)
	if err != nil {
		return "", err
	}
	reference = referencePrefix + rand.Text()[:12]
	if err = disk.MakePrivateDir(s.passwordsDir()); err == nil {
		err = disk.WriteJSON(filepath.Join(s.passwordsDir(), reference), file)
	}
	return reference, disk.Explain(err)
}

// withoutPasswords saves the passwords that a settings file holds, and returns it with references in their place.
// A file with a mistake stays as it is, and is never copied.
func (s *Source) withoutPasswords(data []byte) ([]byte, error) {
	if !s.isValid(data) {
		return data, nil
	}
	parsed, _ := Parse(s.path, data)
	var changes []Change
	for _, key := range parsed.keys {
		address := parsed.instances[key.id].proxyAddress()
		if !address.HasPassword || passwordReference().MatchString(address.Password) {
			continue
		}
		var err error
		if address.Password, err = s.savePassword(address); err != nil {
			return data, err
		}
		changes = append(changes, proxyChange(key.name, address))
	}
	if changes == nil {
		return data, nil
	}
	return withChanges(s.path, data, changes)
}

func proxyChange(name string, address proxy.Address) Change {
	return Change{name, "proxy", json.RawMessage(textfile.Marshal(address.WithPassword(), "", ""))}
}

// parseFile is Parse for the file itself, out of which it moves any password that the person has typed.
func (s *Source) parseFile(data []byte) (Settings, error) {
	cleaned, err := s.withoutPasswords(data)
	if err != nil {
		s.seen = nil // so that the next Load tries again
		return defaults(), err
	}
	if !bytes.Equal(cleaned, data) {
		_ = disk.Replace(s.path, data, cleaned) // a read-only file keeps the password, and its copies still do not get it
	}
	return Parse(s.path, cleaned)
}

// proxyAddress returns the proxy that a change sets, if it sets a valid one.
func (c Change) proxyAddress() (address proxy.Address) {
	var text string
	if c.Key == "proxy" && json.Unmarshal(c.Value, &text) == nil {
		address, _ = proxy.Parse(text)
	}
	return address
}

// refusePassword keeps a backup from referring to a password that is saved here.
func (c Change) refusePassword() *fault.Error {
	if c.proxyAddress().HasPassword {
		return fault.Note("The proxy has a password, which Cubby never puts into a backup.")
	}
	return nil
}

// keepPasswords lets a proxy that is saved as Values shows it keep its password. Any other with a user needs one.
func (s *Source) keepPasswords(changes []Change) ([]Change, error) {
	changes = slices.Clone(changes)
	for i, change := range changes {
		if address := change.proxyAddress(); address.User != "" && !address.HasPassword {
			present := s.Current().Proxy(change.Instance)
			if present.String() != address.String() {
				return nil, fault.New(fault.InvalidArgument, "Nothing was saved, because the proxy has a user and no password. Give both, as in http://user:password@host:port.")
			}
			changes[i] = proxyChange(change.Instance, present)
		}
	}
	return changes, nil
}

// SweepPasswords deletes the saved passwords to which neither the settings nor these texts refer.
func (s *Source) SweepPasswords(texts []string) {
	files, _ := os.ReadDir(s.passwordsDir())
	current, mistake := s.Load()
	if mistake != nil {
		return
	}
	for own := range maps.Values(current.instances) {
		texts = append(texts, own.proxy)
	}
	inUse := strings.Join(texts, "\n")
	for _, file := range files {
		if !strings.Contains(inUse, file.Name()) {
			_ = disk.Remove(filepath.Join(s.passwordsDir(), file.Name())) // the next start tries again
		}
	}
}
