package chrome

import (
	"testing"

	"cubby/internal/platform/disk"
)

func TestSavedTabsOutlastHiddenRunsThatWereKilled(t *testing.T) {
	instance := create(t, NewStore(t.TempDir()), "Work")
	put(t, instance.inProfile(), map[string]string{"Sessions/Session_1": "https://mine.test/"})
	for range 2 {
		must(t, instance.setTabsAside())
		if disk.Exists(instance.inProfile("Sessions")) {
			t.Error("the tabs are in the run's sight")
		}
		put(t, instance.inProfile(), map[string]string{"Sessions/Session_2": "chrome://settings", "Sessions_Encrypted/Session_2": "?"})
	}
	must(t, instance.putTabsBack())
	if files := instance.sessionFiles(); len(files) != 1 || read(t, files[0]) != "https://mine.test/" || disk.Exists(instance.inProfile(tabsAside)) {
		t.Errorf("the saved tabs are %q", files)
	}
}

func TestTheBrowsersOwnSettingIsRead(t *testing.T) {
	const on, off = `{"session": {"restore_on_startup": 1}}`, `{"session": {"restore_on_startup": 4}}`
	instance := create(t, NewStore(t.TempDir()), "Work")
	for files, want := range map[[2]string]bool{{"{}", "{}"}: false, {on, "{}"}: true, {"damaged", on}: true, {on, off}: false} {
		put(t, instance.inProfile(), map[string]string{"Preferences": files[0], "Secure Preferences": files[1]})
		if instance.StaysSignedIn() != want || (Launch{Instance: instance}).SignInDiffers() || !(Launch{Instance: instance, StaySignedIn: new(!want)}).SignInDiffers() {
			t.Errorf("%q is misread", files)
		}
	}
}

func TestASavedSessionIsReadAndNamed(t *testing.T) {
	instance := create(t, NewStore(t.TempDir()), "Old")
	must(t, instance.writeSession("https://mine.test/"))
	path := instance.sessionFiles()[0]
	written := read(t, path)
	instance.Name = "新"
	for _, c := range []struct {
		more           []byte
		hasTabs, named bool
	}{
		{nil, true, true},
		{titleCommand(1, "新"), true, false},
		{[]byte{9, 0, 1}, true, false}, // cut short by a kill
		{sessionCommand(tabClosed, int32s(2, 0, 0, 0)), false, false},
		{sessionCommand(windowClosed, int32s(1, 0, 0, 0)), false, false},
	} {
		want := written + string(c.more)
		must(t, disk.Write(path, []byte(want), disk.Private))
		must(t, instance.nameSavedWindow())
		if c.named {
			want += string(titleCommand(1, "新"))
		}
		if instance.hasSavedTabs() != c.hasTabs || read(t, path) != want {
			t.Errorf("%+v gave %q", c, read(t, path))
		}
	}
}
