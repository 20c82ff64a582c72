package wsl

import "testing"

var ubuntu = Paths{Drives: "/mnt/", Share: `\\wsl.localhost\My Ubuntu`}

func TestPathsGoBothWays(t *testing.T) {
	for paths, pairs := range map[Paths]map[string]string{
		ubuntu: {
			"/mnt/c/Users/Ada Li/订单 1.csv": `C:\Users\Ada Li\订单 1.csv`, "/mnt/d/": `D:\`, "/": `\\wsl.localhost\My Ubuntu\`,
			"/home/ada/a.txt": `\\wsl.localhost\My Ubuntu\home\ada\a.txt`, "/mnt/wsl/x": `\\wsl.localhost\My Ubuntu\mnt\wsl\x`,
			`/mnt/c/a\..\b:c`: "C:\\a\uf05c..\uf05cb\uf03ac", "relative/a": "relative/a", `\\server\share\a`: `\\server\share\a`,
			`\\wsl.localhost\Debian\a`: `\\wsl.localhost\Debian\a`,
		},
		{Drives: "/", Share: `\\wsl$\Debian`}: {"/c/a": `C:\a`, "/mnt/c/a": `\\wsl$\Debian\mnt\c\a`, "/cd/a": `\\wsl$\Debian\cd\a`},
	} {
		for linux, windows := range pairs {
			if there, back := paths.ToWindows(linux), paths.ToLinux(windows); there != windows || back != linux {
				t.Errorf("%s became %s, and %s became %s", linux, there, windows, back)
			}
		}
	}
}

func TestOtherSpellings(t *testing.T) {
	for _, pair := range [][2]string{
		{ubuntu.ToWindows("/mnt/c/a/../../d//b"), `D:\b`},
		{ubuntu.ToWindows(`C:\a`), `C:\a`},
		{ubuntu.ToLinux(`\\WSL$\my ubuntu\home`), "/home"},
		{ubuntu.URLToWindows("file:///mnt/c/a%20b.html?q=1#top"), "file:///C:/a%20b.html?q=1#top"},
		{Paths{"/mnt/", `\\wsl.localhost\U`}.URLToWindows("file:///home/a.html"), "file://wsl.localhost/U/home/a.html"},
		{ubuntu.URLToWindows("file:///mnt/c/a/b{{订单}}.html"), "file:///C:/a/b{{订单}}.html"},
		{ubuntu.URLToWindows("file:///C:/a.html"), "file:///C:/a.html"},
		{ubuntu.URLToWindows("https://example.com/mnt/c/{{a}}"), "https://example.com/mnt/c/{{a}}"},
		{ubuntu.URLToWindows("{{address}}"), "{{address}}"},
		{
			ubuntu.TextToLinux(`C:\My Files\a b.txt is not \\wsl.localhost\My Ubuntu\home\b.txt. See the settings (D:\R&D\settings.json).`),
			"/mnt/c/My Files/a b.txt is not /home/b.txt. See the settings (/mnt/d/R&D/settings.json).",
		},
	} {
		if pair[0] != pair[1] {
			t.Errorf("got %s, not %s", pair[0], pair[1])
		}
	}
}
