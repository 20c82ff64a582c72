//go:build unix

package idle

import (
	"io"
	"os"
	"sync"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/screensaver"
	"github.com/jezek/xgb/xproto"
)

const (
	// answerWait keeps a frozen X server from holding up calls.
	answerWait = 250 * time.Millisecond
	redialWait = 10 * time.Second
)

// server is the connection to X11, which only the goroutine of watch uses.
type server struct {
	conn     *xgb.Conn
	root     xproto.Drawable
	dialedAt time.Time
}

// questions takes a channel for each answer. It is closed without one if the server does not tell.
var questions = sync.OnceValue(func() chan chan time.Duration {
	asked := make(chan chan time.Duration)
	go new(server).watch(asked)
	return asked
})

func sinceInput() (since time.Duration, isKnown bool) {
	if os.Getenv("DISPLAY") == "" {
		return 0, false
	}
	answer, late := make(chan time.Duration, 1), time.After(answerWait)
	select {
	case questions() <- answer:
	case <-late:
		return 0, false
	}
	select {
	case since, isKnown = <-answer:
	case <-late:
	}
	if !isKnown {
		return 0, false
	}
	return seen.since(since, time.Now()), true
}

func (s *server) watch(asked <-chan chan time.Duration) {
	xgb.Logger.SetOutput(io.Discard) // it complains of each display that needs no password
	for answer := range asked {
		if s.conn == nil && time.Since(s.dialedAt) > redialWait {
			s.dial()
		}
		if s.conn != nil {
			if info, err := screensaver.QueryInfo(s.conn, s.root).Reply(); err == nil && info != nil {
				answer <- time.Duration(info.MsSinceUserInput) * time.Millisecond
			} else {
				s.conn.Close()
				s.conn = nil
			}
		}
		close(answer)
	}
}

func (s *server) dial() {
	s.dialedAt = time.Now()
	conn, err := xgb.NewConn()
	if err != nil {
		return
	}
	if screensaver.Init(conn) != nil {
		conn.Close()
		return
	}
	s.conn, s.root = conn, xproto.Drawable(xproto.Setup(conn).DefaultScreen(conn).Root)
	// Each change of the keyboard's layout comes as an event, and unread events would in the end block the answers.
	go func() {
		for event, err := conn.WaitForEvent(); event != nil || err != nil; event, err = conn.WaitForEvent() {
			continue
		}
	}()
}
