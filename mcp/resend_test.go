package mcp

import (
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"cubby/internal/apptest"
)

func TestAfterALostConnectionOnlyAReadIsSentAgain(t *testing.T) {
	c := apptest.Start(t)
	session := relayTo(t, c, table(), nil)
	var arrived atomic.Int64
	dying := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			arrived.Add(1)
			_, _ = io.Copy(io.Discard, r.Body)
			_ = http.NewResponseController(w).Flush()
			panic(http.ErrAbortHandler)
		}
	}))
	defer dying.Close()
	must(t, c.Credentials.Publish(dying.Listener.Addr().(*net.TCPAddr).Port))
	for name, want := range map[string]int64{"control_page": 2, "control_click": 1, "control_ask": 1} {
		result, err := session.CallTool(t.Context(), &sdk.CallToolParams{Name: prefix + name})
		must(t, err)
		if got := arrived.Swap(0); got != want || !result.IsError {
			t.Errorf("%s arrived %d times, and gave %+v", name, got, result.Content[0])
		}
	}
}
