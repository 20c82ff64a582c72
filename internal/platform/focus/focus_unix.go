//go:build unix

package focus

import (
	"io"
	"os"
	"slices"
	"sync"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

// fromPager marks a request to activate a window as the person's own, as a taskbar's is.
const fromPager = 2

// x11 tells the window manager that the browser's windows take no input (ICCCM 4.1.7), so that it gives them no focus.
type x11 struct {
	conn                     *xgb.Conn
	root                     xproto.Window
	active, stacking, pidKey xproto.Atom
	pid                      func() int
	pointer                  [2]int16
	idMask                   uint32
	// clients are the browser's connections to the server.
	clients sync.Map

	// mu guards what the events change.
	mu sync.Mutex
	// windows are the browser's.
	windows    []xproto.Window
	isRefusing bool
	// chosen is a window of the browser that the person has picked in a taskbar.
	chosen xproto.Window
}

var quiet = sync.OnceFunc(func() { xgb.Logger.SetOutput(io.Discard) }) // it complains of each display that needs no password

func openDesktop(pid func() int) desktop {
	if x := dial(pid); x != nil {
		return x
	}
	return nil
}

func dial(pid func() int) *x11 {
	if os.Getenv("DISPLAY") == "" {
		return nil
	}
	quiet()
	conn, err := xgb.NewConn()
	if err != nil {
		return nil
	}
	setup := xproto.Setup(conn)
	x := &x11{conn: conn, root: setup.DefaultScreen(conn).Root, idMask: setup.ResourceIdMask, pid: pid}
	x.active, x.stacking, x.pidKey = x.atom("_NET_ACTIVE_WINDOW"), x.atom("_NET_CLIENT_LIST_STACKING"), x.atom("_NET_WM_PID")
	x.follow(x.root, xproto.EventMaskSubstructureNotify)
	for _, w := range x.property(x.root, x.stacking) {
		x.adopt(w)
	}
	go func() {
		for event, err := conn.WaitForEvent(); event != nil || err != nil; event, err = conn.WaitForEvent() {
			x.note(event) // an error is about a window that has closed
		}
	}()
	return x
}

func (x *x11) atom(name string) xproto.Atom {
	if reply, _ := xproto.InternAtom(x.conn, false, uint16(len(name)), name).Reply(); reply != nil {
		return reply.Atom
	}
	return xproto.AtomNone
}

// property reads a list of 32-bit values. Most of those here are windows.
func (x *x11) property(of xproto.Window, name xproto.Atom) (values []xproto.Window) {
	if reply, _ := xproto.GetProperty(x.conn, false, of, name, xproto.GetPropertyTypeAny, 0, 4096).Reply(); reply != nil && reply.Format == 32 {
		for value := range slices.Chunk(reply.Value[:4*reply.ValueLen], 4) {
			values = append(values, xproto.Window(xgb.Get32(value)))
		}
	}
	return values
}

// clientOf is the part that the ids of all windows of one connection share.
func (x *x11) clientOf(w xproto.Window) uint32 { return uint32(w) &^ x.idMask }

func (x *x11) isBrowsers(w xproto.Window) bool {
	_, isKnown := x.clients.Load(x.clientOf(w))
	return isKnown
}

// note marks a new window at once, since the browser shows it only moments after it has made it.
func (x *x11) note(event xgb.Event) {
	switch event := event.(type) {
	case xproto.CreateNotifyEvent:
		if event.OverrideRedirect {
			return // a menu or a bubble, which the window manager never focuses
		}
		if !x.isBrowsers(event.Window) {
			x.follow(event.Window, xproto.EventMaskPropertyChange) // it may be yet to name its process
		}
		x.adopt(event.Window)
	case xproto.PropertyNotifyEvent:
		if event.Atom == x.pidKey {
			x.adopt(event.Window)
		}
	case xproto.ClientMessageEvent:
		x.mu.Lock()
		defer x.mu.Unlock()
		if event.Type == x.active && event.Data.Data32[0] == fromPager && x.isBrowsers(event.Window) && x.isRefusing {
			x.chosen = event.Window
		}
	}
}

func (x *x11) follow(w xproto.Window, events uint32) {
	xproto.ChangeWindowAttributes(x.conn, w, xproto.CwEventMask, []uint32{events})
}

// adopt takes a window in if it is the browser's.
func (x *x11) adopt(w xproto.Window) {
	if !x.isBrowsers(w) {
		if named := x.property(w, x.pidKey); len(named) == 0 || int(named[0]) != x.pid() {
			return
		}
		x.clients.Store(x.clientOf(w), true)
	}
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.windows = append(x.windows, w); x.isRefusing {
		x.setInput(w, false)
	}
}

func (x *x11) setInput(w xproto.Window, takesInput bool) {
	const inputHint, fields = 1, 9
	hints := make([]byte, 4*fields)
	if xgb.Put32(hints, inputHint); takesInput {
		xgb.Put32(hints[4:], 1)
	}
	xproto.ChangeProperty(x.conn, xproto.PropModeReplace, w, xproto.AtomWmHints, xproto.AtomWmHints, 32, fields, hints)
}

func (x *x11) refuse(isRefusing bool) {
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.isRefusing != isRefusing {
		for _, w := range x.windows {
			x.setInput(w, !isRefusing)
		}
	}
	x.isRefusing = isRefusing
}

func (x *x11) look(theirs window) (seen scene) {
	if front := x.property(x.root, x.active); len(front) > 0 {
		seen.front, seen.isBrowser = window(front[0]), x.isBrowsers(front[0])
	}
	seen.isShown = slices.ContainsFunc(x.property(x.root, x.stacking), x.isBrowsers)
	seen.isReaching = x.isReaching(xproto.Window(theirs))
	x.mu.Lock()
	chosen := x.chosen
	x.chosen = 0
	x.mu.Unlock()
	if chosen != 0 { // the window manager has turned the person down
		x.refuse(false)
		x.activate(window(chosen))
		seen.isReaching = true
	}
	return seen
}

func (x *x11) isReaching(theirs xproto.Window) bool {
	const alt, super = xproto.KeyButMaskMod1, xproto.KeyButMaskMod4
	pointer, _ := xproto.QueryPointer(x.conn, x.root).Reply()
	if pointer == nil {
		return false
	}
	was := x.pointer
	x.pointer = [2]int16{pointer.RootX, pointer.RootY}
	usesMouse := x.pointer != was || pointer.Mask&xproto.KeyButMaskButton1 != 0
	return pointer.Mask&(alt|super) != 0 || usesMouse && theirs != 0 && pointer.Child != x.frameOf(theirs)
}

// frameOf returns the window manager's frame around a window.
func (x *x11) frameOf(w xproto.Window) xproto.Window {
	if tree, _ := xproto.QueryTree(x.conn, w).Reply(); tree != nil && tree.Parent != x.root && tree.Parent != 0 {
		return x.frameOf(tree.Parent)
	}
	return w
}

func (x *x11) keepBehind(theirs window) {
	if x.refuse(theirs != 0); theirs == 0 {
		return
	}
	// A window that gets no focus is still raised.
	stack := x.property(x.root, x.stacking)
	if at := slices.Index(stack, xproto.Window(theirs)); at >= 0 && slices.ContainsFunc(stack[at:], x.isBrowsers) {
		x.request(xproto.Window(theirs), x.atom("_NET_RESTACK_WINDOW"), fromPager, 0, xproto.StackModeAbove, 0, 0)
	}
}

func (x *x11) activate(w window) { x.request(xproto.Window(w), x.active, fromPager, 0, 0, 0, 0) }

// request asks something of the window manager, as the EWMH describes.
func (x *x11) request(w xproto.Window, what xproto.Atom, data ...uint32) {
	message := xproto.ClientMessageEvent{Format: 32, Window: w, Type: what, Data: xproto.ClientMessageDataUnionData32New(data)}
	xproto.SendEvent(x.conn, false, x.root, xproto.EventMaskSubstructureRedirect|xproto.EventMaskSubstructureNotify, string(message.Bytes()))
}

func (x *x11) close() {
	x.refuse(false)
	_, _ = xproto.GetInputFocus(x.conn).Reply() // the server has then seen all that was sent
	x.conn.Close()
}

func release(pid func() int) {
	x := dial(pid)
	if x == nil {
		return
	}
	for _, w := range x.property(x.root, x.stacking) {
		if x.isBrowsers(w) && len(x.property(w, xproto.AtomWmHints)) > 0 {
			x.setInput(w, true)
		}
	}
	x.close()
}
