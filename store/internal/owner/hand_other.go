//go:build !unix

package owner

// Hand has nothing to do where a new file takes its rights from its folder.
func Hand(_, _ string) error { return nil }
