package owner

import (
	"context"
	"strings"

	"cubby/chrome"
	"cubby/internal/lang"
	"cubby/internal/platform/shell"
)

// PickFolder has the person choose a folder in the system's dialog. It returns "" if they cancel.
func (*Owner) PickFolder(ctx context.Context) (string, error) {
	return shell.Pick(ctx, shell.Picker{Kind: shell.Folder, Title: lang.T("Choose a folder")})
}

// PickBackupFile is PickFolder for a zip to write or to read. The dialog asks before it gives a file to write that exists.
func (*Owner) PickBackupFile(ctx context.Context, isSave bool, suggestedName string) (string, error) {
	picker := shell.Picker{Kind: shell.FileToOpen, Title: lang.T("Choose a backup to import"), Extension: "zip"}
	if isSave {
		picker.Kind, picker.Title = shell.FileToSave, lang.T("Save the backup as")
		// A browser's name can hold characters that a file's cannot.
		picker.Name = chrome.FileName(strings.TrimSuffix(suggestedName, ".zip"), "Cubby") + ".zip"
	}
	return shell.Pick(ctx, picker)
}
