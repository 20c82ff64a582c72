// Package proxy reads a proxy's address, connects through a proxy, and forwards a browser's requests to one that needs a password.
package proxy

import (
	"cmp"
	"net"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/idna"

	"cubby/internal/fault"
	"cubby/internal/lazy"
)

const (
	maxLength = 4000
	// maxSOCKSCredential is the protocol's limit for a user and for a password, in bytes.
	maxSOCKSCredential = 255
)

// Address says where a proxy is, and how to sign in to it. The zero value is no proxy.
type Address struct {
	Scheme string
	// Host includes the port.
	Host     string
	User     string
	Password string
	// HasPassword tells an empty password from one that was left out.
	HasPassword bool
}

// String gives the address without its password.
func (a Address) String() string {
	a.HasPassword = false
	return a.WithPassword()
}

// WithPassword gives the URL from which Parse returns the same address.
func (a Address) WithPassword() string { return a.url().String() }

func (a Address) url() *url.URL {
	u := &url.URL{Scheme: a.Scheme, Host: a.Host}
	if a.HasPassword {
		u.User = url.UserPassword(a.User, a.Password)
	} else if a.User != "" {
		u.User = url.User(a.User)
	}
	return u
}

const (
	colon     = `\s*[:：]\s*`
	separator = `(?:` + colon + `|\s+)`
	at        = `\s*[@＠]\s*`
	endpoint  = `(?P<host>\[[^\]]*\]|[^\s:：@＠/]+)` + separator + `(?P<port>\d+)`
	password  = `(?P<password>.*?)`
	user      = `(?P<user>[^\s:：]+)`
)

// form is an order in which people write the parts.
type form struct {
	pattern *regexp.Regexp
	// isURL says that the user and the password may be percent-encoded.
	isURL bool
	// isRare forms count only with a host that looks like one.
	isRare bool
}

var (
	schemePrefix = lazy.Regexp(`^([A-Za-z][A-Za-z0-9]*)` + colon + `[/／]{2}\s*`)
	schemes      = map[string]string{"http": "http", "https": "https", "socks4": "socks4", "socks5": "socks5", "socks5h": "socks5", "socks": "socks5"}
	hostName     = lazy.Regexp(`^([a-z0-9_-]+\.)*[a-z0-9_-]*[a-z_-][a-z0-9_-]*\.?$`)
	forms        = sync.OnceValue(func() []form {
		return []form{
			{pattern: regexp.MustCompile(`^` + endpoint + `/*$`)},
			{pattern: regexp.MustCompile(`^` + user + `(?:` + colon + password + `)?` + at + endpoint + `/*$`), isURL: true},
			{pattern: regexp.MustCompile(`^` + endpoint + separator + user + separator + password + `$`)},
			{pattern: regexp.MustCompile(`^` + user + colon + password + colon + endpoint + `$`), isRare: true},
			{pattern: regexp.MustCompile(`^` + endpoint + at + user + colon + password + `$`), isRare: true},
		}
	})
)

// reading is what one form makes of a text.
type reading struct {
	Address
	form
	problem *fault.Error
}

// Parse reads a proxy in the forms that sellers hand out. Its errors quote nothing, since any part may be the password.
func Parse(text string) (Address, *fault.Error) {
	text = strings.TrimSpace(strings.Map(plainSpace, text))
	switch {
	case text == "":
		return Address{}, nil
	case len(text) > maxLength || !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl):
		return Address{}, notOneLine()
	}
	scheme := ""
	if match := schemePrefix().FindStringSubmatch(text); match != nil {
		if scheme = schemes[strings.ToLower(match[1])]; scheme == "" {
			return Address{}, fault.Note("A proxy's address starts with http://, https://, socks4:// or socks5://.")
		}
		text = text[len(match[0]):]
	}
	found, problem := choose(text, scheme != "")
	if problem != nil {
		return Address{}, problem
	}
	address := found.Address
	address.Scheme = cmp.Or(scheme, "http")
	if found.isURL {
		problem = address.decode(scheme != "")
	}
	if problem = cmp.Or(problem, address.checkCredentials()); problem != nil {
		return Address{}, problem
	}
	// It is stored in this form, where a sign can take three characters, and has to be read again.
	if len(address.WithPassword()) > maxLength {
		return Address{}, notOneLine()
	}
	return address, nil
}

func notOneLine() *fault.Error {
	return fault.Note("Give one proxy, on one line of at most %d characters.", maxLength)
}

func plainSpace(r rune) rune {
	if r == '\t' || unicode.Is(unicode.Zs, r) {
		return ' '
	}
	return r
}

// choose returns the only reading that makes sense.
func choose(text string, hasScheme bool) (reading, *fault.Error) {
	var all []reading
	for _, f := range forms() {
		isAfterURL := hasScheme && slices.ContainsFunc(all, func(r reading) bool { return r.isURL && r.looksLikeHost() })
		if r, fits := f.read(text); fits && (!f.isRare || r.looksLikeHost() && !isAfterURL) {
			all = append(all, r)
		}
	}
	// A likely host with a mistake must not give way to a reading that takes part of the password for the host.
	if slices.ContainsFunc(all, reading.looksLikeHost) {
		all = slices.DeleteFunc(all, func(r reading) bool { return !r.looksLikeHost() })
	}
	valid := slices.DeleteFunc(slices.Clone(all), func(r reading) bool { return r.problem != nil })
	switch {
	case len(all) == 0:
		return reading{}, fault.Note("Write the proxy with its port, like http://127.0.0.1:7890, socks5://user:password@host:1080 or host:port:user:password.")
	case len(valid) == 0:
		return reading{}, all[0].problem
	case len(valid) > 1:
		return reading{}, fault.Note("It is not clear which part of the proxy is the host. Write it as http://user:password@host:port, with %%3A for each colon in the password.")
	}
	return valid[0], nil
}

func (f form) read(text string) (r reading, fits bool) {
	match := f.pattern.FindStringSubmatchIndex(text)
	if match == nil {
		return r, false
	}
	part := func(name string) (string, bool) {
		if i := f.pattern.SubexpIndex(name); i >= 0 && match[2*i] >= 0 {
			return text[match[2*i]:match[2*i+1]], true
		}
		return "", false
	}
	r.form = f
	r.User, _ = part("user")
	r.Password, r.HasPassword = part("password")
	written, _ := part("host")
	digits, _ := part("port")
	host, isHost := normalHost(written)
	port, err := strconv.ParseUint(digits, 10, 16)
	r.Host = net.JoinHostPort(host, strconv.FormatUint(port, 10))
	if !isHost {
		r.problem = fault.Note("The proxy's host is neither a name nor an IP address. Look for a comma in place of a dot, or a wrong number.")
	} else if err != nil || port == 0 {
		r.problem = fault.Note("The proxy's port has to be a number from 1 to 65535.")
	}
	return r, true
}

func (r reading) looksLikeHost() bool {
	return strings.ContainsAny(r.Host, ".[") || strings.HasPrefix(r.Host, "localhost:")
}

// normalHost is strict, because Chrome ignores a proxy that it cannot parse, and then connects directly.
func normalHost(written string) (host string, isHost bool) {
	if inner, isBracketed := strings.CutPrefix(written, "["); isBracketed {
		ip, err := netip.ParseAddr(strings.TrimSuffix(inner, "]"))
		return ip.String(), err == nil && ip.Is6() && ip.Zone() == ""
	}
	host, err := idna.New(idna.MapForLookup(), idna.StrictDomainName(false), idna.CheckHyphens(false)).ToASCII(written)
	if err != nil {
		return written, false
	}
	ip, _ := netip.ParseAddr(host)
	labels := strings.Split(strings.TrimSuffix(host, "."), ".")
	return host, ip.Is4() || hostName().MatchString(host) && !strings.HasPrefix(labels[len(labels)-1], "0x")
}

// decode undoes percent-encoding. A % that cannot be such an encoding stands for itself.
func (a *Address) decode(hasScheme bool) *fault.Error {
	for _, part := range []*string{&a.User, &a.Password} {
		decoded, err := url.PathUnescape(*part)
		if err != nil || decoded == *part || !utf8.ValidString(decoded) || strings.ContainsFunc(decoded, unicode.IsControl) {
			continue
		}
		// Whoever encodes a URL leaves none of these characters as they are.
		if !hasScheme || strings.ContainsAny(*part, "@/#? ") {
			return fault.Note("It is not clear whether a %% in the proxy's user or password stands for itself. Write it as host:port:user:password, where it always does.")
		}
		*part = decoded
	}
	return nil
}

func (a Address) checkCredentials() *fault.Error {
	switch {
	case a.Scheme == "socks4" && a.User != "":
		return fault.Note("A SOCKS4 proxy takes no password. Try it with socks5://.")
	case a.Scheme == "socks5" && max(len(a.User), len(a.Password)) > maxSOCKSCredential:
		return fault.Note("A SOCKS5 proxy's user and password can each have at most %d bytes.", maxSOCKSCredential)
	case a.Scheme != "socks5" && strings.Contains(a.User, ":"):
		return fault.Note("The user of an HTTP proxy cannot have a colon.")
	}
	return nil
}
