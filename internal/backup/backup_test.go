package backup

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cubby/internal/fault"
)

var everything = Copying{Skips: func(string) bool { return false }}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// item is an entry of a zip. One with a size claims that size, whatever it holds.
type item struct {
	zip.FileHeader
	content string
}

func file(name, content string) item {
	return item{zip.FileHeader{Name: name, Method: zip.Deflate}, content}
}

func pack(t testing.TB, items ...item) []byte {
	var out bytes.Buffer
	zipped := zip.NewWriter(&out)
	for _, i := range items {
		create := zipped.CreateHeader
		if i.UncompressedSize64 > 0 {
			create = zipped.CreateRaw
		}
		entry, err := create(&i.FileHeader)
		must(t, err)
		_, _ = entry.Write([]byte(i.content)) // a folder takes none
	}
	must(t, zipped.Close())
	return out.Bytes()
}

const manifestText = `{"cubbyBackup": 1, "name": "Work"}`

func backupWith(t testing.TB, more ...item) []byte {
	return pack(t, append([]item{file(manifestName, manifestText), file("profile/Default/Cookies", "cookies")}, more...)...)
}

func filesIn(t *testing.T, dir string) map[string]string {
	files := map[string]string{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			data, _ := os.ReadFile(filepath.Join(dir, path))
			files[path] = string(data)
		}
		return err
	}))
	return files
}

// unpack imports into a folder deep inside dir, and returns all that dir holds then, by its path from that folder.
func unpack(t *testing.T, dir string, data []byte) (map[string]string, error) {
	path := filepath.Join(dir, "backup.zip")
	must(t, os.RemoveAll(filepath.Join(dir, "a")))
	must(t, os.WriteFile(path, data, 0o600))
	archive, err := Open(path)
	if err != nil {
		return nil, err
	}
	defer archive.Close()
	err = archive.Unpack(t.Context(), filepath.Join(dir, "a", "b", "c", "d"), everything)
	files := map[string]string{}
	for name, content := range filesIn(t, dir) {
		if inside, ok := strings.CutPrefix(name, "a/b/c/d/"); ok {
			files[inside] = content
		} else if name != "backup.zip" {
			t.Fatalf("%s was written outside the profile", name)
		}
	}
	return files, err
}

func TestABadZipIsRefusedWithItsCause(t *testing.T) {
	link := file("profile/Default/link", "/etc")
	link.SetMode(fs.ModeSymlink | 0o777)
	claiming := func(size uint64, method, flags uint16) item {
		return item{zip.FileHeader{Name: "profile/big", Method: method, Flags: flags, UncompressedSize64: size, CompressedSize64: 8}, "12345678"}
	}
	many := make([]item, maxEntries+10_000)
	for i := range many {
		many[i].Name = fmt.Sprint(i, "/")
	}
	withPath := func(path string) []byte { return backupWith(t, file(path, "x")) }
	whole := backupWith(t)
	for cause, zips := range map[string][][]byte{
		"is no zip":        {nil, []byte("text"), whole[:len(whole)/2]},
		"not a backup":     {pack(t), pack(t, file("photo.jpg", "x"))},
		"not one that":     {pack(t, file(manifestName, "{}")), pack(t, file(manifestName, `{"cubbyBackup": 1, "newRule": true}`)), pack(t, file(manifestName, manifestText+strings.Repeat(" ", 2<<20)))},
		"newer Cubby":      {pack(t, file(manifestName, `{"newRule": true, "cubbyBackup": 2}`))},
		"holds no profile": {pack(t, file(manifestName, manifestText))},
		"leads outside":    {withPath("profile/../../x"), withPath(`profile\..\..\x`), withPath("../x"), withPath("/x"), withPath(`C:\x`), withPath(`\\host\share\x`)},
		"Windows device":   {withPath("profile/NUL"), withPath("profile/com1.txt/x"), withPath("profile/con .a")},
		"hidden stream":    {withPath("profile/Default/Cookies:evil")},
		"legal file name":  {withPath("profile/.. /x"), withPath("profile/a./x"), withPath("profile//x"), withPath("profile/a\x00b")},
		"too long":         {withPath("profile/" + strings.Repeat("a", 300)), withPath("profile/" + strings.Repeat("a/", 99) + "a")},
		"twice":            {withPath("profile/Default/Cookies"), withPath("profile/Default")},
		"is a link":        {backupWith(t, link)},
		"has a password":   {backupWith(t, claiming(8, zip.Store, 1))},
		"by a method":      {backupWith(t, claiming(8, 14, 0))},
		"zip bomb":         {backupWith(t, claiming(1<<30, zip.Deflate, 0))},
		"limit of 64 GB":   {backupWith(t, claiming(1<<64-1, zip.Deflate, 0))},
		`"big" is damaged`: {backupWith(t, claiming(4, zip.Store, 0)), backupWith(t, claiming(80, zip.Store, 0))},
		"too many files":   {backupWith(t, many...)},
	} {
		for i, data := range zips {
			if _, err := unpack(t, t.TempDir(), data); !fault.Is(err, fault.InvalidArgument) || !strings.Contains(err.Error(), cause) {
				t.Errorf("%s, case %d: got %v", cause, i, err)
			}
		}
	}
}

func TestABackupThatWasPackedAgainIsRead(t *testing.T) {
	const chineseInGBK = "\xb9\xa4\x95\x5c\x96\x7c" // its second bytes include a backslash and a bar
	for _, root := range []string{"", "./", "Work backup/", `backups\Work\`, "工作/", chineseInGBK + "/"} {
		files, err := unpack(t, t.TempDir(), pack(t,
			file("desktop.ini", "x"), file(root+"profile/", ""), file(root+`profile\Default\Cookies`, "cookies"), file(root+manifestName, manifestText)))
		if err != nil || !maps.Equal(files, map[string]string{"Default/Cookies": "cookies"}) {
			t.Errorf("in %q: got %v, %v", root, files, err)
		}
	}
}

func TestAnImportNeedsRoom(t *testing.T) {
	archive := &Archive{bytes: 900 << 20}
	if err := archive.checkRoom(950 << 20); !fault.Is(err, fault.Storage) || archive.checkRoom(2<<30) != nil {
		t.Errorf("got %v", err)
	}
}

func TestNoZipWritesOutsideItsFolderOrGivesOtherContent(t *testing.T) {
	random, dir, whole := rand.New(rand.NewPCG(14, 1)), t.TempDir(), backupWith(t)
	pieces := []string{"..", "..", "/", "/", `\`, ".", " ", "profile", "a", "C:", "nul", "\x00", "\xff", "工", "~1"}
	accepted := 0
	for round := range 200 {
		data := bytes.Clone(whole)
		if round%2 == 0 {
			data[random.IntN(len(data))] = byte(random.IntN(256))
		} else {
			name := "profile/"
			for range 1 + random.IntN(6) {
				name += pieces[random.IntN(len(pieces))]
			}
			data = backupWith(t, file(name, "cookies"))
		}
		files, err := unpack(t, dir, data)
		if err != nil && !fault.Is(err, fault.InvalidArgument) && !fault.Is(err, fault.Storage) {
			t.Fatalf("round %d: %v", round, err)
		} else if err != nil {
			continue
		}
		accepted++
		for name, content := range files {
			if content != "cookies" {
				t.Fatalf("round %d: %s holds %q", round, name, content)
			}
		}
	}
	if accepted < 20 || accepted > 180 {
		t.Errorf("%d of 200 were accepted, so one side was hardly tried", accepted)
	}
}

func TestAFailedBackupLeavesTheEarlierFileAndNothingElse(t *testing.T) {
	profile, dir := t.TempDir(), t.TempDir()
	path, earlier := filepath.Join(dir, "work.zip"), map[string]string{"work.zip": "earlier"}
	must(t, os.WriteFile(filepath.Join(profile, "History"), make([]byte, 1<<20), 0o600))
	must(t, os.WriteFile(path, []byte("earlier"), 0o600))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	opened, passes := errors.New("opened"), func() error { return nil }
	_, refused := Write(ctx, path, profile, Manifest{}, everything, func() error { return opened })
	_, cancelled := Write(ctx, path, profile, Manifest{}, Copying{everything.Skips, func(int64, int64) { cancel() }}, passes)
	if files := filesIn(t, dir); !errors.Is(refused, opened) || !errors.Is(cancelled, context.Canceled) || !maps.Equal(files, earlier) {
		t.Fatalf("%v, %v, %d files", refused, cancelled, len(files))
	}
	_, err := Write(t.Context(), path, profile, Manifest{}, everything, passes)
	must(t, err)
	files, err := unpack(t, t.TempDir(), []byte(filesIn(t, dir)["work.zip"]))
	if err != nil || !maps.Equal(files, filesIn(t, profile)) || len(filesIn(t, dir)) != 1 {
		t.Errorf("%d files, %v", len(files), err)
	}
}
