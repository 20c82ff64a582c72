// Package docs has no code. Its tests check the links and translations of the repository's Markdown.
package docs
