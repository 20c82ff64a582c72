//go:build unix

package chrome

// On Linux no policy moves the data folder, and the others are not looked for.
func (Browser) policy(string) []string { return nil }
