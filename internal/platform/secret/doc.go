// Package secret protects Cubby's own stored secrets with the user's account, where the system can do that.
package secret
