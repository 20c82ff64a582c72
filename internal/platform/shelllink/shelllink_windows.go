package shelllink

import (
	"cmp"
	"errors"
	"runtime"
	"syscall"
	"unsafe"

	"github.com/go-ole/go-ole"
	"golang.org/x/sys/windows"
)

// Link is the content of a .lnk file.
type Link struct {
	Target, Arguments, Description, Icon string
	// AppID is the AppUserModelID of the windows that the taskbar should pin by this link.
	AppID string
}

// Slots in the method tables of IShellLinkW (shobjidl_core.h) and IPersistFile (objidl.h).
const (
	getPath         = 3
	getDescription  = 6
	setDescription  = 7
	getArguments    = 10
	setArguments    = 11
	getIconLocation = 16
	setIconLocation = 17
	setPath         = 20

	loadFile = 5
	saveFile = 6
)

// Save writes the link to path.
func (l Link) Save(path string) error {
	return withLink(func(link, file *ole.IUnknown) error {
		if err := cmp.Or(
			withText(link, setPath, l.Target, 0),
			withText(link, setArguments, l.Arguments, 0),
			withText(link, setDescription, l.Description, 0),
			withText(link, setIconLocation, l.Icon, 0),
		); err != nil {
			return err
		}
		setAppID(link, l.AppID)
		const remember = 1
		return withText(file, saveFile, path, remember)
	})
}

// Read loads the link at path, without resolving its target.
func Read(path string) (l Link, err error) {
	err = withLink(func(link, file *ole.IUnknown) error {
		const readSharingAll = 0x40 // STGM_READ | STGM_SHARE_DENY_NONE
		if err := withText(file, loadFile, path, readSharingAll); err != nil {
			return err
		}
		l = Link{
			Target: text(link, getPath, nil), Arguments: text(link, getArguments, nil),
			Description: text(link, getDescription, nil), Icon: text(link, getIconLocation, new(int32)), AppID: appIDOf(link),
		}
		return nil
	})
	return l, err
}

// EnterCOM keeps the goroutine on a thread with COM until leave is called.
func EnterCOM() (leave func()) {
	runtime.LockOSThread()
	err := windows.CoInitializeEx(0, windows.COINIT_APARTMENTTHREADED|windows.COINIT_DISABLE_OLE1DDE)
	return func() {
		// S_FALSE says that the thread already had COM; it needs its CoUninitialize too.
		if err == nil || errors.Is(err, syscall.Errno(windows.S_FALSE)) {
			windows.CoUninitialize()
		}
		runtime.UnlockOSThread()
	}
}

func withLink(use func(link, file *ole.IUnknown) error) error {
	defer EnterCOM()()
	link, err := ole.CreateInstance(
		ole.NewGUID("{00021401-0000-0000-C000-000000000046}"), // CLSID_ShellLink
		ole.NewGUID("{000214F9-0000-0000-C000-000000000046}")) // IID_IShellLinkW
	if err != nil {
		return err
	}
	defer link.Release()
	file, err := link.QueryInterface(ole.NewGUID("{0000010B-0000-0000-C000-000000000046}")) // IID_IPersistFile
	if err != nil {
		return err
	}
	defer file.Release()
	return use(link, &file.IUnknown)
}

func method(object *ole.IUnknown, slot int) uintptr {
	return unsafe.Slice((*uintptr)(unsafe.Pointer(object.RawVTable)), slot+1)[slot]
}

// withText calls a method that takes a string, and perhaps a number. On 64-bit Windows a spare argument is harmless.
func withText(object *ole.IUnknown, slot int, value string, number uintptr) error {
	wide, err := windows.UTF16PtrFromString(value)
	if err != nil {
		return err
	}
	result, _, _ := syscall.SyscallN(method(object, slot), uintptr(unsafe.Pointer(object)), uintptr(unsafe.Pointer(wide)), number)
	const win32Facility = 0x8007
	switch {
	case int32(result) >= 0:
		return nil
	case uint32(result)>>16 == win32Facility:
		return syscall.Errno(result & 0xffff)
	}
	return ole.NewError(result)
}

// text calls a method that fills a buffer, and gives "" where it fails.
func text(object *ole.IUnknown, slot int, extra *int32) string {
	buffer := make([]uint16, 2048)
	_, _, _ = syscall.SyscallN(method(object, slot), uintptr(unsafe.Pointer(object)),
		uintptr(unsafe.Pointer(&buffer[0])), uintptr(len(buffer)), uintptr(unsafe.Pointer(extra)), 0)
	return windows.UTF16ToString(buffer)
}
