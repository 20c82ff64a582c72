//go:build linux

package e2e

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/gorilla/websocket"

	"cubby/internal/proxy/proxytest"
)

// Chrome sends nothing for this computer through a proxy. This flag makes it do so for the name localhost.
const proxyLocalhost = `"flags": ["--proxy-bypass-list=<-loopback>;127.0.0.1"]`

// proxiedSite fails the test on a request that has not come through the proxy.
func proxiedSite(t *testing.T) (address string, hasSeen func(path string) bool) {
	var seen sync.Map
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !strings.HasPrefix(r.RemoteAddr, proxytest.Source+":") || r.Header.Get("Proxy-Authorization") != "" {
			t.Errorf("%s came from %s with %v", r.URL, r.RemoteAddr, r.Header)
		}
		seen.Store(r.URL.Path, true)
		if !websocket.IsWebSocketUpgrade(r) {
			writeHTML(w, `<a href="/next">Next</a>`)
		} else if socket, err := (&websocket.Upgrader{}).Upgrade(w, r, nil); err == nil {
			_ = socket.WriteMessage(websocket.TextMessage, []byte("hello"))
			_ = socket.Close()
		}
	}))
	t.Cleanup(site.Close)
	return crossSite(site.URL), func(path string) bool { _, found := seen.Load(path); return found }
}

// reachesSTUN reports whether a page's WebRTC sends a packet to a STUN server on this computer.
func reachesSTUN(t *testing.T, a agent) bool {
	server, err := net.ListenPacket("udp4", "127.0.0.1:0")
	must(t, err)
	defer func() { _ = server.Close() }()
	var isReached atomic.Bool
	go func() {
		_, _, err := server.ReadFrom(make([]byte, 1500))
		isReached.Store(err == nil)
	}()
	a.eval(fmt.Sprintf(`(window.rtc = new RTCPeerConnection({iceServers: [{urls: "stun:%s"}]}), rtc.createDataChannel(""), rtc.setLocalDescription().then(() => true))`, server.LocalAddr()))
	// The server never answers, so gathering ends soon only if nothing was sent to it.
	eventually(t, "WebRTC has tried", func() bool { return isReached.Load() || a.eval(`rtc.iceGatheringState`) == "complete" })
	return isReached.Load()
}

func TestAProxyWithAPassword(t *testing.T) {
	t.Parallel()
	server := proxytest.Start(t, "http", "ann", "Secret1")
	site, hasSeen := proxiedSite(t)
	c := newCubby(t)
	id := c.addClosedBrowser("Shop", "#1a73e8", "")
	setPassword := func(password string) {
		c.writeSettings(`{"instances": {"Shop": {"proxy": "` + server.Host + `:ann:` + password + `", ` + proxyLocalhost + `}}}`)
	}
	expectFailure := func(a agent, cause string) {
		t.Helper()
		for _, address := range []string{site + "/lost", strings.Replace(site, "http", "https", 1)} {
			lacks(t, a.fail("control_navigate", args{"url": address}, "navigation_failed", cause).raw, "Secret", "Check the address")
		}
	}
	setPassword("Secret2")
	expectFailure(launch(c.start().agent("http"), "Shop"), "refused the user name or password")

	t.Log("a browser whose port another program has taken meanwhile is closed")
	c.kill()
	var record struct{ Port int }
	decode(t, readFile(t, filepath.Join(c.home, "instances", id, "forwarder.json")), &record)
	holdPort(t, record.Port)
	c.start()
	eventually(t, "it has closed", func() bool { return strings.Contains(c.mustRun("list"), "closed") })

	setPassword("Secret1")
	a := launch(c.agent("http"), "Shop")
	a.visit(site + "/first")
	equal(t, a.eval(`new Promise(done => new WebSocket("ws://" + location.host + "/socket").onmessage = e => done(e.data))`), any("hello"))
	equal(t, reachesSTUN(t, a), false)

	t.Log("a browser that outlives Cubby gets back the proxy with which it started")
	c.kill()
	setPassword("Secret3")
	a = c.start().agent("http").in("Shop")
	a.visit(site + "/second")
	equal(t, hasSeen("/first") && hasSeen("/second"), true)

	server.Stop()
	contains(t, a.click("a").raw, "navigationFailed", "proxy cannot be reached")
	expectFailure(a, "proxy cannot be reached")
	equal(t, hasSeen("/lost") || hasSeen("/next"), false)
	_, diagnosis := c.run("doctor", "--trace")
	lacks(t, diagnosis+c.log()+strings.Join(c.browserStarts(), " ")+readFile(t, filepath.Join(c.home, "settings.json")), "Secret")
}

func TestWebRTCDoesNotGoRoundAProxy(t *testing.T) {
	t.Parallel()
	server := proxytest.Start(t, "http", "", "")
	site, _ := proxiedSite(t)
	c := newCubby(t)
	c.writeSettings(`{"instances": {"Shop": {"proxy": "` + server.Host + `", ` + proxyLocalhost + `}}}`)
	a, _ := c.start().agent("http").create("Shop", site)
	equal(t, reachesSTUN(t, a), false)
	server.Stop()
	a.fail("control_navigate", args{"url": site + "/lost"}, "navigation_failed", "proxy cannot be reached")
}

func TestWebRTCWorksWithoutAProxy(t *testing.T) {
	a, _ := openPage(t, "direct")
	equal(t, reachesSTUN(t, a), true)
}

func TestTheWindowTestsAProxyAndHidesItsPassword(t *testing.T) {
	t.Parallel()
	const password = "p@s:/#%密码"
	server := proxytest.Start(t, "socks5", "ann", password)
	site, hasSeen := proxiedSite(t)
	c, _ := newWindowCubby(t)
	id := c.addClosedBrowser("Shop", "#1a73e8", "")
	w := c.start().openWindow()
	w.sees("Shop")
	w.visit("browsers/" + id)
	w.save("Proxy", "socks5://"+server.Host+"：ann：wrong")
	w.click("Test")
	w.sees("Give this browser a web address")
	w.save("Start page", strings.Replace(site, "localhost", "127.0.0.1", 1)+"/start")
	w.seesNo("Give this browser a web address")
	w.click("Test")
	w.sees("refused the user name or password")
	w.photograph("refused")
	equal(t, hasSeen("/start"), false)
	w.save("Proxy", "socks5://ann:"+password+"@"+server.Host)
	w.awaitField("Proxy", "socks5://ann@"+server.Host)
	w.click("Test")
	w.sees("The proxy works")
	equal(t, hasSeen("/start"), true)
	lacks(t, fmt.Sprint(w.eval("document.documentElement.outerHTML")), "密码")

	w.eval(`import("/window/assets/actions.js").then(m => m.saveSetting("language", "zh-CN"))`)
	w.click("测试")
	w.sees("代理可用")
	w.photograph("zh")
}
