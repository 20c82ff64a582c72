package chrome

import (
	"strconv"

	"golang.org/x/sys/windows/registry"
)

// policy returns the value of a policy, or the items of one that is a list. The machine's setting beats the user's.
func (b Browser) policy(name string) (values []string) {
	path := `SOFTWARE\Policies\` + b.product().windowsPolicies
	for _, root := range []registry.Key{registry.LOCAL_MACHINE, registry.CURRENT_USER} {
		if values = append(registryValues(root, path, name), registryValues(root, path+`\`+name)...); len(values) > 0 {
			break
		}
	}
	return values
}

// registryValues returns the named values of a key as text, or without names, all of them.
func registryValues(root registry.Key, path string, names ...string) (values []string) {
	key, err := registry.OpenKey(root, path, registry.QUERY_VALUE)
	if err != nil {
		return nil
	}
	defer func() { _ = key.Close() }()
	if names == nil {
		names, _ = key.ReadValueNames(0)
	}
	for _, name := range names {
		if number, _, err := key.GetIntegerValue(name); err == nil {
			values = append(values, strconv.FormatUint(number, 10))
		} else if text, _, _ := key.GetStringValue(name); text != "" {
			values = append(values, text)
		}
	}
	return values
}
