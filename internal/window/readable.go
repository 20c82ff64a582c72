package window

import (
	"slices"

	"golang.org/x/net/idna"

	"cubby/internal/clientconfig"
)

// makeReadable gives sites and agents the names by which the person knows them.
func (v *view) makeReadable() {
	v.Settings.Values.LoginDomains = asTyped(v.Settings.Values.LoginDomains)
	for i, browser := range v.Browsers {
		v.Browsers[i].Sites, v.Browsers[i].SiteModes = asTyped(browser.Sites), keysAsTyped(browser.SiteModes)
	}
	var titles []string
	announced := slices.Clone(v.Callers)
	for _, one := range v.Agents {
		if !one.Live {
			continue
		}
		// One name can stand for two agents, one of them in WSL.
		if client, err := clientconfig.Find(one.Client); err == nil && slices.ContainsFunc(announced, client.Announces) {
			titles, v.Callers = append(titles, client.Title), slices.DeleteFunc(v.Callers, client.Announces)
		}
	}
	v.Callers = append(v.Callers, titles...)
	v.Callers = append([]string{}, slices.Compact(slices.Sorted(slices.Values(v.Callers)))...)
}

func asTyped(hosts []string) []string {
	typed := slices.Clone(hosts)
	for i, host := range hosts {
		typed[i] = hostAsTyped(host)
	}
	return typed
}

func keysAsTyped[Value any](byHost map[string]Value) map[string]Value {
	typed := map[string]Value{}
	for host, value := range byHost {
		typed[hostAsTyped(host)] = value
	}
	return typed
}

// hostAsTyped undoes punycode, if saving the result would give the same host again.
func hostAsTyped(host string) string {
	typed, _ := idna.ToUnicode(host)
	if again, err := idna.Lookup.ToASCII(typed); err == nil && again == host {
		return typed
	}
	return host
}
