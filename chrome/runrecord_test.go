package chrome

import (
	"os"
	"testing"
	"time"

	"cubby/internal/platform/disk"
)

func TestARunsTabIsDroppedFromATornSession(t *testing.T) {
	const writtenTab = 2
	for tab, isLeft := range map[int]bool{writtenTab: false, 3: true} {
		instance := create(t, NewStore(t.TempDir()), "Work")
		must(t, instance.writeSession("https://shop.test/post"))
		path := instance.sessionFiles()[0]
		must(t, os.WriteFile(path, []byte(read(t, path)+"\x40\x00\x06torn"), 0o600))
		must(t, instance.SaveRunRecord(RunRecord{Opened: true, ClosedTabs: []int{tab}}))
		must(t, instance.dropRunTabs())
		saved, isWhole := instance.savedSession()
		if record := instance.RunRecord(); !isWhole || saved.hasTabs != isLeft || !record.Opened || record.hasTabs() {
			t.Errorf("tab %d: whole %v, has tabs %v, record %+v", tab, isWhole, saved.hasTabs, record)
		}
	}
}

func TestAnEncryptedSessionIsSetAsideOnlyIfItMayHoldARunsTab(t *testing.T) {
	for stays, records := range map[bool][]RunRecord{
		true:  {{Opened: true}, {ClosedTabs: []int{7}, ClosedAt: time.Now().Add(-time.Hour)}},
		false: {{OpenTabs: []int{7}}, {ClosedTabs: []int{7}, ClosedAt: time.Now().Add(time.Hour)}},
	} {
		for _, record := range records {
			instance := create(t, NewStore(t.TempDir()), "Work")
			put(t, instance.inProfile(), map[string]string{"Sessions_Encrypted/Session_1": "SNSS\x05"})
			must(t, instance.SaveRunRecord(record))
			must(t, instance.dropRunTabs())
			if (len(instance.sessionFiles()) == 1) != stays || disk.Exists(instance.inProfile("Cubby unrestored sessions_encrypted")) == stays {
				t.Errorf("with %+v, the session files are %q", record, instance.sessionFiles())
			}
		}
	}
}
