package backup

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"

	"cubby/internal/fault"
	"cubby/internal/platform/disk"
)

// Archive is a backup whose list of entries has passed every check.
type Archive struct {
	Manifest Manifest

	file *os.File
	// entries are the files of the profile.
	entries []entry
	bytes   uint64
	folders int

	taskEntries []entry
}

type entry struct {
	*zip.File
	// path is relative to the profile.
	path string
}

// Open checks all that can be known of a backup without unpacking it.
func Open(file string) (*Archive, error) {
	// Opening a pipe would wait for ever.
	info, err := os.Stat(file)
	if errors.Is(err, fs.ErrNotExist) || err == nil && !info.Mode().IsRegular() {
		return nil, fault.New(fault.InvalidArgument, "There is no file %s. Give the zip that Cubby's backup made.", file)
	} else if err != nil {
		return nil, disk.Explain(err)
	}
	a := &Archive{}
	if a.file, err = os.Open(file); err != nil {
		return nil, disk.Explain(err)
	}
	if problem := a.read(info.Size()); problem != nil {
		a.Close()
		return nil, a.Refuse(problem)
	}
	return a, nil
}

// Close lets go of the file.
func (a *Archive) Close() { _ = a.file.Close() }

// Refuse returns the failure of an import with this problem.
func (a *Archive) Refuse(problem error) error {
	return fault.New(fault.InvalidArgument, "%s was not imported. %v Use a whole, unchanged backup made by Cubby.", a.file.Name(), problem)
}

func damaged(cause error) *fault.Error { return fault.Note("It is damaged, or is no zip (%v).", cause) }

func (a *Archive) read(size int64) *fault.Error {
	list := &listReader{ReaderAt: a.file}
	zipped, err := zip.NewReader(list, size)
	list.isDone = true
	switch {
	case errors.Is(err, errLongList) || err == nil && len(zipped.File) > maxEntries:
		return fault.Note("It lists too many files. The limit is %d.", maxEntries)
	case err != nil && !errors.Is(err, zip.ErrInsecurePath): // add names the path
		return damaged(err)
	}
	manifest, root := findManifest(zipped.File)
	for _, file := range zipped.File {
		if problem := a.add(file, root); problem != nil {
			return problem
		}
	}
	switch {
	case manifest == nil:
		return fault.Note("It is not a backup of Cubby's: it has no %s.", manifestName)
	case a.bytes > freeBytes+maxRatio*uint64(size):
		return fault.Note("It would unpack to %d MB, over %d times its own size, as a zip bomb does.", a.bytes>>20, maxRatio)
	}
	if problem := a.readManifest(manifest); problem != nil {
		return problem
	}
	if problem := a.readTasks(); problem != nil {
		return problem
	}
	return a.checkTree()
}

// findManifest returns the topmost one and its folder. Packing an unpacked backup again mostly adds a folder around it.
func findManifest(files []*zip.File) (manifest *zip.File, root string) {
	for _, file := range files {
		if folder, name := path.Split(plainPath(file.Name)); name == manifestName && (manifest == nil || len(folder) < len(root)) {
			manifest, root = file, folder
		}
	}
	return manifest, root
}

// add checks an entry, and lists it if it is a file of the profile or a task. Others, such as a desktop.ini, are never unpacked.
func (a *Archive) add(file *zip.File, root string) *fault.Error {
	const encrypted = 0x1
	name, isFolder := strings.CutSuffix(plainPath(file.Name), "/")
	if file.Name == "./" {
		return nil
	}
	if problem := checkPath(name); problem != nil {
		return problem
	}
	switch {
	case file.Mode().Type()&^fs.ModeDir != 0:
		return fault.Note("%.200q is a link or a device, not a plain file.", name)
	case isFolder || file.Mode().IsDir():
		return nil
	case file.Flags&encrypted != 0:
		return fault.Note("It has a password. Unpack it, and pack it again without one.")
	case file.Method != zip.Store && file.Method != zip.Deflate:
		return fault.Note("It is packed by a method that Cubby cannot read. Unpack it, and pack it again with Deflate.")
	case file.UncompressedSize64 > maxBytes-a.bytes:
		return fault.Note("It would unpack to more than the limit of %d GB.", maxBytes>>30)
	}
	if relative, isOfProfile := strings.CutPrefix(name, root+profileDir); isOfProfile {
		a.entries, a.bytes = append(a.entries, entry{file, relative}), a.bytes+file.UncompressedSize64
	} else if folder, task := path.Split(name); folder == root+tasksDir && strings.EqualFold(path.Ext(task), ".json") {
		a.taskEntries = append(a.taskEntries, entry{file, task})
	}
	return nil
}

func (a *Archive) readManifest(file *zip.File) *fault.Error {
	if file.UncompressedSize64 > maxManifestBytes {
		return fault.Note("Its %s is not one that Cubby wrote.", manifestName)
	}
	data, err := readEntry(file)
	if err != nil {
		return damaged(err)
	}
	// A key that is not known may be a rule, which must not be dropped unseen.
	decoder := json.NewDecoder(bytes.NewReader(bytes.TrimPrefix(data, []byte("\ufeff"))))
	decoder.DisallowUnknownFields()
	switch err := decoder.Decode(&a.Manifest); {
	case a.Manifest.Format > format:
		return fault.Note("It was made by a newer Cubby. Update Cubby.")
	case err != nil || a.Manifest.Format < 1:
		return fault.Note("Its %s is not one that Cubby wrote.", manifestName)
	}
	return nil
}

// checkTree refuses files that could not all be on one disk, and counts their folders.
func (a *Archive) checkTree() *fault.Error {
	if len(a.entries) == 0 {
		return fault.Note("It holds no profile.")
	}
	files, folders := make(map[string]bool, len(a.entries)), map[string]bool{}
	for _, e := range a.entries {
		if files[e.path] {
			return listedTwice(e.path)
		}
		files[e.path] = true
	}
	for _, e := range a.entries {
		for folder := path.Dir(e.path); folder != "." && !folders[folder]; folder = path.Dir(folder) {
			if files[folder] {
				return listedTwice(folder)
			}
			folders[folder] = true
		}
		// Deep paths can make millions of folders, which the list does not show.
		if a.folders = len(folders); a.folders > maxEntries {
			return fault.Note("It has too many folders. The limit is %d.", maxEntries)
		}
	}
	return nil
}

func listedTwice(path string) *fault.Error { return fault.Note("It lists %.200q twice.", path) }

var errLongList = errors.New("the list of entries is too long")

// listReader stops package zip, which loads a list of any length into memory before it can be counted.
type listReader struct {
	io.ReaderAt
	bytes, entries int
	isDone         bool
}

func (r *listReader) ReadAt(chunk []byte, offset int64) (int, error) {
	const readTwice = 5000 // the search for the list's end reads its last entries too
	n, err := r.ReaderAt.ReadAt(chunk, offset)
	if r.isDone {
		return n, err
	}
	r.bytes, r.entries = r.bytes+n, r.entries+bytes.Count(chunk[:n], []byte("PK\x01\x02"))
	if r.bytes > maxListBytes || r.entries > maxEntries+readTwice {
		return 0, errLongList
	}
	return n, err
}
