package settings

import (
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
)

func expectMistake(t *testing.T, source *Source, want string) {
	t.Helper()
	if _, err := source.Load(); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func TestTheProxyHoldsThroughAnEmptyFileAndATypo(t *testing.T) {
	for _, blank := range []string{"deleted", "", "\r\n", "\ufeff", "\xff\xfe"} {
		source := Open(saved(t, withProxy))
		source.Current()
		if save(t, source.path, blank); blank == "deleted" {
			must(t, os.Remove(source.path))
		}
		if s, err := source.Load(); err != nil {
			t.Errorf("%q gave %+v and %v", blank, s, err)
		}
		expectProxy(t, source, "Work")
		save(t, source.path, strings.Replace(withProxy, "proxy", "porxy", 1))
		expectMistake(t, source, "line 3")
		expectProxy(t, source, "Work")
	}
}

func TestAMistakeNeverLetsAgentsCopyProfiles(t *testing.T) {
	const forbids, typo = `{"agentsMayCopyProfiles": false}`, `{"agentsMayCopyProfiles": false, "prot": 1}`
	for _, c := range []struct {
		lastGood, now string
		may           bool
	}{
		{"", "{}", true},
		{"", `{"agentsMayCopyProfiles": true, "prot": 1}`, false},
		{"", forbids, false},
		{forbids, "{", false},
		{forbids, `{"agentsMayCopyProfiles": true, "prot": 1}`, false},
		{"", typo, false},
		{"{}", typo, false},
		{"{}", inUTF16(typo, unicode.LittleEndian, unicode.UseBOM), false},
		{"{}", `{“agentsmaycopyprofiles”："no"}`, false},
	} {
		source := Open(saved(t, c.lastGood))
		source.Current()
		save(t, source.path, c.now)
		for _, source := range []*Source{source, Open(source.path)} {
			if may := source.Current().AgentsMayCopyProfiles; may != c.may {
				t.Errorf("%q after %q gave %v", c.now, c.lastGood, may)
			}
		}
	}
	if Open(t.TempDir()).Current().AgentsMayCopyProfiles {
		t.Error("a file that cannot be read allowed it")
	}
}

func TestANameThatMatchesNoBrowserHasItsLine(t *testing.T) {
	named := func(name string) string {
		text, _ := simplifiedchinese.GBK.NewEncoder().String(strings.Replace(withProxy, "Bank", name, 1))
		return saved(t, text)
	}
	// The GBK bytes of 学习 happen to be valid UTF-8, and those of 工作 are not.
	for name, want := range map[string][]int{"bank": nil, "Bnak": {4}, "学习": {4}} {
		s, err := Open(named(name)).Load()
		if lines := s.UnknownInstanceLines([]string{"Work", "Bank", "学习"}); err != nil || !slices.Equal(lines, want) {
			t.Errorf("%s gave the lines %v and %v", name, lines, err)
		}
	}
	expectMistake(t, Open(named("工作")), "line 4: The text is in an old or damaged encoding")
}

func TestUTF16WithoutAMarkIsConvertedOnce(t *testing.T) {
	const text = "// 我的\r\n" + withProxy
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		old := inUTF16(text, order, unicode.IgnoreBOM)
		source := Open(saved(t, old))
		expectProxy(t, source, "Work")
		expectFile(t, source.path, text)

		again := inUTF16("{}", order, unicode.IgnoreBOM)
		save(t, source.path, again)
		expectMistake(t, Open(source.path), "Save the file as UTF-8")
		expectProxy(t, source, "Work")
		expectFile(t, source.path, again)
		expectFile(t, source.path+utf16BackupSuffix, old)
	}
}

func TestTheProxyHoldsWhereTheConversionIsNotEnough(t *testing.T) {
	old := inUTF16(withProxy, unicode.LittleEndian, unicode.IgnoreBOM)
	t.Run("the file has a mistake", func(t *testing.T) {
		path := saved(t, inUTF16("{\n?", unicode.LittleEndian, unicode.IgnoreBOM))
		lastGood := strings.TrimSuffix(path, "json") + "last-good"
		save(t, lastGood, old)
		source := Open(path)
		expectMistake(t, source, "line 2: This is not valid JSON")
		expectProxy(t, source, "Work")
		expectFile(t, lastGood, withProxy)
		expectFile(t, lastGood+utf16BackupSuffix, old)
	})
	t.Run("the file is read-only", func(t *testing.T) {
		path := saved(t, old)
		must(t, os.Chmod(path, 0o444))
		source := Open(path)
		expectMistake(t, source, "Save the file as UTF-8")
		expectProxy(t, source, "Work")
		expectFile(t, path, old)
	})
}
