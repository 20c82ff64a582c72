// Package proxytest runs real proxy servers on loopback for tests.
package proxytest

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
	"time"
)

// Source is the address from which these proxies connect, by which a site tells their requests from direct ones.
const Source = "127.0.0.7"

// Server is a running proxy.
type Server struct {
	// Host includes the port.
	Host string
	Stop func()
}

// FreePort returns a port of 127.0.0.1 on which nothing listens.
func FreePort(t testing.TB) int {
	listener, err := net.Listen("tcp4", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = listener.Close() }()
	address, _ := listener.Addr().(*net.TCPAddr)
	return address.Port
}

// Start runs Tinyproxy for the scheme http, or MicroSocks for socks5. Without a user, it asks for no password.
// Tinyproxy takes only letters and digits. The test is skipped where the program is not installed.
func Start(t testing.TB, scheme, user, password string) Server {
	port := FreePort(t)
	args := []string{"microsocks", "-i", "127.0.0.1", "-p", fmt.Sprint(port), "-b", Source}
	config := fmt.Sprintf("Listen 127.0.0.1\nPort %d\nBind %s\n", port, Source)
	if user != "" {
		args = append(args, "-u", user, "-P", password)
		config += fmt.Sprintf("BasicAuth %s %s\n", user, password)
	}
	if scheme == "http" {
		// The browser's own requests must not leave this computer.
		folder := t.TempDir()
		config += fmt.Sprintf("Filter %q\nFilterDefaultDeny Yes\n", write(t, folder, "filter", "^127\\.0\\.0\\.1$\n^localhost$\n"))
		args = []string{"tinyproxy", "-d", "-c", write(t, folder, "config", config)}
	}
	if _, err := exec.LookPath(args[0]); err != nil {
		t.Skipf("%v (scripts/test.sh installs it)", err)
	}
	command := exec.Command(args[0], args[1:]...)
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	server := Server{fmt.Sprintf("127.0.0.1:%d", port), sync.OnceFunc(func() { _, _ = command.Process.Kill(), command.Wait() })}
	t.Cleanup(server.Stop)
	for end := time.Now().Add(30 * time.Second); ; time.Sleep(10 * time.Millisecond) {
		if conn, err := net.Dial("tcp", server.Host); err == nil {
			_ = conn.Close()
			return server
		} else if time.Now().After(end) {
			t.Fatal(args[0], "did not start:", err)
		}
	}
}

func write(t testing.TB, folder, name, content string) (path string) {
	path = filepath.Join(folder, name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}
