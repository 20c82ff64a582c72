//go:build linux

package e2e

import (
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gorilla/websocket"

	"cubby/extension"
)

// withDevTools opens a debugging port in a test's browsers, to look at and disturb what no tool reaches.
const withDevTools = "TEST_BROWSER_FLAGS=--remote-debugging-port=0"

type devTools struct {
	t    testing.TB
	base string
}

type target struct{ ID, Type, URL, WebSocketDebuggerURL string }

func devToolsOf(t testing.TB, created reply) devTools {
	var lines []string
	eventually(t, "the DevTools listen", func() bool {
		text, _ := os.ReadFile(filepath.Join(created.ProfileDir, "DevToolsActivePort"))
		lines = strings.Fields(string(text))
		return len(lines) == 2
	})
	return devTools{t, "http://127.0.0.1:" + lines[0]}
}

func (d devTools) request(path string, into any) {
	request, _ := http.NewRequest(http.MethodPut, d.base+path, nil)
	response, err := http.DefaultClient.Do(request)
	must(d.t, err)
	defer func() { _ = response.Body.Close() }()
	_ = json.NewDecoder(response.Body).Decode(into)
}

func (d devTools) find(urlEnd string) (found target) {
	eventually(d.t, urlEnd+" is a target", func() bool {
		var targets []target
		d.request("/json/list", &targets)
		for _, one := range targets {
			// The window may already have moved to one of its screens.
			if address, _, _ := strings.Cut(one.URL, "#"); strings.HasSuffix(address, urlEnd) || strings.HasSuffix(one.URL, urlEnd) {
				found = one
			}
		}
		return found.ID != ""
	})
	return found
}

// keepOneBlankTab leaves nothing of an earlier test's tabs, since tests run in any order.
func (d devTools) keepOneBlankTab() {
	var blank target
	d.request("/json/new?about:blank", &blank)
	eventually(d.t, "the other tabs have closed", func() bool {
		var targets []target
		d.request("/json/list", &targets)
		others := slices.DeleteFunc(targets, func(one target) bool { return one.Type != "page" || one.ID == blank.ID })
		for _, other := range others {
			d.request("/json/close/"+other.ID, nil)
		}
		return len(others) == 0
	})
	d.awaitValue(blank, "document.readyState", "complete")
}

func (d devTools) worker() target { return d.find("/worker/main.js") }

func (d devTools) stopWorker() { d.request("/json/close/"+d.worker().ID, nil) }

// restartWorker stops the worker, and waits until the next one has connected.
func (d devTools) restartWorker(a agent) {
	d.t.Helper()
	stopped := d.worker()
	d.stopWorker()
	eventually(d.t, "the old worker has gone", func() bool {
		var targets []target
		d.request("/json/list", &targets)
		return !slices.Contains(targets, stopped)
	})
	eventually(d.t, "the worker has reconnected", func() bool { return a.try("control_tabs", nil).Error.Code == "" })
}

func (d devTools) openPopup() (popup target) {
	d.request("/json/new?"+extension.Origin+"/popup/popup.html", &popup)
	return popup
}

func (d devTools) evaluate(in target, expression string) any {
	return d.send(in, "Runtime.evaluate", args{"expression": expression, "awaitPromise": true, "returnByValue": true})
}

func (d devTools) crash(page target) { d.send(page, "Page.crash", nil) }

func (d devTools) send(in target, method string, params args) any {
	session := d.attach(in)
	defer session.close()
	var answer struct{ Result struct{ Value any } }
	session.call(method, params, &answer)
	return answer.Result.Value
}

// devToolsSession is a connection to one target. The IDs of objects last as long as it does.
type devToolsSession struct {
	t      testing.TB
	socket *websocket.Conn
}

func (d devTools) attach(to target) devToolsSession {
	socket, response, err := websocket.DefaultDialer.Dial(to.WebSocketDebuggerURL, nil)
	must(d.t, err)
	_ = response.Body.Close()
	return devToolsSession{d.t, socket}
}

func (s devToolsSession) close() { _ = s.socket.Close() }

func (s devToolsSession) call(method string, params args, result any) {
	must(s.t, s.socket.WriteJSON(args{"id": 1, "method": method, "params": params}))
	answer := struct {
		ID     int
		Method string
		Result any
	}{Result: result}
	for answer.ID != 1 && answer.Method != "Inspector.targetCrashed" {
		must(s.t, s.socket.ReadJSON(&answer))
	}
}

func (d devTools) awaitValue(in target, expression string, want any) {
	d.t.Helper()
	eventually(d.t, expression+" has its value", func() bool { return d.evaluate(in, expression) == want })
}
