package disk

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unsafe"

	"golang.org/x/sys/windows"
)

func TestABriefLockIsOutwaitedAndALastingOneExplained(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	if err := Write(path, []byte("old"), Private); err != nil {
		t.Fatal(err)
	}
	scanner, err := windows.CreateFile(windows.StringToUTF16Ptr(path), windows.GENERIC_READ, 0, nil, windows.OPEN_EXISTING, 0, 0)
	if err != nil {
		t.Fatal(err)
	}
	if err := Explain(Write(path, []byte("new"), Private)); err == nil || !strings.Contains(err.Error(), "no other program holds it") {
		t.Errorf("a locked file gave %v", err)
	}
	tries := 0
	var data []byte
	err = Retry(func() (err error) {
		if tries++; tries == 3 {
			_ = windows.CloseHandle(scanner)
		}
		data, err = os.ReadFile(path)
		return err
	})
	if files, _ := os.ReadDir(filepath.Dir(path)); err != nil || string(data) != "old" || len(files) != 1 {
		t.Errorf("%v, %q, %v", err, data, files)
	}
}

func TestSecretsAreForTheirOwnerAlone(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "data")
	if err := MakePrivateDir(dir); err != nil {
		t.Fatal(err)
	}
	if err := Write(filepath.Join(dir, "token"), nil, Private); err != nil {
		t.Fatal(err)
	}
	user, _ := windows.GetCurrentProcessToken().GetTokenUser()
	for _, path := range []string{dir, filepath.Join(dir, "token")} {
		descriptor, err := windows.GetNamedSecurityInfo(path, windows.SE_FILE_OBJECT, windows.DACL_SECURITY_INFORMATION)
		if err != nil {
			t.Fatal(err)
		}
		acl, _, _ := descriptor.DACL()
		for i := range uint32(acl.AceCount) {
			var entry *windows.ACCESS_ALLOWED_ACE
			_ = windows.GetAce(acl, i, &entry)
			if sid := (*windows.SID)(unsafe.Pointer(&entry.SidStart)); !sid.Equals(user.User.Sid) && !sid.IsWellKnown(windows.WinLocalSystemSid) {
				t.Errorf("%s has the ACL %s", path, descriptor)
			}
		}
	}
}
