package shelllink

import (
	"syscall"
	"unsafe"

	"github.com/go-ole/go-ole"
	"golang.org/x/sys/windows"
)

// Slots in the method table of IPropertyStore (propsys.h).
const (
	getValue = 5
	setValue = 6
	commit   = 7
)

// appIDKey is PKEY_AppUserModel_ID.
var appIDKey = struct {
	format ole.GUID
	id     uint32
}{*ole.NewGUID("{9F4C2855-9F79-4B39-A8D0-E1D42DE1D5F3}"), 5}

// textValue is a PROPVARIANT of 64-bit Windows that holds a string.
type textValue struct {
	kind ole.VT
	_    [3]uint16
	text *uint16
	_    uintptr
}

func withProperties(link *ole.IUnknown, use func(store *ole.IUnknown)) {
	if store, err := link.QueryInterface(ole.NewGUID("{886D8EEB-8CF2-4446-8D02-CDBA1DBDCF99}")); err == nil { // IID_IPropertyStore
		defer store.Release()
		use(&store.IUnknown)
	}
}

// setAppID ignores a failure, since the shortcut works without an ID.
func setAppID(link *ole.IUnknown, id string) {
	wide, err := windows.UTF16PtrFromString(id)
	if id == "" || err != nil {
		return
	}
	withProperties(link, func(store *ole.IUnknown) {
		value := &textValue{kind: ole.VT_LPWSTR, text: wide}
		_, _, _ = syscall.SyscallN(method(store, setValue), uintptr(unsafe.Pointer(store)), uintptr(unsafe.Pointer(&appIDKey)), uintptr(unsafe.Pointer(value)))
		_, _, _ = syscall.SyscallN(method(store, commit), uintptr(unsafe.Pointer(store)))
	})
}

func appIDOf(link *ole.IUnknown) (id string) {
	withProperties(link, func(store *ole.IUnknown) {
		value := new(textValue)
		_, _, _ = syscall.SyscallN(method(store, getValue), uintptr(unsafe.Pointer(store)), uintptr(unsafe.Pointer(&appIDKey)), uintptr(unsafe.Pointer(value)))
		if value.kind == ole.VT_LPWSTR {
			id = windows.UTF16PtrToString(value.text)
			windows.CoTaskMemFree(unsafe.Pointer(value.text))
		}
	})
	return id
}
