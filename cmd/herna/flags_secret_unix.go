//go:build unix

package main

import (
	"os"
	"slices"
	"strings"
	"unsafe"
)

var secretFlags = []string{"--db", "--to-db", "--xmpp-password", "--smtp-password", "--jabber-password"}

// The strings of os.Args lie in the very memory that ps shows to every user of the machine.
// The program goes on with copies, and the secrets among the originals are overwritten.
func init() {
	shown := os.Args
	os.Args = make([]string, len(shown))
	for i, argument := range shown {
		os.Args[i] = strings.Clone(argument)
		if name, value, _ := strings.Cut(argument, "="); slices.Contains(secretFlags, name) {
			overwrite(value)
		} else if i > 0 && slices.Contains(secretFlags, os.Args[i-1]) {
			overwrite(argument)
		}
	}
}

func overwrite(text string) {
	memory := unsafe.Slice(unsafe.StringData(text), len(text))
	for i := range memory {
		memory[i] = '*'
	}
}
