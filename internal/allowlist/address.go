package allowlist

import (
	"net"
	"net/url"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"unicode"

	"cubby/internal/fault"
)

// URL refuses an address that no tool may open.
func (c Checker) URL(address string) error {
	scheme, rest, _ := strings.Cut(address, ":")
	switch scheme = strings.ToLower(scheme); scheme {
	case "data":
		if strings.Contains(rest, ",") && !strings.Contains(rest, "\x00") {
			return nil
		}
	case "about":
		if rest == "blank" || strings.HasPrefix(rest, "blank#") {
			return nil
		}
	case "http", "https", "chrome", "edge", "brave":
		// Browsers accept paths and queries that Go's parser does not, so only the host is parsed.
		authority, hasAuthority := strings.CutPrefix(rest, "//")
		if end := strings.IndexAny(authority, `/?#\`); end >= 0 {
			authority = authority[:end]
		}
		parsed, err := url.Parse("http://" + authority)
		if hasAuthority && err == nil && parsed.Hostname() != "" && !strings.ContainsFunc(address, unicode.IsControl) {
			return nil
		}
	case "file":
		return c.FileURL(address)
	case "javascript":
		return fault.New(fault.InvalidArgument, "A javascript: address is never opened. Run script with control_exec.")
	}
	return notAnAddress(address)
}

func notAnAddress(address string) error {
	return fault.New(fault.InvalidArgument, "%.200q is not an address that Cubby opens. Give a full one, such as https://example.com.", address)
}

// FileURL refuses a file: address outside the allowed folders.
func (c Checker) FileURL(address string) error {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Opaque != "" || strings.Contains(address, `\`) {
		return notAnAddress(address)
	}
	path := parsed.Path
	switch {
	case parsed.Host != "" && parsed.Host != "localhost":
		path = "//" + parsed.Host + path
	case runtime.GOOS == "windows":
		path = strings.TrimPrefix(path, "/")
	}
	// A browser removes ".." before the system follows any link.
	_, err = c.Path(filepath.Clean(filepath.FromSlash(path)))
	return err
}

// FileURL returns the file: address of an absolute path.
func FileURL(path string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}

// CompleteURL turns an address as people type it into a full one.
func CompleteURL(typed string) string {
	typed = strings.TrimSpace(typed)
	if typed == "" {
		return "chrome://newtab/"
	}
	if regexp.MustCompile(`^[a-zA-Z][a-zA-Z+-]*:\D`).MatchString(typed) {
		return typed
	}
	host := regexp.MustCompile(`^[^/:?#]*`).FindString(typed)
	if host == "localhost" || net.ParseIP(host) != nil {
		return "http://" + typed
	}
	return "https://" + typed
}
