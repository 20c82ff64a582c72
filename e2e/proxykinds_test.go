//go:build linux

package e2e

import (
	"crypto/tls"
	"encoding/pem"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"cubby/chrome"
	"cubby/internal/proxy/proxytest"
)

// behindTLS makes an HTTPS proxy of an HTTP one.
func behindTLS(t *testing.T, host string, config *tls.Config) string {
	front, err := tls.Listen("tcp", "127.0.0.1:0", config)
	must(t, err)
	t.Cleanup(func() { _ = front.Close() })
	go func() {
		for outer, err := front.Accept(); err == nil; outer, err = front.Accept() {
			if inner, err := net.Dial("tcp", host); err == nil {
				go func() { _, _ = io.Copy(inner, outer); _ = inner.Close() }()
				go func() { _, _ = io.Copy(outer, inner); _ = outer.Close() }()
			}
		}
	}()
	return front.Addr().String()
}

func TestADuplicateBrowsesThroughSOCKS5AndHTTPSProxies(t *testing.T) {
	t.Parallel()
	tellSource := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { writeHTML(w, "From "+r.RemoteAddr) })
	plain, secure := httptest.NewServer(tellSource), httptest.NewTLSServer(tellSource)
	t.Cleanup(plain.Close)
	t.Cleanup(secure.Close)
	roots := filepath.Join(t.TempDir(), "roots.pem")
	writeFile(t, roots, string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: secure.Certificate().Raw})))
	c := newCubby(t, "SSL_CERT_FILE="+roots, withDevTools)
	id := c.addClosedBrowser("Shop", "#1a73e8", "")
	folder := `{"type": "folder", "id": "%d", "name": "Folder", "children": [%s]}`
	writeFile(t, filepath.Join(c.home, "instances", id, "cubby"+id, "Default", "Bookmarks"), fmt.Sprintf(
		`{"version": 1, "roots": {"bookmark_bar": `+folder+`, "other": `+folder+`, "synced": `+folder+`}}`,
		1, `{"type": "url", "id": "4", "name": "Orders", "url": "`+plain.URL+`"}`, 2, "", 3, ""))
	c.start()
	for scheme, host := range map[string]string{
		"socks5": proxytest.Start(t, "socks5", "ann", "Secret1").Host,
		"https":  behindTLS(t, proxytest.Start(t, "http", "ann", "Secret1").Host, secure.TLS),
	} {
		flags := strings.Replace(proxyLocalhost, "[", `["--ignore-certificate-errors", `, 1)
		c.writeSettings(fmt.Sprintf(`{"instances": {"Shop": {"proxy": "%s://ann:Secret1@%s", %s}}}`, scheme, host, flags))
		c.mustRun("duplicate", "Shop", scheme)
		a := launch(c.agent("http"), scheme)
		for _, site := range []string{plain.URL, secure.URL} {
			contains(t, a.call("control_research_query", args{"url": crossSite(site), "waitMs": 0}).Text, "From "+proxytest.Source)
		}
		a.call("control_navigate", args{"url": "chrome://bookmarks/"})
		d := devToolsOf(t, reply{ProfileDir: filepath.Join(c.home, "instances", chrome.IDOf(scheme), "cubby"+chrome.IDOf(scheme))})
		d.awaitValue(d.find("chrome://bookmarks/"), `chrome.bookmarks.search("Orders").then(found => found.length)`, 1.0)
		c.mustRun("close", scheme)
	}
}
