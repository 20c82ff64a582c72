package window

import (
	"strings"

	"cubby/internal/fault"
	"cubby/internal/lang"
)

// rewordings replace the messages that name an agent's tool, a key of settings.json or a command's option.
// Each key is a telling part of such a message's format, and the new format takes the same arguments.
var rewordings = map[string]*fault.Error{
	"is closed. Open it with local_launch":   fault.Note("“%[1]s” is closed. Open it first."),
	"none exists yet. Create it with local_": fault.Note("No browser is named “%[1]s”. It may have been renamed or removed."),
	"or create it with local_create":         fault.Note("No browser is named “%[1]s”. It may have been renamed or removed."),
	"Run script with control_exec":           fault.Note("A javascript: address is never opened. Give one such as https://example.com."),
	"Only the user can allow it, under":      fault.Note("%[1]v You can allow it in Settings, under What agents may do."),
	"control_account checks again":           fault.Note("The check of %[1]s found “%[2]s” signed in, not “%[3]s”. Sign in as the right account, or accept the change on the browser's page."),
	"or add --replace":                       fault.Note("%[1]s exists, and is not a backup of this browser. Choose another name, or choose to replace it."),
	"because of the value for":               fault.Note("%[2]v Nothing was saved."),
	"1 to %d is expected here":               fault.Note("Type a whole number from 1 to %[1]d."),
}

// messageOf words a failure for somebody who has only the window before them, in their language.
func messageOf(err error) string { return lang.Error(reworded(fault.From(err))) }

func reworded(failure *fault.Error) *fault.Error {
	plain := &fault.Error{Code: failure.Code, Format: failure.Format}
	for _, arg := range failure.Args {
		if nested, isFailure := arg.(*fault.Error); isFailure {
			arg = reworded(nested)
		}
		plain.Args = append(plain.Args, arg)
	}
	for part, rewording := range rewordings {
		if strings.Contains(failure.Format, part) {
			plain.Format = rewording.Format
		}
	}
	return plain
}
