package chrome

import (
	"path/filepath"
	"slices"
	"strings"
)

// product returns the kind of this browser. A custom one is known by its file's name, and else taken for Chrome.
func (b Browser) product() product {
	file := strings.ToLower(filepath.Base(b.Path))
	for _, p := range products {
		if b.Kind == p.kind || b.Kind == customKind && (file == p.windowsExe && p.owns(b.Path) || slices.Contains(p.commands, file)) {
			return p
		}
	}
	return products[0]
}

// Chrome and Chromium both have a chrome.exe; only the folder tells them apart.
func (p product) owns(path string) bool {
	return strings.Contains(strings.ToLower(path), `\chromium\`) == (p.kind == "chromium")
}

// Title is the browser's name as the person knows it.
func (b Browser) Title() string { return b.product().title }

// ExtensionsPage is the address of the browser's list of extensions, as the browser itself shows it.
func (b Browser) ExtensionsPage() string { return b.product().scheme + "://extensions" }

// TitleOfData names the browser whose own user data folder this is.
func TitleOfData(userData string) string {
	return products[max(slices.IndexFunc(products, func(p product) bool { return p.userData() == userData }), 0)].title
}

// edgeFlags keep Edge from signing a new profile in with the Windows account and syncing its passwords,
// from running on after it was closed, and from starting itself again, which would lose the set-up run's pipe.
var edgeFlags = []string{"--disable-sync", "--disable-features=msImplicitSignin,msEdgeStartupBoost", "--edge-skip-compat-layer-relaunch"}

// completeFlags adds what this kind of browser needs at every start.
func (b Browser) completeFlags(flags []string) []string {
	if b.product().kind == "edge" {
		flags = slices.Concat(edgeFlags, flags)
	}
	return mergeLists(flags)
}

// mergeLists joins the flags that take a list, since a browser heeds only the last of each.
func mergeLists(flags []string) (merged []string) {
	for _, flag := range flags {
		name, list, _ := strings.Cut(flag, "=")
		isList := name == "--disable-features" || name == "--enable-features"
		if at := slices.IndexFunc(merged, func(earlier string) bool { return isList && strings.HasPrefix(earlier, name+"=") }); at >= 0 {
			merged[at] += "," + list
		} else {
			merged = append(merged, flag)
		}
	}
	return merged
}
