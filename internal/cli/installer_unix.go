//go:build unix

package cli

import "github.com/spf13/cobra"

// installerCommands is empty, since only Windows has an installer.
func (*cli) installerCommands() []*cobra.Command { return nil }

func beforeInstall([]string) (exitCode int, isAsked bool) { return 0, false }
