// Package server is Cubby's one listener, for MCP, the extensions, the window and the command line.
package server

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"strconv"
	"time"

	"cubby/chrome"
	"cubby/internal/app"
	"cubby/internal/auth"
	"cubby/internal/fault"
	"cubby/internal/owner"
	"cubby/internal/settings"
	"cubby/internal/window"
	"cubby/mcp"
)

// spareRange is how many ports after the wanted one are tried, so that the same one is likely each time.
const spareRange = 10

// Start listens and serves until stop is called.
func Start(a *app.App) (stop func(), err error) {
	wanted, err := wantedPort(a)
	if err != nil {
		return nil, err
	}
	listener, err := listen(wanted)
	if err != nil {
		return nil, err
	}
	address, _ := listener.Addr().(*net.TCPAddr)
	a.Runs.UseTools(mcp.ToolsForRuns(a.Gate))
	if err := a.Listening(address.Port, wanted); err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	go a.Owner.KeepSchedules()
	server := &http.Server{
		Handler:           guard(a.Credentials, routes(a)),
		ReadHeaderTimeout: 10 * time.Second,
		IdleTimeout:       5 * time.Minute,
		MaxHeaderBytes:    64 << 10,
		BaseContext:       func(net.Listener) context.Context { return a.Owner.Life() },
		ConnContext:       mcp.WithConnection,
	}
	go func() {
		err := server.Serve(listener)
		slog.Info("listener closed", "cause", err)
		_, _ = a.Owner.Quit(context.Background(), owner.None{})
	}()
	return func() {
		// Replies that are on their way get a moment; streams have ended with the app's life.
		ctx, cancel := context.WithTimeout(context.Background(), 500*time.Millisecond)
		defer cancel()
		_ = server.Shutdown(ctx)
		_ = server.Close()
		a.Release()
	}, nil
}

func routes(a *app.App) http.Handler {
	transports := mcp.NewTransports(a.Gate, a.Runs)
	mux := http.NewServeMux()
	route := func(pattern string, needs auth.Kind, handler http.Handler) { mux.Handle(pattern, only(needs, handler)) }
	for _, base := range []string{"", "/t/{token}"} {
		route(base+"/sse", auth.Agent, transports.SSE)
		route(base+"/mcp", auth.Agent, transports.Streamable)
	}
	route(relayRoute+"{tool...}", auth.Agent, transports.Relay)
	route(extensionRoute, auth.Extension, a.Hub)
	for _, operation := range owner.Routes() {
		route("POST /command/"+operation.RouteName(), auth.Owner, http.MaxBytesHandler(command(a.Owner, operation), mcp.MaxRequestBytes))
	}
	front := window.New(a.Owner, a.Credentials.Windows)
	mux.Handle(owner.WindowRoute, front.Pages())
	mux.HandleFunc(window.ReplaceRoute, front.Replace)
	route(window.APIRoute, auth.Window, http.MaxBytesHandler(front.API(), mcp.MaxRequestBytes))
	return mux
}

func wantedPort(a *app.App) (int, error) {
	override := os.Getenv("CUBBY_PORT")
	if override == "" {
		if port := a.Settings.Current().Port; !chrome.BlocksPort(port) {
			return port, nil
		}
		return settings.DefaultPort, nil // neither the window nor an extension could connect
	}
	port, err := strconv.ParseUint(override, 10, 16)
	if err != nil {
		return 0, fault.New(fault.InvalidArgument, "CUBBY_PORT is %q. Set it to a whole number from 0 to 65535.", override)
	}
	return int(port), nil
}

// listen leaves a port that is held or reserved to its owner, and takes another.
func listen(wanted int) (net.Listener, error) {
	for port := wanted; wanted != 0 && port <= wanted+spareRange; port++ {
		if chrome.BlocksPort(port) {
			continue
		}
		if listener, err := net.Listen("tcp4", fmt.Sprintf("127.0.0.1:%d", port)); err == nil {
			return listener, nil
		}
	}
	listener, err := net.Listen("tcp4", "127.0.0.1:0")
	if err != nil {
		return nil, fault.New(fault.Internal, "Cubby cannot listen on 127.0.0.1 (%v). Allow it in your firewall or security software.", err)
	}
	return listener, nil
}
