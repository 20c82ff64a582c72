package autostart

import (
	"errors"
	"testing"

	"golang.org/x/sys/windows/registry"
)

var storedForTest = storedCommand

func isolate(t *testing.T) {
	if storedCommand() != "" {
		t.Fatal("this test needs the Run key for itself: turn Start at login off")
	}
	t.Cleanup(func() { _ = remove() })
}

func disableAsTheSystemDoes() error {
	key, _, err := registry.CreateKey(registry.CURRENT_USER, approvedKey, registry.SET_VALUE)
	if err != nil {
		return err
	}
	return errors.Join(key.SetBinaryValue(valueName, []byte{3, 0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8}), key.Close())
}
