package policy

import (
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/idna"
	"golang.org/x/text/width"

	"cubby/internal/fault"
	"cubby/internal/lazy"
)

// maxSites bounds one browser's list, which goes with each call and stands in each refusal.
const maxSites = 500

// Sites are hosts as a browser writes them, each with its subdomains. Without any, they stand for all.
type Sites []string

// Covers reports whether a host, as a browser writes it, is one of the sites.
func (s Sites) Covers(host string) bool {
	return len(s) == 0 || slices.ContainsFunc(s, func(site string) bool { return strings.HasSuffix("."+host, "."+site) })
}

// CoversAll reports whether the sites allow all that the other ones do.
func (s Sites) CoversAll(other Sites) bool {
	return len(s) == 0 || len(other) > 0 && !slices.ContainsFunc(other, func(host string) bool { return !s.Covers(host) })
}

// Overlaps reports whether the sites allow another one, or any of its subdomains.
func (s Sites) Overlaps(site string) bool {
	return s.Covers(site) || slices.ContainsFunc(s, Sites{site}.Covers)
}

// CoversURL reports whether an address is blank or on one of the sites. Only a web address can be on a site.
func (s Sites) CoversURL(address string) bool {
	if page, _, _ := strings.Cut(address, "#"); len(s) == 0 || strings.EqualFold(page, "about:blank") {
		return true
	}
	return s.Covers(HostOf(address))
}

func (s Sites) String() string { return strings.Join(s, ", ") }

var (
	webAddress = lazy.Regexp(`^(?i:https?)://(?:[^/?#\\]*@)?([^/?#\\]*)`)
	typedHost  = lazy.Regexp(`^(?:(?i:https?|\*)://(?:[^/?#\\]*@)?)?(?:\*?\.)?([^/?#\\]*)(.*)$`)
	hostPort   = lazy.Regexp(`^(\[[^\]]*\]|[^:]*)(?::(\d+))?$`)
	hostName   = lazy.Regexp(`^[a-z0-9_-]+(\.[a-z0-9_-]+)*$`)
	// A browser takes a name that ends in a number for an IP address, such as 127.1 for 127.0.0.1.
	endsInNumber = lazy.Regexp(`(^|\.)(\d+|0x[0-9a-f]*)$`)
	// asBrowsers follows the URL standard, which admits underscores and any hyphens.
	asBrowsers = idna.New(idna.MapForLookup(), idna.BidiRule(), idna.StrictDomainName(false), idna.CheckHyphens(false))
)

// HostOf returns the host of a web address. It is "" for another kind of address, and where a browser might read it otherwise.
func HostOf(address string) string {
	match := webAddress().FindStringSubmatch(address)
	if match == nil {
		return ""
	}
	authority, _ := url.PathUnescape(match[1])
	return normalHost(authority)
}

// ParseSites takes hosts or addresses as people type them. A path and a port are dropped, since a site is a whole host.
func ParseSites(typed []string) (Sites, error) {
	if len(typed) > maxSites {
		return nil, fault.New(fault.InvalidArgument, "%d sites are too many, so nothing was changed. Give at most %d; a site includes its subdomains.", len(typed), maxSites)
	}
	var sites Sites
	for _, text := range typed {
		site := parseSite(strings.TrimSpace(width.Fold.String(text)))
		if site == "" {
			return nil, fault.New(fault.InvalidArgument, "%.200q is not a site, so nothing was changed. Give each host by itself, such as example.com or 192.168.1.5.", text)
		}
		if !slices.Contains(sites, site) {
			sites = append(sites, site)
		}
	}
	return sites, nil
}

func parseSite(text string) string {
	if address, err := netip.ParseAddr(text); err == nil && address.Is6() {
		return normalHost("[" + text + "]")
	}
	// A path with a space or a second address in it is a list that was typed as one word.
	if match := typedHost().FindStringSubmatch(text); match != nil && !strings.ContainsAny(match[2], " \t") && !strings.Contains(match[2], ",http") {
		return normalHost(match[1])
	}
	return ""
}

// normalHost writes a host, which may have a port, as a browser does. It gives "" for a malformed one.
func normalHost(authority string) string {
	match := hostPort().FindStringSubmatch(authority)
	if match == nil || !utf8.ValidString(authority) {
		return ""
	}
	if _, err := strconv.ParseUint(match[2], 10, 16); err != nil && match[2] != "" {
		return ""
	}
	if inner, isIPv6 := strings.CutPrefix(match[1], "["); isIPv6 {
		address, err := netip.ParseAddr(strings.TrimSuffix(inner, "]"))
		if err != nil || !address.Is6() || address.Is4In6() || address.Zone() != "" {
			return ""
		}
		return "[" + address.String() + "]"
	}
	name, err := asBrowsers.ToASCII(match[1])
	name = strings.TrimSuffix(name, ".")
	isTooLong := func(label string) bool { return len(label) > 63 }
	if err != nil || len(name) > 253 || !hostName().MatchString(name) || slices.ContainsFunc(strings.Split(name, "."), isTooLong) {
		return ""
	}
	if _, err := netip.ParseAddr(name); err != nil && endsInNumber().MatchString(name) {
		return ""
	}
	return name
}
