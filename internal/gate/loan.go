package gate

import (
	"context"
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"sync"
	"time"

	"cubby/bridge"
	"cubby/internal/browsers"
	"cubby/internal/fault"
)

// answerWait is how long a server gets to answer what an action has set off.
const answerWait = 30 * time.Second

// Loan is a browser that stays open for a run or a check. It outlives the pass that it came from.
type Loan struct {
	supervisor *browsers.Supervisor
	giveBack   sync.Once

	mu   sync.Mutex
	tabs map[*RunTab]bool
}

// Borrow opens the browser if it is closed. For that it waits, as long as ctx lasts, for room under maxOpenForRuns and for the person to pause.
func (p *Pass) Borrow(ctx context.Context, name string) (*Loan, error) {
	supervisor, err := p.supervisor(name)
	if err != nil {
		return nil, err
	}
	if err := supervisor.Borrow(ctx, p.caller()); err != nil {
		return nil, err
	}
	return &Loan{supervisor: supervisor, tabs: map[*RunTab]bool{}}, nil
}

// GiveBack closes the loan's tabs, and the browser too if runs have opened it and nobody else has used it. It can be repeated.
func (l *Loan) GiveBack() {
	l.giveBack.Do(func() {
		l.mu.Lock()
		tabs := slices.Collect(maps.Keys(l.tabs))
		l.mu.Unlock()
		for _, tab := range tabs {
			tab.Close()
		}
		l.supervisor.GiveBack()
	})
}

// RunTab is a tab of a run's own. It stays in the background, no other caller gets it, and no restored session loads it again.
type RunTab struct {
	ID   int
	loan *Loan
}

// OpenTab opens a blank tab.
func (l *Loan) OpenTab(ctx context.Context) (*RunTab, error) {
	id, err := l.supervisor.OpenRunTab(ctx)
	if err != nil {
		return nil, err
	}
	tab := &RunTab{ID: id, loan: l}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.tabs[tab] = true
	return tab, nil
}

// Close closes the tab and those that it has opened, whatever their pages ask. It can be repeated.
func (t *RunTab) Close() {
	t.loan.mu.Lock()
	isOpen := t.loan.tabs[t]
	delete(t.loan.tabs, t)
	t.loan.mu.Unlock()
	if isOpen {
		t.loan.supervisor.CloseRunTab(t.ID)
	}
}

// Answer is what has come of a tab's latest action.
type Answer struct {
	// Pending says that a request is still unanswered.
	Pending bool
	// HTTPStatus is the highest of the answers, those to fetch and XHR too. It is 0 if the action asked no server.
	HTTPStatus int
	// FromSite says that the action has loaded a page, or has had an answer from the page's own site.
	FromSite bool
	// HasWrite says that the page's own site has answered a request other than a GET.
	HasWrite bool
	// NetworkError is the browser's name for why a request got no answer.
	NetworkError string
	// Dialog says that one has stopped the page.
	Dialog bool
	// Invalid says that the browser's validation has stopped a form.
	Invalid bool `json:"isInvalid"`
	// LedToSignIn says that the server has redirected a write to a sign-in page, as it does once a login has run out.
	LedToSignIn bool
}

// IsGood reports whether all that the action set off was answered, and nothing was refused.
func (a Answer) IsGood() bool {
	return !a.Pending && !a.Dialog && !a.Invalid && !a.LedToSignIn && a.NetworkError == "" && a.HTTPStatus < http.StatusBadRequest
}

// AwaitAnswer waits until what the tab's latest action has set off is answered. It needs no pass, since it gives nothing of the page.
func (t *RunTab) AwaitAnswer(ctx context.Context) (answer Answer, err error) {
	link, err := t.loan.supervisor.Connect(ctx)
	if err != nil {
		return Answer{Pending: true}, err
	}
	params := map[string]any{"timeoutMs": answerWait.Milliseconds()}
	reply, err := link.Call(ctx, bridge.Request{Method: "answer", Params: params, Timeout: answerWait + CallTimeout, Step: bridge.StepTerms{RunTab: t.ID}})
	if fault.Is(err, "dialog_open") {
		return Answer{Dialog: true}, nil
	}
	if err != nil {
		return Answer{Pending: true}, err
	}
	err = json.Unmarshal(reply.Result, &answer)
	return answer, err
}
