package browsers

import (
	"context"
	"errors"
	"io/fs"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"cubby/chrome"
	"cubby/internal/events"
	"cubby/internal/fault"
	"cubby/internal/lang"
	"cubby/internal/platform/disk"
	"cubby/internal/proxy"
	"cubby/internal/settings"
)

const (
	// Forwarders' ports lie below those that the system hands out, so that no program gets one by chance while Cubby is away.
	firstForwarderPort, forwarderPorts = 20000, 8000
	portAttempts                       = 50
	// forwarderLinger is how long a forwarder outlasts its browser at least. A browser that restarts itself keeps its flags.
	forwarderLinger = time.Minute
)

// forwarding is a supervisor's forwarder, if its browser has a proxy with a password.
type forwarding struct {
	mu        sync.Mutex
	forwarder *proxy.Forwarder
	// watch closes the forwarder once the browser has gone.
	watch  *time.Timer
	health proxyHealth
	// isGivenUp is set while a browser that has lost its forwarder is being closed.
	isGivenUp atomic.Bool
}

func (f *forwarding) close() {
	if f.forwarder != nil {
		f.forwarder.Close()
		f.watch.Stop()
		f.forwarder = nil
	}
}

// MissingPassword says that a browser's proxy has a user, and Cubby has no password for it.
func MissingPassword(name string) error {
	return fault.New(fault.InvalidArgument, "The password of the proxy of %q is missing, or was saved under another Windows account, so the browser does not open. Enter the proxy again with its password, in the browser's settings in Cubby.", name)
}

// prepareProxy makes sure that a closed browser will go through its proxy, and starts its forwarder if it needs one.
func (s *Supervisor) prepareProxy(instance chrome.Instance) error {
	current := s.Settings.Current()
	written := current.Proxy(instance.Name)
	if err := checkProxyFlags(instance.Name, current.BrowserFlags(instance.Name), written.Host != ""); err != nil {
		return err
	}
	upstream, isComplete := s.Settings.WithPassword(written)
	if !isComplete {
		return MissingPassword(instance.Name)
	}
	s.forwarding.mu.Lock()
	defer s.forwarding.mu.Unlock()
	s.forwarding.close()
	if upstream.User == "" {
		if !disk.Exists(instance.ForwarderPath()) {
			return nil
		}
		return disk.Explain(disk.Remove(instance.ForwarderPath()))
	}
	last, _ := instance.Forwarder() // without a record, any port will do
	reserved := s.otherForwarderPorts()
	var err error
	for port, attempt := last.Port, 0; attempt < portAttempts; port, attempt = firstForwarderPort+rand.IntN(forwarderPorts), attempt+1 {
		if port == 0 || slices.Contains(reserved, port) {
			continue
		}
		if err = s.forward(instance, port, upstream); err == nil {
			return instance.SaveForwarder(chrome.Forwarder{Port: port, Proxy: written.WithPassword()})
		}
	}
	return fault.New(fault.BrowserFailed, "%q was not opened, because Cubby found no free port for its proxy (%v). Check whether a firewall blocks Cubby.", instance.Name, err)
}

// checkProxyFlags refuses flags that Chrome would obey in place of the proxy, and one that would show a password to other programs.
func checkProxyFlags(name string, flags []string, hasProxy bool) error {
	for _, flag := range flags {
		key, value, _ := strings.Cut(strings.ToLower(flag), "=")
		if hasProxy && slices.Contains([]string{"--no-proxy-server", "--proxy-pac-url", "--proxy-auto-detect"}, key) || key == "--proxy-server" && strings.Contains(value, "@") {
			return fault.New(fault.InvalidArgument, "%q was not opened, because its flag %s would keep it from using its proxy. Remove the flag, and give the proxy under Proxy.", name, key)
		}
	}
	return nil
}

// otherForwarderPorts includes those of closed browsers, which Windows may start again with their old flags.
func (s *Supervisor) otherForwarderPorts() (ports []int) {
	instances, _ := s.Store.List()
	for _, other := range instances {
		if record, err := other.Forwarder(); err == nil && other.ID() != s.id {
			ports = append(ports, record.Port)
		}
	}
	return ports
}

// forward starts the forwarder. The caller holds its lock.
func (s *Supervisor) forward(instance chrome.Instance, port int, upstream proxy.Address) error {
	f := &s.forwarding
	forwarder, err := proxy.Forward(s.life, port, upstream, s.noteProxy)
	if err != nil {
		return err
	}
	f.health.reset()
	f.forwarder = forwarder
	wasGone := false
	f.watch = time.AfterFunc(forwarderLinger, func() {
		isGone := s.State(instance) == Closed
		f.mu.Lock()
		defer f.mu.Unlock()
		switch {
		case f.forwarder != forwarder || s.life.Err() != nil:
		case isGone && wasGone:
			f.close()
		default:
			wasGone = isGone
			f.watch.Reset(forwarderLinger)
		}
	})
	return nil
}

// resumeProxy gives a running browser its forwarder back, on the port and to the proxy with which it was started.
// If that fails, it closes the browser, whose requests could else go to another program.
func (s *Supervisor) resumeProxy(instance chrome.Instance) {
	s.forwarding.mu.Lock()
	defer s.forwarding.mu.Unlock()
	record, err := instance.Forwarder()
	if s.forwarding.forwarder != nil || errors.Is(err, fs.ErrNotExist) || s.life.Err() != nil {
		return
	}
	written, _ := proxy.Parse(record.Proxy)
	if upstream, _ := s.Settings.WithPassword(written); upstream.User != "" && s.forward(instance, record.Port, upstream) == nil {
		return
	}
	if s.forwarding.isGivenUp.Swap(true) {
		return
	}
	go func() {
		defer s.forwarding.isGivenUp.Store(false)
		_, err := s.Close(context.WithoutCancel(s.life))
		s.warn("browser without its proxy not closed", err)
		s.Bus.Publish(events.Notice{Message: lang.NewMessage("Cubby could not connect %q to its proxy again, and has asked it to close. Another program may have its port. Open the browser again.", instance.Name)})
	}()
}

// launchFlags returns the person's flags, and those that keep the browser on its proxy.
func launchFlags(current settings.Settings, instance chrome.Instance) []string {
	flags := current.BrowserFlags(instance.Name)
	if record, err := instance.Forwarder(); err == nil && current.Proxy(instance.Name).User != "" {
		flags[len(flags)-1] = "--proxy-server=http://127.0.0.1:" + strconv.Itoa(record.Port)
	}
	if slices.ContainsFunc(flags, func(flag string) bool { return strings.HasPrefix(flag, "--proxy-server=") }) {
		// WebRTC would send UDP past the proxy, and so show sites the computer's own address.
		flags = append(flags, "--webrtc-ip-handling-policy=disable_non_proxied_udp")
	}
	return flags
}

// sweepPasswords deletes the passwords that no browser needs any more, removed ones included. In doubt it deletes none.
func (r *Registry) sweepPasswords() {
	instances, damaged := r.Store.List()
	for _, removed := range r.Store.Removed() {
		instances = append(instances, removed.Instance())
	}
	var texts []string
	for _, instance := range instances {
		own, _, err := instance.OwnSettings()
		if err != nil {
			return
		}
		record, _ := instance.Forwarder() // most browsers have none
		texts = append(texts, own.Entry, record.Proxy)
	}
	if len(damaged) == 0 {
		r.Settings.SweepPasswords(texts)
	}
}
