package browsers

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"cubby/bridge"
	"cubby/internal/fault"
)

func TestASlowStartIsNoMissingExtension(t *testing.T) {
	withFake(t, func(f *fake) {
		s := f.closed()
		f.lateBy = time.Minute
		opened, err := s.Open(f.Context(), Opening{MayRestart: true})
		if notes := fmt.Sprint(opened.Notes); err != nil || opened.Connected || !strings.Contains(notes, "still starting") {
			f.Errorf("%s, %v", notes, err)
		}
		_, err = s.Connect(f.Context())
		f.fails(err, fault.NotConnected, "still starting")
		_, err = s.Open(f.Context(), Opening{MayRestart: true, URL: "https://example.test"})
		f.fails(err, fault.NotConnected, "was not opened")
		f.expect("start home", "starting")
		time.Sleep(time.Minute)
		f.expect("", "connected")
	})
}

func TestAStartDoesNotLastForEver(t *testing.T) {
	withFake(t, func(f *fake) {
		s := f.closed()
		f.lateBy = time.Hour
		_, _ = s.Open(f.Context(), Opening{MayRestart: true})
		time.Sleep(startLimit + 2*exitInterval)
		f.expect("start home", "starting running")
		_, err := s.Connect(f.Context())
		f.fails(err, fault.NotConnected, "Set up extension")
	})
}

func TestASlowFirstStartGetsNoGuide(t *testing.T) {
	withFake(t, func(f *fake) {
		f.lateBy = time.Minute
		f.create()
		f.expect("set up, start home", "starting settingUp starting")
	})
}

func TestThePageOfALaunchIsSentOnceAtMost(t *testing.T) {
	for name, test := range map[string]struct {
		lateAt   string
		isPaused bool
		did      string
		code     fault.Code
	}{
		"late before it is sent": {lateAt: "tabs", did: "tabs", code: fault.Timeout},
		"paused meanwhile":       {lateAt: "tabs", isPaused: true, did: "tabs", code: fault.Paused},
		"late after it is sent":  {lateAt: "raise", did: "tabs, raise"},
	} {
		t.Run(name, func(t *testing.T) {
			withFake(t, func(f *fake) {
				s, _ := f.create()
				f.expect("set up, start home", "starting settingUp starting connected")
				ctx, cancel := context.WithCancelCause(f.Context())
				defer cancel(nil)
				f.answer = func(request bridge.Request) error {
					if test.isPaused {
						cancel(fault.Relayed(fault.Paused, "paused"))
					} else if request.Method == test.lateAt {
						return fault.Relayed(fault.Timeout, "late")
					}
					return nil
				}
				opened, err := s.Open(ctx, Opening{URL: "https://example.test", MayRestart: true})
				f.expect(test.did, "connected")
				if test.code != "" {
					f.fails(err, test.code, "was not opened")
				} else if err != nil || !opened.Unconfirmed {
					f.Errorf("%+v, %v", opened, err)
				}
			})
		})
	}
}

func TestCloseWaitsForTheLastWrites(t *testing.T) {
	withFake(t, func(f *fake) {
		s, _ := f.create()
		f.writesFor = 3 * time.Second
		start := time.Now()
		if _, err := s.Close(f.Context()); err != nil || time.Since(start) < f.writesFor {
			f.Errorf("returned after %v with %v", time.Since(start), err)
		}
	})
}
