package proxy

import (
	"math/rand/v2"
	"net/url"
	"strings"
	"testing"
)

func TestParseReadsWhatSellersHandOut(t *testing.T) {
	for text, want := range map[string]string{
		"":                             "  / ",
		"127.0.0.1:7890":               "http 127.0.0.1:7890 / ",
		" SOCKS5H://Proxy.Test:1080/ ": "socks5 proxy.test:1080 / ",
		"[::1]:80:ann:pw":              "http [::1]:80 ann/ pw",
		"例子。测试：80":                     "http xn--fsqu00a.xn--0zwm56d:80 / ",
		"h.test:80:ann:p@s:s/#%41密码":   "http h.test:80 ann/ p@s:s/#%41密码",
		"h.test:80:ann:1234":           "http h.test:80 ann/ 1234",
		"h.test:80:ann@mail.test:pw":   "http h.test:80 ann@mail.test/ pw",
		"socks5：//1.2.3.4 ： 80：ann：a：b c":       "socks5 1.2.3.4:80 ann/ a：b c",
		"1.2.3.4\t80\u3000ann pw\r\n":           "http 1.2.3.4:80 ann/ pw",
		"ann:p@s:s/#%密码@h.test:80":              "http h.test:80 ann/ p@s:s/#%密码",
		"https://ann:p%40%3A%E5%AF%86@h.test:1": "https h.test:1 ann/ p@:密",
		"http://ann:50%de@h.test:80":            "http h.test:80 ann/ 50%de",
		"http://ann.lee:1234@h.test:80":         "http h.test:80 ann.lee/ 1234",
		"ann:pw:h.test:80":                      "http h.test:80 ann/ pw",
		"1.2.3.4:80@ann:1234":                   "http 1.2.3.4:80 ann/ 1234",
		"http://key:@h.test:80":                 "http h.test:80 key/ ",
	} {
		a, problem := Parse(text)
		if got := a.Scheme + " " + a.Host + " " + a.User + "/ " + a.Password; problem != nil || got != want {
			t.Errorf("%q gave %q, %v", text, got, problem)
		}
	}
}

func TestParseNamesTheMistakeAndNotThePassword(t *testing.T) {
	for text, want := range map[string]string{
		"http://127.0.0,1:7890":                            "comma",
		"http://ann:SECRET@127.0.0.256:80":                 "neither a name",
		"1.2.3:80:ann:SECRET":                              "neither a name",
		"h.test:99999:ann:SECRET":                          "65535",
		"http://ann:SECRET@h.test:0":                       "65535",
		"http://ann:SECRET@h.test":                         "with its port",
		"h.test:80:SECRET":                                 "with its port",
		"h.test:80,direct://":                              "with its port",
		"ftp://ann:SECRET@h.test:80":                       "starts with",
		"socks4://ann:SECRET@h.test:80":                    "SOCKS4",
		"h.test:80:ann:SECRET\nh.test:81:ann:SECRET":       "one line",
		"h.test:80:ann:SECRET@x.test:90":                   "which part",
		"h.test:80:SECRET.x:90":                            "which part",
		"ann:SECRET%41@h.test:80":                          "stands for itself",
		"http://ann:SECRET@%41@h.test:80":                  "stands for itself",
		"socks5://h:1:ann:" + strings.Repeat("SECRET", 50): "255",
	} {
		if _, problem := Parse(text); problem == nil || !strings.Contains(problem.Error(), want) || strings.Contains(problem.Error(), "SECRET") {
			t.Errorf("%q gave %v", text, problem)
		}
	}
}

// FuzzParse holds that a password is read exactly or refused, and that whatever is accepted can be written and read again.
func FuzzParse(f *testing.F) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"@", ":", "：", "/", "#", "%", "%41", "密", " ", "a", "80", ".", "x.test", "[::1]", "\\", "://", "?", ","}
	for range 500 {
		var text string
		for range 1 + random.IntN(7) {
			text += pieces[random.IntN(len(pieces))]
		}
		f.Add("p" + text + "w")
		f.Add(text)
	}
	f.Add(strings.Repeat("/", maxLength/2))
	f.Fuzz(func(t *testing.T, text string) {
		for _, written := range []string{text, "h.test:80:ann:" + text, "ann:" + text + "@h.test:80"} {
			a, problem := Parse(written)
			if problem != nil {
				continue
			}
			if again, problem := Parse(a.WithPassword()); problem != nil || again != a {
				t.Fatalf("%q became %q, which gave %q, %v", written, a.WithPassword(), again.WithPassword(), problem)
			}
			if shown, err := url.Parse(a.String()); err != nil || shown.Host != a.Host || shown.User.String() != url.User(a.User).String() {
				t.Fatalf("%q is shown as %q", written, a)
			}
			isBare := text == strings.TrimSpace(strings.Map(plainSpace, text))
			if written != text && isBare && (a.Host != "h.test:80" || a.User != "ann" || a.Password != text) {
				t.Fatalf("%q gave %q", written, a.WithPassword())
			}
		}
	})
}
