package backup

import (
	"archive/zip"
	"bufio"
	"cmp"
	"compress/flate"
	"context"
	"encoding/json"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"cubby/internal/fault"
	"cubby/internal/platform/disk"
)

// Write packs a profile folder into a zip, which appears whole or not at all.
// It returns the paths that no zip of Cubby's can hold, such as links. check has the last word before the file appears.
func Write(ctx context.Context, file, profile string, manifest Manifest, how Copying, check func() error) (leftOut []string, err error) {
	profile, err = disk.RealPath(profile)
	if err != nil {
		return nil, disk.Explain(err)
	}
	found, err := survey(ctx, profile, how, len(manifest.Tasks))
	if err != nil {
		return nil, disk.Explain(err)
	}
	err = disk.WriteLarge(file, func(out io.Writer) error {
		p := newPacker(out, newMeter(ctx, how, found.bytes))
		if err := p.addManifest(manifest); err != nil {
			return err
		}
		if err := p.addTasks(manifest.Tasks); err != nil {
			return err
		}
		for _, path := range found.paths {
			if err := p.addFile(profile, path); err != nil {
				return err
			}
		}
		if err := p.close(); err != nil {
			return err
		}
		return check()
	})
	return found.leftOut, disk.Explain(err)
}

// contents is what a profile holds.
type contents struct {
	paths, leftOut   []string
	bytes, listBytes int64
	folders, tasks   int
}

func survey(ctx context.Context, profile string, how Copying, tasks int) (found contents, err error) {
	found.tasks = tasks
	const mostHeaderBytes = 90 // of an entry in the zip's list, beside its path
	err = filepath.Walk(profile, func(full string, info fs.FileInfo, err error) error {
		relative, _ := filepath.Rel(profile, full)
		path := filepath.ToSlash(relative)
		switch {
		case ctx.Err() != nil:
			return context.Cause(ctx)
		case path == ".":
			return err
		case how.Skips(path):
		case err != nil:
			return err
		case checkPath(path) != nil || !info.IsDir() && !info.Mode().IsRegular():
			found.leftOut = append(found.leftOut, path)
		case info.IsDir():
			found.folders++
			return nil
		default:
			found.paths = append(found.paths, path)
			found.bytes, found.listBytes = found.bytes+info.Size(), found.listBytes+int64(mostHeaderBytes+len(path))
		}
		if info != nil && info.IsDir() {
			return filepath.SkipDir
		}
		return nil
	})
	return found, cmp.Or(err, found.checkSize())
}

// checkSize refuses what an import would.
func (c contents) checkSize() error {
	if c.bytes > maxBytes || len(c.paths)+c.tasks >= maxEntries || c.folders > maxEntries || c.listBytes > maxListBytes-1<<20 {
		return fault.New(fault.InvalidArgument, "The profile has %d files, %d folders and %d MB. A backup can hold %d files, as many folders and %d GB. Clear some site data in the browser, and try again.",
			len(c.paths), c.folders, c.bytes>>20, maxEntries, maxBytes>>30)
	}
	return nil
}

// packer writes a zip, and knows how large that has grown.
type packer struct {
	zip     *zip.Writer
	out     *bufio.Writer
	meter   *meter
	written int64
}

func newPacker(out io.Writer, m *meter) *packer {
	p := &packer{out: bufio.NewWriterSize(out, 256<<10), meter: m}
	p.zip = zip.NewWriter(p)
	// The best speed costs little room here, and one compressor serves all files.
	compressor, _ := flate.NewWriter(nil, flate.BestSpeed)
	p.zip.RegisterCompressor(zip.Deflate, func(to io.Writer) (io.WriteCloser, error) {
		compressor.Reset(to)
		return compressor, nil
	})
	return p
}

func (p *packer) Write(chunk []byte) (int, error) {
	p.written += int64(len(chunk))
	return p.out.Write(chunk)
}

func (p *packer) addManifest(manifest Manifest) error {
	manifest.Format = format
	entry, err := p.zip.CreateHeader(&zip.FileHeader{Name: manifestName, Modified: time.Now()})
	if err != nil {
		return err
	}
	encoder := json.NewEncoder(entry)
	encoder.SetIndent("", "  ")
	return encoder.Encode(manifest)
}

func (p *packer) addFile(profile, path string) error {
	var source *os.File
	if err := disk.Retry(func() (err error) {
		source, err = os.Open(filepath.Join(profile, path))
		return err
	}); err != nil {
		return err
	}
	defer func() { _ = source.Close() }()
	info, err := source.Stat()
	if err != nil {
		return err
	}
	header := &zip.FileHeader{Name: profileDir + path, Method: zip.Deflate, Modified: info.ModTime()}
	// A large file of zeros would shrink so far that an import took the backup for a zip bomb.
	if p.meter.done+info.Size() > freeBytes+maxRatio*p.written {
		header.Method = zip.Store
	}
	entry, err := p.zip.CreateHeader(header)
	if err != nil {
		return err
	}
	return p.meter.copy(entry, source)
}

func (p *packer) close() error {
	if err := p.zip.Close(); err != nil {
		return err
	}
	return p.out.Flush()
}
