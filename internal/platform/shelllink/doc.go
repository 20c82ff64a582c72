// Package shelllink reads and writes Windows shortcuts through IShellLinkW.
package shelllink
