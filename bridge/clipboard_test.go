package bridge

import (
	"strconv"
	"testing"
)

func TestAClipboardFollowsItsCallerAlone(t *testing.T) {
	var all clipboards
	shop, bank := &Conn{}, &Conn{}
	expect := func(conn *Conn, caller, want string) {
		t.Helper()
		if got := string(all.newTo(conn, caller)); got != want {
			t.Errorf("%s got %q, want %q", caller, got, want)
		}
	}
	all.put("ann", []byte(`"old"`), bank)
	all.put("ann", []byte(`"new"`), shop)
	all.put("ann", []byte(`"cut sho`), bank)
	expect(shop, "ann", "")
	expect(bank, "bo", "")
	expect(bank, "ann", `"new"`)
	expect(bank, "ann", "")
	for i := range maxClipboards {
		all.put(strconv.Itoa(i), []byte("1"), bank)
	}
	expect(shop, "ann", "")
	expect(shop, "0", "1")
}
