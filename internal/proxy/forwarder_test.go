//go:build linux

package proxy

import (
	"crypto/tls"
	"encoding/pem"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"cubby/internal/proxy/proxytest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// TestMain trusts httptest's certificate, before anything reads the system's.
func TestMain(m *testing.M) {
	server := httptest.NewTLSServer(nil)
	server.Close()
	folder := must(os.MkdirTemp("", "cubby-proxy"))
	defer func() { _ = os.RemoveAll(folder) }()
	file := filepath.Join(folder, "root.pem")
	must(0, os.WriteFile(file, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}), 0o600))
	must(0, os.Setenv("SSL_CERT_FILE", file))
	m.Run()
}

// start runs a real proxy. The one for https is Tinyproxy behind TLS.
func start(t *testing.T, scheme string) (a Address, stop func()) {
	a = Address{Scheme: scheme, User: "ann", Password: "Secret1", HasPassword: true}
	if scheme == "socks5" {
		a.Password = "p@s:s/#%密码"
	}
	server := proxytest.Start(t, strings.Replace(scheme, "https", "http", 1), a.User, a.Password)
	if a.Host = server.Host; scheme != "https" {
		return a, server.Stop
	}
	certified := httptest.NewTLSServer(nil)
	certified.Close()
	front := must(tls.Listen("tcp", "127.0.0.1:0", certified.TLS))
	stop = func() { _ = front.Close() }
	t.Cleanup(stop)
	go func() {
		for outer, err := front.Accept(); err == nil; outer, err = front.Accept() {
			if inner, err := net.Dial("tcp", server.Host); err == nil {
				go func() { _, _ = io.Copy(inner, outer); _ = inner.Close() }()
				go func() { _, _ = io.Copy(outer, inner); _ = outer.Close() }()
			}
		}
	}()
	a.Host = front.Addr().String()
	return a, stop
}

type forwarded struct {
	*Forwarder
	*http.Client
	host    string
	reports chan Failure
}

func forward(t *testing.T, a Address) forwarded {
	port, reports := proxytest.FreePort(t), make(chan Failure, 100)
	forwarder := must(Forward(t.Context(), port, a, func(failure Failure) { reports <- failure }))
	host := fmt.Sprint("127.0.0.1:", port)
	transport := &http.Transport{Proxy: http.ProxyURL(&url.URL{Scheme: "http", Host: host}), DisableKeepAlives: true}
	return forwarded{forwarder, &http.Client{Transport: transport}, host, reports}
}

// post returns the response's status, or 0.
func (f forwarded) post(address string) int {
	response, err := f.Post(address, "text/plain", strings.NewReader("order"))
	if err != nil {
		return 0
	}
	_ = response.Body.Close()
	return response.StatusCode
}

func TestRealProxies(t *testing.T) {
	for _, scheme := range []string{"http", "https", "socks5"} {
		t.Run(scheme, func(t *testing.T) {
			good, stop := start(t, scheme)
			wrong := good
			wrong.Password = "other"
			received := make(chan string, 100)
			handler := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				from, _, _ := net.SplitHostPort(r.RemoteAddr)
				received <- fmt.Sprint(from, " ", r.RequestURI, " ", string(must(io.ReadAll(r.Body))), r.Header.Get("Proxy-Authorization"), r.Header.Get("X-Forwarded-For"))
				if r.Method == http.MethodPost {
					w.WriteHeader(http.StatusUnauthorized) // the site's own, which is not to be taken for the proxy's
				}
			})
			sites := []*httptest.Server{httptest.NewServer(handler), httptest.NewTLSServer(handler)}
			expectFailure := func(a Address, site string, want Failure) {
				t.Helper()
				f := forward(t, a)
				if status, got := f.post(site), <-f.reports; status != 0 || got != want {
					t.Errorf("%s: status %d, failure %d, want %d", site, status, got, want)
				}
				if works, finding := a.Check(t.Context(), site); works || finding.Error() != want.Error() || len(received) > 0 {
					t.Errorf("%s: %v, and %d requests arrived", site, finding, len(received))
				}
			}
			for _, site := range sites {
				defer site.Close()
				if status := forward(t, good).post(site.URL + "/a%2Fb?x=1;y=%"); status != http.StatusUnauthorized {
					t.Fatalf("%s: status %d", site.URL, status)
				}
				if works, finding := good.Check(t.Context(), site.URL+"/start"); !works {
					t.Fatal(finding)
				}
				if got := <-received + "|" + <-received; got != proxytest.Source+" /a%2Fb?x=1;y=% order|"+proxytest.Source+" /start " {
					t.Errorf("the site received %q", got)
				}
				expectFailure(wrong, site.URL, WrongPassword)
			}
			expectFailure(good, fmt.Sprint("https://127.0.0.1:", proxytest.FreePort(t)), SiteNotReached)
			if works, finding := good.Check(t.Context(), "chrome://newtab/"); works || !strings.Contains(finding.Error(), "start page") {
				t.Error(finding)
			}
			stop()
			for _, site := range sites {
				expectFailure(good, site.URL, Unreachable)
			}
		})
	}
}

func TestTheProxyResolvesNames(t *testing.T) {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	defer func() { _ = listener.Close() }()
	go forward(t, Address{Scheme: "socks5", Host: listener.Addr().String()}).post("http://localhost:8/")
	conn := must(listener.Accept())
	defer func() { _ = conn.Close() }()
	const want = "\x05\x01\x00" + "\x05\x01\x00\x03\x09localhost\x00\x08"
	got := make([]byte, len(want))
	must(conn.Write([]byte{5, 0}))
	if must(io.ReadFull(conn, got)); string(got) != want {
		t.Fatalf("the proxy received %q", got)
	}
}

func TestAWebPageCannotUseTheForwarderAndCloseEndsTunnels(t *testing.T) {
	a, _ := start(t, "socks5")
	f := forward(t, a)
	if status := (forwarded{Client: http.DefaultClient}).post("http://" + f.host + "/http://localhost/"); status != http.StatusForbidden || len(f.reports) > 0 {
		t.Errorf("status %d", status)
	}
	site := must(net.Listen("tcp", "127.0.0.1:0"))
	defer func() { _ = site.Close() }()
	browser := must(net.Dial("tcp", f.host))
	defer func() { _ = browser.Close() }()
	must(fmt.Fprintf(browser, "CONNECT %s HTTP/1.1\r\nHost: x\r\n\r\n", site.Addr()))
	far := must(site.Accept())
	defer func() { _ = far.Close() }()
	if failure := <-f.reports; failure != 0 {
		t.Fatal(failure)
	}
	f.Close()
	_, _ = io.ReadAll(far) // each returns only once its connection has ended
	_, _ = io.ReadAll(browser)
}

func TestAnotherUserCannotUseTheForwarder(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("only root can run a program as another user")
	}
	f := forward(t, Address{})
	_, port, _ := net.SplitHostPort(f.host)
	for user, isServed := range map[uint32]bool{0: true, 65534: false} {
		client := exec.Command("bash", "-c", `exec 3<>/dev/tcp/127.0.0.1/$0; echo connected; printf 'GET / HTTP/1.0\r\n\r\n' >&3; cat <&3`, port)
		client.Dir, client.SysProcAttr = "/", &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: user}}
		if said, _ := client.Output(); !strings.Contains(string(said), "connected") || strings.Contains(string(said), "403") != isServed {
			t.Errorf("user %d got %q", user, said)
		}
	}
}
