package proxy

import (
	"net"
	"net/netip"
	"testing"

	"golang.org/x/sys/windows"

	"cubby/internal/platform/proc"
)

func TestAConnectionOfThisProcessIsItsOwn(t *testing.T) {
	listener, err := net.Listen("tcp4", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = listener.Close() }()
	conn, err := net.Dial("tcp4", listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = conn.Close() }()
	from, to := netip.MustParseAddrPort(conn.LocalAddr().String()), netip.MustParseAddrPort(conn.RemoteAddr().String())
	own, session := windows.GetCurrentProcessId(), uint32(0)
	if process, _ := proc.OfConnection(from, to); process != own || isOtherUsers(from, to) {
		t.Errorf("process %d, want %d", process, own)
	}
	if err := windows.ProcessIdToSessionId(own, &session); err != nil || listedSession(own) != session {
		t.Errorf("session %d, want %d: %v", listedSession(own), session, err)
	}
}
