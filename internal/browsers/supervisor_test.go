package browsers

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"cubby/bridge"
	"cubby/chrome"
	"cubby/extension"
	"cubby/internal/events"
	"cubby/internal/fault"
	"cubby/internal/settings"
)

// fake is a browser, its launcher and its link. It runs in virtual time.
type fake struct {
	*testing.T
	registry *Registry

	mu sync.Mutex
	// did lists what was done to the browser, and states what its supervisor published.
	did, states                        []string
	isRunning, isLinked, hasExtension  bool
	setUpFails, exitsAtOnce, staysOpen bool
	signInDiffers, signInFails         bool
	build                              string
	// lateBy delays the connection, and writesFor the end of a browser that has given up its lock.
	lateBy, writesFor time.Duration
	// answer, if set, gives the error of each call.
	answer        func(bridge.Request) error
	personRestsAt time.Time
}

func withFake(t *testing.T, test func(f *fake)) {
	root := t.TempDir()
	anyProgram, _ := os.Executable()
	t.Setenv("CUBBY_BROWSER", anyProgram)
	t.Setenv("CUBBY_DESKTOP", t.TempDir())
	synctest.Test(t, func(t *testing.T) {
		f, bus := &fake{T: t, build: extension.Build()}, &events.Bus{}
		f.registry = New(t.Context(), Config{
			Store: chrome.NewStore(root), Desktop: &chrome.Desktop{Command: []string{anyProgram}}, Settings: settings.Open(root + "/settings.json"),
			Launcher: f, Bus: bus, OnNew: func(string) {},
			Links: func(string) Link {
				if get(f, &f.isLinked) {
					return f
				}
				return nil
			},
		})
		bus.Subscribe(func(event events.Event) {
			s := f.registry.Supervisor(event.(events.BrowserChanged).ID)
			state := string(s.State(chrome.Instance{}))
			f.set(func() { f.states = slices.Compact(append(f.states, state)) })
		})
		test(f)
	})
}

func get[T any](f *fake, field *T) T {
	f.mu.Lock()
	defer f.mu.Unlock()
	return *field
}

func (f *fake) set(change func()) {
	f.mu.Lock()
	defer f.mu.Unlock()
	change()
}

func (f *fake) note(what string) { f.set(func() { f.did = append(f.did, what) }) }

func (f *fake) IsRunning(chrome.Instance) bool             { return get(f, &f.isRunning) }
func (f *fake) Check(chrome.Instance) error                { return nil }
func (f *fake) WriteExtension(chrome.Instance, bool) error { return nil }
func (f *fake) HasExited() bool                            { return !get(f, &f.isRunning) }
func (f *fake) Succeeded() bool                            { return false }
func (f *fake) Failure() error                             { return fault.Relayed(fault.BrowserFailed, "exited") }
func (f *fake) Close()                                     { f.note("drop link") }
func (f *fake) Info() LinkInfo                             { return LinkInfo{Build: f.build} }

func (f *fake) SignInDiffers(chrome.Instance) bool { return f.signInDiffers }

func (f *fake) ApplySignIn(_ context.Context, instance chrome.Instance) error {
	f.note("apply sign-in")
	if _, mayConnect := f.registry.Secret(instance.ID()); mayConnect {
		f.Error("the hidden browser may connect")
	}
	if f.signInDiffers = f.signInFails; f.signInFails {
		return errors.New("a policy forbids it")
	}
	return nil
}

func (f *fake) StartWithGuide(instance chrome.Instance) (Process, error) {
	return f.Start(instance, "guide")
}

func (f *fake) InstallExtension(_ context.Context, instance chrome.Instance) error {
	f.note("set up")
	if _, mayConnect := f.registry.Secret(instance.ID()); mayConnect {
		f.Error("the hidden browser of the set-up run may connect")
	}
	time.Sleep(3 * time.Second)
	if f.hasExtension = !f.setUpFails; f.setUpFails {
		return errors.New("a policy forbids it")
	}
	return nil
}

func (f *fake) Start(instance chrome.Instance, url string) (Process, error) {
	f.note("start " + url)
	f.set(func() { f.isRunning = !f.exitsAtOnce })
	if f.hasExtension && !f.exitsAtOnce {
		time.AfterFunc(time.Second+time.Millisecond+f.lateBy, func() {
			f.set(func() { f.isLinked = true })
			f.registry.Supervisor(instance.ID()).LinkChanged()
		})
	}
	return f, nil
}

func (f *fake) AskToClose(chrome.Instance) func() bool {
	f.note("close")
	f.set(func() { f.isRunning, f.isLinked = f.isRunning && f.staysOpen, f.isLinked && f.staysOpen })
	writtenAt := time.Now().Add(f.writesFor)
	return func() bool { return !get(f, &f.isRunning) && !time.Now().Before(writtenAt) }
}

func (f *fake) HasExtension(chrome.Instance) bool { return f.hasExtension }

func (f *fake) Call(_ context.Context, request bridge.Request) (bridge.Reply, error) {
	f.note(request.Method)
	if f.answer != nil {
		if err := f.answer(request); err != nil {
			return bridge.Reply{}, err
		}
	}
	return bridge.Reply{Result: []byte(`{"tabs": [{"id": 1, "url": "about:blank"}]}`)}, nil
}

// expect requires what was done to the browser since the last call, and the states that it went through.
func (f *fake) expect(did, states string) {
	f.Helper()
	synctest.Wait()
	f.set(func() {
		if got := strings.Join(f.did, ", ") + " | " + strings.Join(f.states, " "); got != did+" | "+states {
			f.Errorf("got  %s\nwant %s | %s", got, did, states)
		}
		f.did, f.states = nil, nil
	})
}

func (f *fake) fails(err error, code fault.Code, part string) {
	f.Helper()
	if !fault.Is(err, code) || !strings.Contains(fmt.Sprint(err), part) {
		f.Errorf("want %s with %q, got %v", code, part, err)
	}
}

func (f *fake) create() (*Supervisor, Created) {
	f.Helper()
	created, err := f.registry.Create(f.Context(), Creation{Name: "Work", DefaultURL: "home"})
	if err != nil {
		f.Fatal(err)
	}
	return f.registry.Supervisor(created.Instance.ID()), created
}

// closed gives a browser whose extension is installed.
func (f *fake) closed() *Supervisor {
	s, _ := f.create()
	_, _ = s.Close(f.Context())
	f.expect("set up, start home, close", "starting settingUp starting connected closing closed")
	return s
}

func TestABrowserOpensOnceHoweverManyAsk(t *testing.T) {
	withFake(t, func(f *fake) {
		s := f.closed()
		var opening sync.WaitGroup
		for range 3 {
			opening.Go(func() { _, _ = s.Open(f.Context(), Opening{}) })
		}
		opening.Wait()
		f.expect("start home, raise, raise", "starting connected")
	})
}

func TestAFailedSetUpEndsInTheGuide(t *testing.T) {
	withFake(t, func(f *fake) {
		f.setUpFails = true
		s, created := f.create()
		f.expect("set up, start guide", "starting settingUp starting running")
		if created.Connected || len(created.Notes) != 1 {
			f.Errorf("%+v", created)
		}
		_, err := s.Connect(f.Context())
		f.fails(err, fault.NotConnected, "Load unpacked")

		f.set(func() { f.isRunning = false })
		time.Sleep(2 * exitInterval)
		f.expect("", "closed")
		_, err = s.Connect(f.Context())
		f.fails(err, fault.NotConnected, "is closed")
	})
}

func TestOnlyAnAgentsLaunchRestartsABrowserWithoutItsExtension(t *testing.T) {
	for mayRestart, want := range map[bool][2]string{
		false: {"start home", "starting running"},
		true:  {"start home, close, set up, start home", "starting settingUp starting connected"},
	} {
		withFake(t, func(f *fake) {
			s := f.closed()
			f.hasExtension = false
			_, _ = s.Open(f.Context(), Opening{MayRestart: mayRestart})
			f.expect(want[0], want[1])
		})
	}
}

func TestAPageOfALaunchDoesNotLoadAfterAPause(t *testing.T) {
	for isPaused, want := range map[bool]string{false: "start about:blank, tabs, navigate", true: "start about:blank"} {
		withFake(t, func(f *fake) {
			s := f.closed()
			ctx, cancel := context.WithCancelCause(f.Context())
			defer cancel(nil)
			if isPaused {
				time.AfterFunc(time.Second/2, func() { cancel(fault.Relayed(fault.Paused, "paused")) })
			}
			if _, err := s.Open(ctx, Opening{URL: "https://example.test"}); fault.Is(err, fault.Paused) != isPaused {
				f.Error(err)
			}
			f.expect(want, "starting connected")
		})
	}
}

func TestNothingStaysOfABrowserThatCannotStart(t *testing.T) {
	withFake(t, func(f *fake) {
		f.exitsAtOnce = true
		_, err := f.registry.Create(f.Context(), Creation{Name: "Work"})
		f.fails(err, fault.BrowserFailed, "exited")
		_, err = f.registry.Find("Work")
		f.fails(err, fault.UnknownInstance, "none exists yet")
	})
}

func TestABrowserThatStaysOpenIsNeverKilledOrRemoved(t *testing.T) {
	withFake(t, func(f *fake) {
		s, _ := f.create()
		f.staysOpen = true
		_, err := s.Close(f.Context())
		f.fails(err, fault.Timeout, "unsaved work")
		_, err = f.registry.Remove(f.Context(), s)
		f.fails(err, fault.BrowserRunning, "Close it first")
		f.expect("set up, start home, close", "starting settingUp starting connected closing connected")
	})
}

func TestAnOutdatedExtensionGetsNoCall(t *testing.T) {
	withFake(t, func(f *fake) {
		s, _ := f.create()
		f.build = "old"
		_, err := s.Connect(f.Context())
		f.fails(err, fault.NotConnected, "outdated")
		f.expect("set up, start home, drop link", "starting settingUp starting connected")
	})
}

func TestACallWaitsForABrowserThatIsStarting(t *testing.T) {
	withFake(t, func(f *fake) {
		s := f.closed()
		go func() { _, _ = s.Open(f.Context(), Opening{}) }()
		synctest.Wait()
		if _, err := s.Connect(f.Context()); err != nil {
			f.Error(err)
		}
		time.Sleep(time.Second)
	})
}

func TestABrowserStartsWhetherOrNotItsSettingCouldBeChanged(t *testing.T) {
	for _, fails := range []bool{false, true} {
		withFake(t, func(f *fake) {
			s := f.closed()
			f.signInDiffers, f.signInFails = true, fails
			opened, err := s.Open(f.Context(), Opening{})
			f.expect("apply sign-in, start home", "starting settingUp starting connected")
			if told := strings.Contains(fmt.Sprint(opened.Notes), "On startup"); err != nil || told != fails {
				f.Errorf("%+v, %v", opened, err)
			}
		})
	}
}
