package tray

import (
	"cmp"
	"sync"

	"fyne.io/systray"
)

// pool shows items through systray's. Those are reused and never removed: removing one
// can freeze an open menu, and on Windows their numbers run out at 65,535.
type pool struct {
	onClick func(click)

	mu     sync.Mutex
	slots  []*slot
	isOpen bool
}

type slot struct {
	native *systray.MenuItem
	shown  item
	// offered is the click as of when the menu was last opened. A click arrives after the
	// menu has closed, when the slot may already stand for another browser.
	offered  *click
	children []*slot
	// openTitle is what the row says, where that was set behind systray's back.
	openTitle string
}

func (p *pool) show(items []item) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.slots = p.reconcile(nil, p.slots, items)
}

// setOpen follows the menu, where the platform tells. No row of an open menu moves or changes its meaning.
func (p *pool) setOpen(isOpen bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.isOpen = isOpen; isOpen {
		offer(p.slots)
	}
}

func (p *pool) isShowing() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.isOpen
}

func offer(slots []*slot) {
	for _, s := range slots {
		s.offered = new(s.shown.click)
		offer(s.children)
	}
}

func (p *pool) reconcile(parent *systray.MenuItem, slots []*slot, items []item) []*slot {
	for i := len(slots); i < len(items) && !p.isOpen; i++ {
		slots = append(slots, p.add(parent, items[i]))
	}
	for i, s := range slots {
		wanted := item{hidden: true}
		if i < len(items) {
			wanted = items[i]
		}
		switch {
		case s.native == nil, p.isOpen && (wanted.click != s.shown.click || wanted.hidden || s.shown.hidden):
			continue
		case p.isOpen:
			s.retitle(wanted.title)
		default:
			s.apply(wanted)
		}
		if !wanted.hidden {
			s.children = p.reconcile(s.native, s.children, wanted.children)
		}
	}
	return slots
}

func (p *pool) add(parent *systray.MenuItem, kind item) *slot {
	s := &slot{}
	switch {
	case kind.isSeparator && parent == nil:
		systray.AddSeparator()
	case kind.isSeparator:
		parent.AddSeparator()
	case kind.checkable && parent == nil:
		s.native = systray.AddMenuItemCheckbox("", "", false)
	case kind.checkable:
		s.native = parent.AddSubMenuItemCheckbox("", "", false)
	case parent == nil:
		s.native = systray.AddMenuItem("", "")
	default:
		s.native = parent.AddSubMenuItem("", "")
	}
	if s.native != nil {
		go p.relayClicks(s) // systray drops a click that nobody waits for
	}
	return s
}

func (p *pool) relayClicks(s *slot) {
	for range s.native.ClickedCh {
		p.mu.Lock()
		clicked := s.shown.click
		if s.offered != nil {
			clicked = *s.offered
		}
		p.mu.Unlock()
		go p.onClick(clicked)
	}
}

func (s *slot) retitle(title string) {
	if title != cmp.Or(s.openTitle, s.shown.title) {
		s.openTitle = title
		retitleOpenItem(s.native, literalTitle(title))
	}
}

// Any change makes a hidden item show again, so a hidden one is left as it was.
func (s *slot) apply(wanted item) {
	either := func(changed, value bool, ifTrue, ifFalse func()) {
		if changed && value {
			ifTrue()
		} else if changed {
			ifFalse()
		}
	}
	either(wanted.hidden != s.shown.hidden, wanted.hidden, s.native.Hide, s.native.Show)
	if s.shown.hidden = wanted.hidden; wanted.hidden {
		return
	}
	if wanted.title != s.shown.title || s.openTitle != "" {
		s.openTitle = ""
		s.native.SetTitle(literalTitle(wanted.title))
	}
	either(wanted.disabled != s.shown.disabled, wanted.disabled, s.native.Disable, s.native.Enable)
	either(wanted.isTicked != s.shown.isTicked, wanted.isTicked, s.native.Check, s.native.Uncheck)
	s.shown, s.shown.children = wanted, nil
}
