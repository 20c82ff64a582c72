package chrome

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"time"
	"unicode"

	"cubby/internal/fault"
	"cubby/internal/platform/disk"
)

// Desktop writes the shortcuts that start instances.
type Desktop struct {
	// Command is the program and arguments that the instance's name is appended to.
	Command []string
	// choosing keeps two instances from claiming one file name.
	choosing sync.Mutex
}

func desktopDir() (string, error) {
	if override := os.Getenv("CUBBY_DESKTOP"); override != "" {
		return filepath.Abs(override)
	}
	dir, err := userDesktop()
	if err != nil {
		return "", fault.New(fault.Storage, "The desktop folder was not found (%v). Set CUBBY_DESKTOP to a folder for the shortcuts.", err)
	}
	return dir, nil
}

// Find returns the instance's shortcut, under its name or its former one, or else the free path
// where it would go. A file that Cubby did not write for this instance is never chosen.
func (d *Desktop) Find(instance Instance) (path string, exists bool, err error) {
	dir, err := desktopDir()
	if err != nil {
		return "", false, err
	}
	if own := instance.shortcutsIn(dir); len(own) > 0 {
		return own[0], true, nil
	}
	path, err = instance.shortcutPathIn(dir)
	return path, false, err
}

// Write creates or refreshes the instance's shortcut and returns its path. One under the former name goes.
func (d *Desktop) Write(instance Instance) (string, error) {
	d.choosing.Lock()
	defer d.choosing.Unlock()
	dir, err := desktopDir()
	if err != nil {
		return "", err
	}
	path, err := instance.shortcutPathIn(dir)
	if err != nil {
		return "", err
	}
	command := append([]string{}, d.Command...)
	if strings.HasPrefix(instance.Name, "-") {
		command = append(command, "--")
	}
	err = writeShortcut(path, instance, append(command, instance.Name))
	for _, former := range instance.shortcutsNamed(dir, instance.FormerName) {
		switch {
		case err != nil || former == path:
		case sameFile(former, path):
			err = instance.respell(path)
		default:
			err = disk.Remove(former)
		}
	}
	return path, disk.Explain(err)
}

// respell gives a shortcut the letter case of path, where the system takes both spellings for one file.
// A direct rename may do nothing there, so it goes by another name under which Find would still see it.
func (i Instance) respell(path string) error {
	names := shortcutNames(i.Name)
	aside := filepath.Join(filepath.Dir(path), names[len(names)-1]+shortcutExtension)
	if disk.Exists(aside) {
		return nil
	}
	if err := disk.Rename(path, aside); err != nil {
		return err
	}
	return disk.Rename(aside, path)
}

// Sweep removes from the desktop what a write that was killed before this time has left.
func (d *Desktop) Sweep(before time.Time) {
	if dir, err := desktopDir(); err == nil {
		disk.Sweep(dir, before)
	}
}

// Remove deletes the instance's shortcut, if it has one.
func (d *Desktop) Remove(instance Instance) error {
	dir, err := desktopDir()
	if err != nil {
		return err
	}
	for _, path := range instance.shortcutsIn(dir) {
		err = cmp.Or(err, disk.Remove(path))
	}
	return disk.Explain(err)
}

// shortcutsIn lists the instance's shortcuts, those under its present name first.
func (i Instance) shortcutsIn(dir string) []string {
	if i.hasOriginalsSecret() {
		return nil
	}
	return append(i.shortcutsNamed(dir, i.Name), i.shortcutsNamed(dir, i.FormerName)...)
}

func (i Instance) shortcutsNamed(dir, name string) (paths []string) {
	if name == "" {
		return nil
	}
	for _, file := range shortcutNames(name) {
		if path := filepath.Join(dir, file+shortcutExtension); disk.Exists(path) && isShortcutOf(path, i.shortcutTag()) {
			paths = append(paths, path)
		}
	}
	return paths
}

// shortcutPathIn returns the shortcut under the present name, or else the best free path for it.
func (i Instance) shortcutPathIn(dir string) (string, error) {
	if own := i.shortcutsNamed(dir, i.Name); len(own) > 0 {
		return own[0], nil
	}
	for _, file := range shortcutNames(i.Name) {
		if path := filepath.Join(dir, file+shortcutExtension); !disk.Exists(path) {
			return path, nil
		}
	}
	return "", fault.New(fault.Storage, "Other files in %s have every name that the shortcut of %q could take. Rename one of them.", dir, i.Name)
}

// shortcutTag marks a shortcut as this instance's. Another data folder's instance of the same name has another.
func (i Instance) shortcutTag() string { return "Cubby " + shortHash("shortcut "+i.Secret, 8) }

// shortcutNames lists file names for an instance, best first. A name that had to be
// changed carries a hash of it, so no two instances share one.
func shortcutNames(name string) (names []string) {
	stem := fileStem(name)
	if stem == name {
		names = append(names, stem+" (Cubby)")
	}
	id := IDOf(name)[:8]
	names = append(names, fmt.Sprintf("%s (Cubby %s)", stem, id))
	for n := 2; n <= 4; n++ {
		names = append(names, fmt.Sprintf("%s (Cubby %s %d)", stem, id, n))
	}
	return names
}

var deviceName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)`)
})

// fileStem turns an instance's name into the start of a file name that is legal everywhere.
func fileStem(name string) string {
	const maxBytes = 150
	stem := strings.Map(func(r rune) rune {
		if strings.ContainsRune(`<>:"/\|?*`, r) || unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return '_'
		}
		return r
	}, name)
	if len(stem) > maxBytes {
		stem = strings.ToValidUTF8(stem[:maxBytes], "")
	}
	if strings.HasPrefix(stem, ".") || deviceName().MatchString(stem) {
		stem = "_" + stem
	}
	if strings.HasSuffix(stem, ".") || strings.HasSuffix(stem, " ") {
		stem += "_"
	}
	return stem
}

// FileName turns text, or else the fallback, into a file name that is legal everywhere.
func FileName(text, fallback string) string { return fileStem(cmp.Or(text, fallback)) }
