package backup

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"cubby/internal/fault"
	"cubby/internal/platform/disk"
)

// Unpack writes the profile's files into a new folder. After a failure, the caller deletes that.
func (a *Archive) Unpack(ctx context.Context, profile string, how Copying) error {
	if err := os.MkdirAll(profile, 0o700); err != nil {
		return disk.Explain(err)
	}
	// Some network drives do not tell. A full disk then shows as the files are written.
	if free, err := disk.Free(profile); err == nil {
		if err := a.checkRoom(free); err != nil {
			return err
		}
	}
	wanted := slices.DeleteFunc(slices.Clone(a.entries), func(e entry) bool { return isSkipped(how, e.path) })
	m := newMeter(ctx, how, 0)
	for _, e := range wanted {
		m.total += int64(e.UncompressedSize64)
	}
	for _, e := range wanted {
		err := e.unpack(filepath.Join(profile, e.path), m)
		_, isOfDisk := errors.AsType[*fs.PathError](err)
		switch {
		case ctx.Err() != nil:
			return context.Cause(ctx)
		case errors.Is(err, fs.ErrExist): // the system takes two spellings for one name
			return a.Refuse(listedTwice(e.path))
		case isOfDisk:
			return disk.Explain(err)
		case err != nil:
			return a.Refuse(fault.Note("Its file %.200q is damaged (%v).", e.path, err))
		}
	}
	return nil
}

func (a *Archive) checkRoom(free uint64) error {
	const cluster, spare = 4 << 10, 100 << 20
	if needed := a.bytes + cluster*uint64(len(a.entries)+a.folders) + spare; needed > free {
		return fault.New(fault.Storage, "The import needs %d MB, and the disk of Cubby's data folder has %d MB free. Free some space and try again.", needed>>20, free>>20)
	}
	return nil
}

func isSkipped(how Copying, name string) bool {
	return name != "." && (how.Skips(name) || isSkipped(how, path.Dir(name)))
}

// unpack relies on package zip, which fails an entry that outgrows its listed size or misses its checksum.
func (e entry) unpack(to string, m *meter) error {
	if err := os.MkdirAll(filepath.Dir(to), 0o700); err != nil {
		return err
	}
	source, err := e.Open()
	if err != nil {
		return err
	}
	defer func() { _ = source.Close() }()
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	return errors.Join(m.copy(target, source), target.Close())
}
