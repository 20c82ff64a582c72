// Package docs embeds the users' manual. Its tests check the links and translations of the repository's Markdown.
package docs

import "embed"

// Users has the folder "users".
//
//go:embed users
var Users embed.FS
