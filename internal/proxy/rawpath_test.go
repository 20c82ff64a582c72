//go:build linux

package proxy

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/textproto"
	"strings"
	"testing"
)

func TestAPathWithABarePercentArrivesAsItWasSent(t *testing.T) {
	for _, scheme := range []string{"http", "socks5"} {
		upstream, _ := start(t, scheme)
		site := must(net.Listen("tcp4", "127.0.0.1:0"))
		defer func() { _ = site.Close() }()
		go func() {
			if conn, err := site.Accept(); err == nil {
				reader := textproto.NewReader(bufio.NewReader(conn))
				line, _ := reader.ReadLine()
				header, _ := reader.ReadMIMEHeader()
				_, _ = fmt.Fprint(conn, "HTTP/1.0 200 OK\r\n\r\n", line, header)
				_ = conn.Close()
			}
		}()
		browser := must(net.Dial("tcp", forward(t, upstream).host))
		must(fmt.Fprintf(browser, "GET http://%s/50%%off/a%%20b?x=%% HTTP/1.1\r\nHost: %[1]s\r\n\r\n", site.Addr()))
		if got := string(must(io.ReadAll(browser))); !strings.Contains(got, "GET /50%off/a%20b?x=% HTTP") || strings.Contains(got, rawPathHeader) {
			t.Errorf("%s: %s", scheme, got)
		}
	}
}
