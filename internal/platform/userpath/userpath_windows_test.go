package userpath

import (
	"errors"
	"strings"
	"testing"

	"golang.org/x/sys/windows/registry"
)

func TestAFolderComesAndGoesAndTheRestStays(t *testing.T) {
	const folder = `C:\用户\Programs\Cubby`
	t.Setenv("PROGRAMS", `C:\用户\Programs`)
	keyPath = `Software\Cubby test of PATH`
	key, _, err := registry.CreateKey(registry.CURRENT_USER, keyPath, registry.ALL_ACCESS)
	must(t, err)
	defer func() { must(t, errors.Join(key.Close(), registry.DeleteKey(registry.CURRENT_USER, keyPath))) }()
	expect := func(want string, wantKind uint32) {
		t.Helper()
		if got, kind, _ := key.GetStringValue(valueName); got != want || kind != wantKind {
			t.Fatalf("got type %d, %q\nwant type %d, %q", kind, got, wantKind, want)
		}
	}

	must(t, Add(folder))
	expect(folder, registry.EXPAND_SZ)
	must(t, Remove(folder))
	expect("", registry.NONE)

	long := strings.Repeat(`%USERPROFILE%\tools;`, 1000)
	for kind, set := range map[uint32]func(name, value string) error{registry.SZ: key.SetStringValue, registry.EXPAND_SZ: key.SetExpandStringValue} {
		for _, c := range []struct{ before, added, removed string }{
			{long, long + folder + ";", long},
			{`a;;` + folder + `2`, `a;;` + folder + `2;` + folder, `a;;` + folder + `2`},
			{`a;"%PROGRAMS%\CUBBY\";b`, `a;"%PROGRAMS%\CUBBY\";b`, `a;b`},
		} {
			must(t, errors.Join(set(valueName, c.before), Add(folder), Add(folder)))
			expect(c.added, kind)
			must(t, Remove(folder))
			expect(c.removed, kind)
		}
	}

	must(t, key.SetDWordValue(valueName, 1))
	if Add(folder) == nil {
		t.Error("a value that could not be read was overwritten")
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
