package policy

import (
	"net/netip"
	"strconv"
	"strings"
)

// MayLeadTo reports whether a web address is some spelling of that of a listener on this computer.
// A host that a browser may read otherwise than Go, such as 0x7f.1, counts as this computer.
func MayLeadTo(address, listener string) bool {
	if portOf(address) != portOf(listener) {
		return false
	}
	host := HostOf(address)
	if ip, err := netip.ParseAddr(strings.Trim(host, "[]")); err == nil {
		return ip.IsLoopback() || ip.IsUnspecified()
	}
	return host == "" || Sites{"localhost"}.Covers(host)
}

// portOf is -1 for what is no web address.
func portOf(address string) int {
	match := webAddress().FindStringSubmatch(address)
	if match == nil {
		return -1
	}
	if parts := hostPort().FindStringSubmatch(match[1]); parts != nil && parts[2] != "" {
		port, _ := strconv.Atoi(parts[2]) // one that is too large matches none
		return port
	} else if strings.EqualFold(address[:len("https")], "https") {
		return 443
	}
	return 80
}
