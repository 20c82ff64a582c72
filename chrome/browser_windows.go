package chrome

import (
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sys/windows/registry"
)

func (p product) candidates() []string {
	var paths []string
	for _, root := range []registry.Key{registry.CURRENT_USER, registry.LOCAL_MACHINE} {
		for _, view := range []uint32{registry.WOW64_64KEY, registry.WOW64_32KEY} {
			if path := appPath(root, view, p.windowsExe); path != "" && p.owns(path) {
				paths = append(paths, path)
			}
		}
	}
	for _, variable := range []string{"ProgramFiles", "ProgramFiles(x86)", "LOCALAPPDATA"} {
		if base := os.Getenv(variable); base != "" {
			paths = append(paths, filepath.Join(base, p.windowsBrand, "Application", p.windowsExe))
		}
	}
	return paths
}

func appPath(root registry.Key, view uint32, exe string) string {
	key, err := registry.OpenKey(root, `SOFTWARE\Microsoft\Windows\CurrentVersion\App Paths\`+exe, registry.QUERY_VALUE|view)
	if err != nil {
		return ""
	}
	defer func() { _ = key.Close() }()
	path, kind, err := key.GetStringValue("")
	if err == nil && kind == registry.EXPAND_SZ {
		path, _ = registry.ExpandString(path)
	}
	return strings.Trim(path, `"`)
}

func (p product) userData() string {
	return filepath.Join(os.Getenv("LOCALAPPDATA"), p.windowsBrand, "User Data")
}
