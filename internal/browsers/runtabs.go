package browsers

import (
	"context"
	"crypto/rand"
	"encoding/json"

	"cubby/bridge"
	"cubby/chrome"
	"cubby/internal/events"
	"cubby/internal/platform/disk"
)

// processID lets an extension tell the tabs of this Cubby's runs from those that an earlier one has left.
var processID = rand.Text()

type runTabParams struct {
	Process string `json:"process"`
	TabID   int    `json:"tabId,omitempty"`
}

func (s *Supervisor) updateRunRecord(change func(*chrome.RunRecord)) error {
	return s.withRecord(func(instance chrome.Instance) error {
		record := instance.RunRecord()
		change(&record)
		return disk.Explain(instance.SaveRunRecord(record))
	})
}

func (s *Supervisor) callAboutRunTab(ctx context.Context, method string, tab int, result any) error {
	link, err := s.Connect(ctx)
	if err != nil {
		return err
	}
	reply, err := link.Call(ctx, bridge.Request{Method: method, Params: runTabParams{processID, tab}, Timeout: answerWait})
	if err != nil {
		return err
	}
	return json.Unmarshal(reply.Result, result)
}

// OpenRunTab opens a blank tab in the background. Its id is on disk before it is returned, so no later start restores it.
func (s *Supervisor) OpenRunTab(ctx context.Context) (id int, err error) {
	var opened struct{ TabID int }
	// A cancelled call could leave a tab that nobody knows of.
	if err := s.callAboutRunTab(context.WithoutCancel(ctx), "openRunTab", 0, &opened); err != nil {
		return 0, err
	}
	if err := s.noteRunTab(opened.TabID); err != nil {
		s.CloseRunTab(opened.TabID)
		return 0, err
	}
	return opened.TabID, nil
}

func (s *Supervisor) noteRunTab(id int) error {
	return s.updateRunRecord(func(record *chrome.RunRecord) { record.NoteOpened(id) })
}

// CloseRunTab closes a run's tab, those that it has opened, and any that an earlier Cubby has left. With 0, it closes only the last kind.
func (s *Supervisor) CloseRunTab(id int) {
	var result struct{ Closed []int }
	if err := s.callAboutRunTab(s.life, "closeRunTab", id, &result); err == nil && len(result.Closed) > 0 {
		s.warn("run record not updated", s.updateRunRecord(func(record *chrome.RunRecord) { record.NoteClosed(result.Closed) }))
	}
}

// hearOfRunTabs records the tabs that a run's tab opens.
func (r *Registry) hearOfRunTabs(event events.Event) {
	var opened struct{ TabID int }
	if pushed, ok := event.(events.Pushed); ok && pushed.Name == "runTab" && json.Unmarshal(pushed.Data, &opened) == nil {
		s := r.Supervisor(pushed.ID)
		s.warn("run record not updated", s.noteRunTab(opened.TabID))
	}
}
