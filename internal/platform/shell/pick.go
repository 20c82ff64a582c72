package shell

import (
	"context"
	"strings"
	"sync"

	"cubby/internal/fault"
)

// PickKind is what a dialog chooses.
type PickKind int

// The kinds.
const (
	Folder PickKind = iota
	FileToOpen
	FileToSave
)

// Picker describes a dialog that chooses a path.
type Picker struct {
	Kind  PickKind
	Title string
	// Extension, without its dot, limits the files that are shown. Name is proposed for a file to save.
	Extension, Name string
	// OtherExtensions are those of further files that are shown.
	OtherExtensions []string
}

// patterns lists the files that are shown, such as "*.xlsx;*.csv".
func (p Picker) patterns(separator string) string {
	return "*." + strings.Join(append([]string{p.Extension}, p.OtherExtensions...), separator+"*.")
}

// picking keeps a second click from opening a second dialog.
var picking sync.Mutex

// Pick shows the system's dialog above other windows, and returns the full path, or "" if the person cancels.
// The dialog closes when ctx ends.
func Pick(ctx context.Context, picker Picker) (string, error) {
	if !picking.TryLock() {
		return "", fault.New(fault.Busy, "A dialog for choosing a file or folder is open already. Finish that one first.")
	}
	defer picking.Unlock()
	path, err := pick(ctx, picker)
	if ctx.Err() != nil {
		return "", context.Cause(ctx)
	}
	return path, err
}

func cannotPick(cause error) error {
	return fault.New(fault.Internal, "The dialog for choosing a file or folder could not be shown (%v). Type the full path instead.", cause)
}
