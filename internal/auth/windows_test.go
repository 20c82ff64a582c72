package auth

import (
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"
)

func (w *Windows) tokenOf(session Session) string {
	return session.ID + "." + w.sign(session, "window", "")
}

func TestATicketWorksOnceAndBriefly(t *testing.T) {
	w := openWindows(filepath.Join(t.TempDir(), "sessions"))
	synctest.Test(t, func(t *testing.T) {
		early, late := w.NewTicket(false), w.NewTicket(false)
		time.Sleep(TicketLifetime - time.Second)
		if _, err := w.Redeem(early); err != nil {
			t.Error(err)
		}
		if _, err := w.Redeem(early); err == nil {
			t.Error("a ticket has worked twice")
		}
		time.Sleep(2 * time.Second)
		for _, secret := range []string{late, ""} {
			if _, err := w.Redeem(secret); err == nil {
				t.Errorf("the ticket %q has worked", secret)
			}
		}
	})
}

func TestASessionOutlastsARestartAndItsTokenDoesNot(t *testing.T) {
	path := filepath.Join(t.TempDir(), "sessions")
	first := openWindows(path)
	session, _ := first.Redeem(first.NewTicket(true))
	second := openWindows(path)
	if found, _ := second.Find(session.ID); found != session || second.Identify(second.tokenOf(session)).Kind != Window {
		t.Error("the session has not outlasted the restart")
	}
	onThisPort := second.tokenOf(session)
	for what, token := range map[string]string{
		"the last run's token": first.tokenOf(session),
		"the ID alone":         session.ID,
		"a greeting's proof":   session.ID + "." + second.Greet(session, "").Proof,
		"an empty session":     second.tokenOf(Session{}),
	} {
		if second.Identify(token) != (Principal{}) {
			t.Errorf("%s gets in", what)
		}
	}
	if second.setPort(1); second.Identify(onThisPort) != (Principal{}) {
		t.Error("a token for another port gets in")
	}
	for range keptSessions {
		_, _ = second.Redeem(second.NewTicket(false))
	}
	if _, isKnown := openWindows(path).Find(session.ID); isKnown {
		t.Error("the oldest session is kept without end")
	}
}
