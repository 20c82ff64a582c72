// Package demo gives the examples a throwaway Cubby and an MCP client.
package demo

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// Args are a tool's arguments.
type Args = map[string]any

// Reply has the reply fields that the examples read.
type Reply struct {
	Text      string
	Elements  []struct{ Selector, Name string }
	Instances []struct{ IsolationName string }
	Results   []struct {
		IsolationName, Outcome string
		Values                 map[string]any
	}
}

// Selector returns the selector of the first control with this name.
func (r Reply) Selector(name string) string {
	for _, element := range r.Elements {
		if element.Name == name {
			return element.Selector
		}
	}
	panic(fmt.Errorf("the page has no control named %q", name))
}

// Agent is an MCP client. A call that fails ends the example.
type Agent struct{ session *mcp.ClientSession }

// Call runs a tool and prints what it did.
func (a Agent) Call(tool string, args Args) (reply Reply) {
	fmt.Printf("  %s ", tool)
	shown := json.NewEncoder(os.Stdout)
	shown.SetEscapeHTML(false)
	must(shown.Encode(args))
	result, err := a.session.CallTool(context.Background(), &mcp.CallToolParams{Name: "browserIsolation_" + tool, Arguments: args})
	must(err)
	text := result.Content[0].(*mcp.TextContent).Text
	if result.IsError {
		must(errors.New(text))
	}
	must(json.Unmarshal([]byte(text), &reply))
	return reply
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}

// Run starts the Cubby that the command line names, connects over SSE, runs task and cleans up.
func Run(task func(Agent) error) {
	if len(os.Args) != 2 {
		log.Fatal("give the path of the cubby executable")
	}
	if err := run(os.Args[1], task); err != nil {
		log.Fatal(err)
	}
}

func run(executable string, task func(Agent) error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	home, err := os.MkdirTemp("", "cubby-example")
	must(err)
	defer func() { _ = os.RemoveAll(home) }()
	cubby := func(args ...string) *exec.Cmd {
		command := exec.Command(executable, args...)
		command.Env = append(os.Environ(), "CUBBY_HOME="+home, "CUBBY_PORT=0", "CUBBY_DESKTOP="+filepath.Join(home, "desktop"))
		return command
	}
	server := cubby("serve")
	must(server.Start())
	defer func() { _ = errors.Join(cubby("quit").Run(), server.Wait()) }()

	client := mcp.NewClient(&mcp.Implementation{Name: "example", Version: "1"}, nil)
	session, err := client.Connect(context.Background(), &mcp.SSEClientTransport{Endpoint: awaitSSE(home)}, nil)
	must(err)
	defer func() { _ = session.Close() }()
	agent := Agent{session}
	defer func() {
		fmt.Println("Cleaning up:")
		for _, instance := range agent.Call("local_instances", Args{}).Instances {
			_ = cubby("close", instance.IsolationName).Run()
		}
	}()
	return task(agent)
}

func awaitSSE(home string) string {
	for end := time.Now().Add(20 * time.Second); time.Now().Before(end); time.Sleep(20 * time.Millisecond) {
		var endpoint struct {
			Port  int
			Token string
		}
		if data, err := os.ReadFile(filepath.Join(home, "endpoint.json")); err == nil && json.Unmarshal(data, &endpoint) == nil {
			return fmt.Sprintf("http://127.0.0.1:%d/t/%s/sse", endpoint.Port, endpoint.Token)
		}
	}
	panic("Cubby did not start")
}

// In gives a Call that works in one browser.
func (a Agent) In(name string) func(tool string, args Args) Reply {
	return func(tool string, args Args) Reply {
		args["isolationName"] = name
		return a.Call(tool, args)
	}
}
