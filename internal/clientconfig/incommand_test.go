package clientconfig

import "testing"

func TestAnIDWithASpaceIsQuotedInACommand(t *testing.T) {
	for id, want := range map[string]string{"codex@Ubuntu": "codex@Ubuntu", "gemini@My Debian": `"gemini@My Debian"`} {
		if got := InCommand(id); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
