package browsers

import (
	"cubby/chrome"
	"cubby/internal/accounts"
	"cubby/internal/events"
)

// Checks reads the browser's account checks.
func (s *Supervisor) Checks() (accounts.Checks, error) {
	return accounts.Load(s.Store.AccountsPath(s.id))
}

// UpdateChecks changes the browser's account checks. A damaged file is left as it is.
func (s *Supervisor) UpdateChecks(change func(*accounts.Checks) error) error {
	defer s.Bus.Publish(events.BrowserChanged{ID: s.id})
	return s.withRecord(func(instance chrome.Instance) error {
		checks, err := s.Checks()
		if err != nil {
			return err
		}
		if err := change(&checks); err != nil {
			return err
		}
		return accounts.Save(instance.AccountsPath(), checks)
	})
}
