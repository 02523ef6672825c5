package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"
)

type versionCommand struct{}

// Run prints what Go stamps into a build: a tag, or else the commit's time and hash.
func (versionCommand) Run() error {
	var version string
	if build, ok := debug.ReadBuildInfo(); ok {
		version = strings.Trim(build.Main.Version, "()")
	}
	_, err := fmt.Printf("herna %s (%s, %s/%s)\n", cmp.Or(version, "devel"), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return err
}
