package mcp

import (
	"bufio"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"cubby/internal/apptest"
	"cubby/internal/auth"
	"cubby/internal/presence"
)

// serveAsClient makes one call on a new connection for each line of its input.
func serveAsClient(t *testing.T, address string) {
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		transport := &sdk.StreamableClientTransport{Endpoint: address, HTTPClient: &http.Client{Transport: &http.Transport{}}}
		session, err := sdk.NewClient(&sdk.Implementation{Name: "same"}, nil).Connect(t.Context(), transport, nil)
		must(t, err)
		_, err = session.CallTool(t.Context(), &sdk.CallToolParams{Name: prefix + "local_instances"})
		must(t, err)
		fmt.Println("called")
	}
}

func TestStatelessClientsOfOneNameAreToldApartByTheirProcesses(t *testing.T) {
	if address := os.Getenv("TEST_CLIENT_OF"); address != "" {
		serveAsClient(t, address)
		return
	}
	c := apptest.Start(t)
	handler := NewTransports(c.Gate, nil).Streamable
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		handler.ServeHTTP(w, r.WithContext(auth.WithPrincipal(r.Context(), auth.Principal{Kind: auth.Agent, ID: auth.OtherAgent})))
	}))
	server.Config.ConnContext = WithConnection
	server.Start()
	defer server.Close()
	start := func() (call func(wantCallers int), end func()) {
		client := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		client.Env = append(os.Environ(), "TEST_CLIENT_OF="+server.URL)
		input, _ := client.StdinPipe()
		output, _ := client.StdoutPipe()
		must(t, client.Start())
		lines := bufio.NewReader(output)
		end = func() { _, _ = input.Close(), client.Wait() }
		t.Cleanup(end)
		return func(want int) {
			t.Helper()
			_, _ = fmt.Fprintln(input)
			if line, _ := lines.ReadString('\n'); line != "called\n" || len(c.Gate.Agents.Callers()) != want {
				t.Fatalf("%q, and the callers are %+v", line, c.Gate.Agents.Callers())
			}
		}, end
	}
	first, endFirst := start()
	first(1)
	first(1)
	earlier := c.Gate.Agents.Callers()[0]
	second, _ := start()
	second(2)
	endFirst()
	third, _ := start()
	third(2) // it goes on for the first
	for _, caller := range c.Gate.Agents.Callers() {
		if caller.Program == earlier.Program {
			t.Errorf("%+v is taken to have seen the replies of the first", caller)
		}
	}
}

func TestEachCubbyCallIsAnotherProgramOfOneCaller(t *testing.T) {
	caller := presence.NewCaller(auth.Principal{ID: auth.OtherAgent}, commandLineClient, commandLineClient)
	if one, other := toldApart(t.Context(), caller), toldApart(t.Context(), caller); one.Session != other.Session || one.Program == other.Program {
		t.Errorf("%+v and %+v", one, other)
	}
}
