package home

import (
	"errors"
	"testing"

	"cubby/internal/platform/disk"
)

func claim(t *testing.T, dir Dir, port int) (ended <-chan struct{}, release func()) {
	t.Helper()
	held, release, err := dir.Claim(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(release)
	if err := dir.Publish(port, "token"); err != nil {
		t.Fatal(err)
	}
	return held.Done(), release
}

func TestAFolderHasOneClaimAtATime(t *testing.T) {
	dir := Dir(t.TempDir())
	ended, release := claim(t, dir, 1)
	if _, _, err := dir.Claim(t.Context()); !errors.Is(err, ErrTaken) {
		t.Fatalf("a second claim gave %v", err)
	}
	release()
	<-ended
	if dir.Running() || disk.Exists(dir.endpointPath()) {
		t.Fatal("the release left the lock or the endpoint")
	}
	claim(t, dir, 2)
	release()
	if endpoint, _ := dir.Endpoint(); endpoint.Port != 2 {
		t.Errorf("a repeated release left %v", endpoint)
	}
}
