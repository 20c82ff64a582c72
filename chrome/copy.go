package chrome

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cubby/internal/fault"
	"cubby/internal/platform/disk"
)

// ProfileCopy asks for a copy of a local profile.
type ProfileCopy struct {
	UserData string
	Profile  string
	// DropExtension is the ID of an extension that stays behind. A copy would keep
	// loading Cubby's from its source's folder, and connect under that name.
	DropExtension string
	// Progress, if set, is told how many bytes are done.
	Progress func(done, total int64)
}

// leftBehind names the caches, open tabs and locks at the top of a profile.
var leftBehind = []string{
	"Cache", "Code Cache", "GPUCache", "DawnCache", "DawnGraphiteCache", "DawnWebGPUCache", "GrShaderCache",
	"ShaderCache", "Media Cache", "Application Cache", "Service Worker", "Shared Dictionary", "blob_storage",
	"optimization_guide_hint_cache_store", "Sessions", "Sessions_Encrypted", "Current Session", "Current Tabs",
	"Last Session", "Last Tabs", tabsAside,
}

func (c ProfileCopy) skips(relative string) bool {
	base := filepath.Base(relative)
	return slices.Contains(leftBehind, relative) || base == "LOCK" || base == "CacheStorage" || base == c.DropExtension
}

// Check refuses a profile that is missing, or that its browser has open.
func (c ProfileCopy) Check() error {
	profiles := LocalProfiles(c.UserData)
	if len(profiles) == 0 {
		return fault.New(fault.InvalidArgument, "There is no local %s profile in %s. Start from an empty profile instead.", TitleOfData(c.UserData), c.UserData)
	}
	if !slices.ContainsFunc(profiles, func(p Profile) bool { return p.Folder == c.Profile }) {
		names := make([]string, len(profiles))
		for i, p := range profiles {
			names[i] = fmt.Sprintf("%q (%s)", p.Folder, p.Name)
		}
		return fault.New(fault.InvalidArgument, "The local %s has no profile %q. Choose one of: %s.", TitleOfData(c.UserData), c.Profile, strings.Join(names, ", "))
	}
	if inUse(c.UserData) {
		return fault.New(fault.BrowserRunning, "Your own %s is open, so its profile cannot be copied safely. Close all its windows, also in the background, and try again.", TitleOfData(c.UserData))
	}
	return nil
}

func (c ProfileCopy) copyTo(ctx context.Context, userData string) error {
	if err := c.Check(); err != nil {
		return err
	}
	source, err := filepath.EvalSymlinks(filepath.Join(c.UserData, c.Profile))
	if err != nil {
		return err
	}
	target := filepath.Join(userData, "Default")
	meter := &meter{ctx: ctx, report: c.Progress, buffer: make([]byte, 1<<20)}
	if err := c.walk(source, func(_ string, info fs.FileInfo) error {
		if !info.IsDir() {
			meter.total += info.Size()
		}
		return ctx.Err()
	}); err != nil {
		return err
	}
	if err := c.walk(source, func(relative string, info fs.FileInfo) error {
		if info.IsDir() {
			return os.MkdirAll(filepath.Join(target, relative), 0o700)
		}
		return meter.copyFile(filepath.Join(source, relative), filepath.Join(target, relative))
	}); err != nil {
		return err
	}
	// Chrome may have been opened meanwhile, and then the copy is torn.
	if err := c.Check(); err != nil {
		return err
	}
	if err := preferPlainBookmarks(target); err != nil {
		return err
	}
	return c.adapt(userData)
}

// walk visits the folders and plain files to copy. Links are left out: through one, the copy could write to the source.
func (c ProfileCopy) walk(root string, visit func(relative string, info fs.FileInfo) error) error {
	return filepath.Walk(root, func(path string, info fs.FileInfo, err error) error {
		relative, _ := filepath.Rel(root, path)
		switch {
		case c.skips(relative) && info != nil && info.IsDir():
			return filepath.SkipDir
		case c.skips(relative):
			return nil
		case err != nil:
			return err
		case info.IsDir() || info.Mode().IsRegular():
			return visit(relative, info)
		}
		return nil
	})
}

// meter copies files through one buffer, counts the bytes and stops when its context ends.
type meter struct {
	ctx         context.Context
	report      func(done, total int64)
	buffer      []byte
	done, total int64
}

func (m *meter) Write(chunk []byte) (int, error) {
	m.done += int64(len(chunk))
	if m.report != nil {
		m.report(m.done, m.total)
	}
	return len(chunk), m.ctx.Err()
}

func (m *meter) copyFile(from, to string) error {
	var source *os.File
	if err := disk.Retry(func() (err error) {
		source, err = os.Open(from)
		return err
	}); err != nil {
		return err
	}
	defer func() { _ = source.Close() }()
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	// The wrapper hides WriteTo, which would allocate a buffer for each file.
	_, err = io.CopyBuffer(io.MultiWriter(target, m), struct{ io.Reader }{source}, m.buffer)
	return errors.Join(err, target.Close())
}
