//go:build unix

package shell

import (
	"bytes"
	"context"
	"errors"
	"os/exec"
	"strings"
)

func pick(ctx context.Context, picker Picker) (string, error) {
	args := []string{"--file-selection", "--modal", "--title=" + picker.Title}
	switch picker.Kind {
	case Folder:
		args = append(args, "--directory")
	case FileToSave:
		args = append(args, "--save", "--confirm-overwrite", "--filename="+picker.Name)
	}
	if picker.Extension != "" {
		args = append(args, "--file-filter="+picker.patterns(" "))
	}
	output, err := exec.CommandContext(ctx, "zenity", args...).Output()
	// zenity exits with 1 after Cancel, and also where there is no display.
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == 1 && !bytes.Contains(exit.Stderr, []byte("open display")) {
		return "", nil
	} else if err != nil {
		return "", cannotPick(err)
	}
	return strings.TrimSuffix(string(output), "\n"), nil
}
