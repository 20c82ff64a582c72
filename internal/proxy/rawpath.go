package proxy

import (
	"bufio"
	"io"
	"net"
	"net/url"
	"strings"
)

// rawPathHeader carries a path that Go cannot parse. No page can set a header whose name starts with "Proxy-".
const rawPathHeader = "Proxy-Raw-Path"

// lenientConn lets through a path such as /50%off, which Chrome sends as it is and Go's server refuses.
// It looks only at the first line, since a connection to the forwarder has one request.
type lenientConn struct {
	net.Conn
	rest io.Reader
}

func (c *lenientConn) Read(p []byte) (int, error) {
	if c.rest == nil {
		buffered := bufio.NewReaderSize(c.Conn, maxAnswer)
		line, _ := buffered.ReadSlice('\n') // a failure comes again with the next read
		c.rest = io.MultiReader(strings.NewReader(withParsablePath(string(line))), buffered)
	}
	return c.rest.Read(p)
}

// CloseWrite lets the server end a response without a reset.
func (c *lenientConn) CloseWrite() error {
	if tcp, ok := c.Conn.(*net.TCPConn); ok {
		return tcp.CloseWrite()
	}
	return nil
}

func withParsablePath(line string) string {
	words := strings.Split(line, " ")
	if len(words) != 3 || !strings.HasPrefix(words[1], "http://") || !strings.HasSuffix(line, "\n") {
		return line
	}
	address, _, _ := strings.Cut(words[1], "?")
	_, path, _ := strings.Cut(strings.TrimPrefix(address, "http://"), "/")
	if _, err := url.PathUnescape(path); err == nil {
		return line
	}
	words[1] = strings.TrimSuffix(address, path) + words[1][len(address):]
	return strings.Join(words, " ") + rawPathHeader + ": /" + path + "\r\n"
}
