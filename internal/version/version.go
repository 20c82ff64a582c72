// Package version names this release.
package version

// Number is the release's version. After a change, run `go generate ./winres`.
const Number = "0.3.0"
