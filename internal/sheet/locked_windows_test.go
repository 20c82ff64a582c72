package sheet

import (
	"testing"

	"golang.org/x/sys/windows"
)

func TestAFileThatAnotherProgramHasOpen(t *testing.T) {
	hold := func(sharing uint32) string {
		path := saved(t, "id\n1\n")
		handle, err := windows.CreateFile(windows.StringToUTF16Ptr(path), windows.GENERIC_READ|windows.GENERIC_WRITE, sharing, nil, windows.OPEN_EXISTING, 0, 0)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = windows.CloseHandle(handle) })
		return path
	}
	expectTable(t, hold(windows.FILE_SHARE_READ), need("id"), `["id"] [["1"]] [2]`)
	expectRefusal(t, hold(0), need("id"), "open in another program")
}
