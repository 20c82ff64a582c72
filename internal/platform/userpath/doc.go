// Package userpath edits a Windows user's PATH.
package userpath
