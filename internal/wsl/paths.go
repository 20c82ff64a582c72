package wsl

import (
	"net/url"
	"path"
	"strings"

	"cubby/internal/lazy"
)

// Paths translates between a distribution's paths and those of Windows.
type Paths struct {
	// Drives is the folder in which the drives are mounted, such as /mnt/.
	Drives string
	// Share is the distribution's root as Windows sees it, such as \\wsl.localhost\Ubuntu.
	Share string
}

// Windows sees each of the characters that it forbids in a name at this offset, in Unicode's private range.
const forbidden, forbiddenOffset = `\:*?"<>|`, 0xf000

var (
	driveFolder = lazy.Regexp(`^([a-z])(/|$)`)
	driveRoot   = lazy.Regexp(`^([A-Za-z]):[\\/]`)
	shareRoot   = lazy.Regexp(`(?i)^\\\\wsl(?:\$|\.localhost)\\([^\\]+)`)
	// pathInText matches a path up to its last name, which is the same on both systems.
	pathInText = lazy.Regexp(`(?:\b[A-Za-z]:|\\\\wsl(?:\$|\.localhost))\\(?:[^\\/:*?"<>|\n]*[^\\/:*?"<>|\s]\\)*`)
)

// ToWindows translates a full Linux path. Anything else stays as it is, so a Windows path works too.
func (p Paths) ToWindows(linux string) string {
	if !strings.HasPrefix(linux, "/") {
		return linux
	}
	root, rest := p.Share, path.Clean(linux)
	if mounted, isBelow := strings.CutPrefix(rest, p.Drives); isBelow && driveFolder().MatchString(mounted) {
		root, rest = strings.ToUpper(mounted[:1])+":", path.Join("/", mounted[1:])
	}
	return root + strings.Map(func(r rune) rune {
		if r == '/' {
			return '\\'
		} else if strings.ContainsRune(forbidden, r) {
			return r + forbiddenOffset
		}
		return r
	}, rest)
}

// ToLinux translates a path on a drive or in this distribution. Any other has no Linux spelling, and stays as it is.
func (p Paths) ToLinux(windows string) string {
	var linux string
	if driveRoot().MatchString(windows) {
		linux = p.Drives + strings.ToLower(windows[:1]) + windows[2:]
	} else if share := shareRoot().FindStringSubmatch(windows); share != nil && strings.EqualFold(share[1], p.Share[strings.LastIndex(p.Share, `\`)+1:]) {
		linux = "/" + strings.TrimPrefix(windows[len(share[0]):], `\`)
	} else {
		return windows
	}
	return strings.Map(func(r rune) rune {
		if r == '\\' {
			return '/'
		} else if strings.ContainsRune(forbidden, r-forbiddenOffset) {
			return r - forbiddenOffset
		}
		return r
	}, linux)
}

// TextToLinux translates the paths in one of Cubby's own sentences.
func (p Paths) TextToLinux(text string) string {
	return pathInText().ReplaceAllStringFunc(text, p.ToLinux)
}

// URLToWindows translates a file: address of a Linux path. Any other address stays as it is.
func (p Paths) URLToWindows(address string) string {
	// What follows a task's parameter is the task's to write.
	if before, after, hasParameter := strings.Cut(address, "{{"); hasParameter {
		folder := before[:strings.LastIndex(before, "/")+1]
		return strings.TrimSuffix(p.URLToWindows(folder), "/") + before[max(len(folder)-1, 0):] + "{{" + after
	}
	parsed, err := url.Parse(address)
	if err != nil || parsed.Scheme != "file" || parsed.Host != "" && parsed.Host != "localhost" ||
		!strings.HasPrefix(parsed.Path, "/") || driveRoot().MatchString(parsed.Path[1:]) {
		return address
	}
	windows := strings.ReplaceAll(p.ToWindows(parsed.Path), `\`, "/")
	if shared, isShared := strings.CutPrefix(windows, "//"); isShared {
		parsed.Host, windows, _ = strings.Cut(shared, "/")
	}
	parsed.Path, parsed.RawPath = "/"+windows, ""
	return parsed.String()
}
