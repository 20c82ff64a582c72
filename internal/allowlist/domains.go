package allowlist

import (
	"slices"
	"strings"

	"cubby/internal/lang"
	"cubby/internal/settings"
)

// LoginDomains returns the domains whose cookies a login copy takes: those asked for, or else ChatGPT's.
func (c Checker) LoginDomains(asked []string) ([]string, error) {
	standard := []string{"chatgpt.com", "openai.com"}
	if len(asked) == 0 {
		return standard, nil
	}
	permitted := slices.Concat(standard, c.Settings.Current().LoginDomains)
	domains := make([]string, len(asked))
	for i, domain := range asked {
		domains[i] = settings.NormalDomain(domain)
		if !slices.ContainsFunc(permitted, func(parent string) bool { return strings.HasSuffix("."+domains[i], "."+parent) }) {
			return nil, c.notInSettings(lang.NewMessage("The logins of %q may not be copied.", domain), "loginDomains")
		}
	}
	return domains, nil
}
