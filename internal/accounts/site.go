package accounts

import (
	"net/netip"
	"net/url"
	"strings"

	"golang.org/x/net/publicsuffix"

	"cubby/internal/lazy"
	"cubby/internal/policy"
)

var port = lazy.Regexp(`:0*(\d+)$`)

// SiteOf returns the site of a web address: its host without "www.", and its port unless that is 80 or 443. Any other address gives "".
func SiteOf(address string) string {
	address = strings.TrimPrefix(address, "blob:")
	site := policy.HostOf(address)
	if site == "" {
		return ""
	}
	if bare, has := strings.CutPrefix(site, "www."); has && DomainOf(bare) == DomainOf(site) {
		site = bare
	}
	_, rest, _ := strings.Cut(address, "://")
	authority, _ := url.PathUnescape(rest[:strings.IndexAny(rest+"/", `/?#\`)]) // HostOf has read it
	if match := port().FindStringSubmatch(authority); match != nil && match[1] != "80" && match[1] != "443" {
		return site + ":" + match[1]
	}
	return site
}

// DomainOf returns the widest host for which a site can set a cookie, such as example.co.uk for shop.example.co.uk:8443.
func DomainOf(site string) string {
	host := port().ReplaceAllString(site, "")
	if _, err := netip.ParseAddr(strings.Trim(host, "[]")); err == nil {
		return host
	}
	if domain, err := publicsuffix.EffectiveTLDPlusOne(host); err == nil {
		return domain
	}
	return host
}
