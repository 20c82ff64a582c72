package owner

import (
	"context"
	"time"

	"cubby/chrome"
	"cubby/internal/lang"
	"cubby/internal/platform/shell"
)

// PickRowsFile is PickFolder for the file that has a run's rows.
func (*Owner) PickRowsFile(ctx context.Context, _ None) (string, error) {
	return shell.Pick(ctx, shell.Picker{
		Kind: shell.FileToOpen, Title: lang.T("Choose the file with the rows"), Extension: "xlsx", OtherExtensions: []string{"csv", "tsv", "txt"},
	})
}

// ResultsName is what the name of a file of results is made from.
type ResultsName struct {
	Task      string    `json:"task"`
	StartedAt time.Time `json:"startedAt"`
	Extension string    `json:"extension"`
}

// PickResultsFile is PickFolder for a file to save results in. The dialog asks before it gives one that exists.
func (*Owner) PickResultsFile(ctx context.Context, r ResultsName) (string, error) {
	name := chrome.FileName(r.Task, "Cubby") + r.StartedAt.Local().Format(" 2006-01-02 1504.") + r.Extension
	return shell.Pick(ctx, shell.Picker{Kind: shell.FileToSave, Title: lang.T("Save the results as"), Extension: r.Extension, Name: name})
}
