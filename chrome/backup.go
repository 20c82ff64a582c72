package chrome

import (
	"bytes"
	"context"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"cubby/extension"
	"cubby/internal/fault"
	"cubby/internal/platform/disk"
)

// notBackedUp names what the browser makes again at the top of a user data folder: locks, caches and
// downloaded components. Crash reports are among them because they hold memory, and so the extension's secret.
var notBackedUp = []string{
	"SingletonLock", "SingletonSocket", "SingletonCookie", "lockfile", "DevToolsActivePort", "Crashpad", "Crash Reports",
	"BrowserMetrics", "BrowserMetrics-spare.pma", "DeferredBrowserMetrics", "GrShaderCache", "GraphiteDawnCache", "ShaderCache",
	"GPUPersistentCache", "component_crx_cache", "extensions_crx_cache", "optimization_guide_model_store", "OptGuideOnDeviceModel",
	"Safe Browsing", "screen_ai", "WidevineCdm", "OnDeviceHeadSuggestModel",
}

// SkipsInBackup reports whether a path of a user data folder, with forward slashes, stays out of a backup and an import.
func SkipsInBackup(name string) bool {
	isAmong := func(names []string, name string) bool {
		return slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(other, name) })
	}
	_, inProfile, _ := strings.Cut(name, "/")
	// Unlike a copy of the person's own profile, a backup keeps the open tabs.
	isCache := isAmong(leftBehind, inProfile) && !isAmong(tabFolders, inProfile) && inProfile != tabsAside
	base := strings.ToLower(path.Base(name))
	return isCache || isAmong(notBackedUp, name) || base == "cachestorage" || strings.Contains(base, extension.ID)
}

// AwaitClosed waits for the last writes of a browser that is closing, and reports whether it has ended.
func (i Instance) AwaitClosed() bool { return !i.Running() && i.awaitExit() == nil }

// IsKind reports whether text is a kind of browser, which FindBrowser will not take for a path.
func IsKind(text string) bool {
	return slices.ContainsFunc(products, func(p product) bool { return p.kind == text })
}

// Import is Create for a profile that unpack writes. The instance gets a secret of its own.
// prepare may change the record, and is the last step before the instance appears.
func (s *Store) Import(ctx context.Context, plan Blueprint, unpack func(profileDir string) error, prepare func(*Instance) error) (Instance, error) {
	return s.build(ctx, plan, func(instance *Instance) error {
		if err := unpack(instance.ProfileDir()); err != nil {
			return err
		}
		if err := instance.detachImport(); err != nil {
			return err
		}
		instance.NeedsShortcut = true
		return prepare(instance)
	})
}

// detachImport keeps an imported profile from loading its original's extension, which would connect as the original.
func (i Instance) detachImport() error {
	const maxPrefsBytes = 64 << 20 // they are read into memory
	for _, name := range prefsFiles {
		file := i.inProfile(name)
		info, err := os.Stat(file)
		if err != nil {
			continue
		} else if info.Size() > maxPrefsBytes || info.IsDir() {
			return fault.New(fault.InvalidArgument, "The backup's %s is not a file that a browser wrote, so nothing was imported. Use a whole, unchanged backup made by Cubby.", filepath.Base(file))
		}
		// The browser reads some text that is not strict JSON, and the entry cannot be taken out of that.
		if content, _ := readPrefs(file); content == nil {
			if data, err := disk.Read(file); err != nil || bytes.Contains(data, []byte(extension.ID)) {
				if err := disk.RemoveAll(file); err != nil {
					return err
				}
			}
		}
	}
	if err := preferPlainBookmarks(i.inProfile()); err != nil {
		return err
	}
	return i.detachProfile()
}
