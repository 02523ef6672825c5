package main

import (
	"os"
	"regexp"
	"sync"

	"github.com/herna-hall/herna/internal/platform/textfile"
)

var passwordFlag = regexp.MustCompile(`-password(-file)?$`)

// piped keeps what has come through a pipe, which gives its text only once.
var piped sync.Map

// readSetting reads a file of settings, as often as a running server asks.
func readSetting(path string) (string, error) {
	if text, ok := piped.Load(path); ok {
		return text.(string), nil
	}
	file, statErr := os.Stat(path)
	text, err := textfile.Read(path)
	if err == nil && statErr == nil && !file.Mode().IsRegular() {
		piped.Store(path, text)
	}
	return text, err
}

// rereading gives a secret as it stands now, or as it first stood if it cannot be read.
func (p *process) rereading(first string, read func(*serverFlags) (string, error)) func() string {
	return func() string {
		now, err := read(p.current())
		if err != nil {
			p.log.Warn().Err(err).Msg("a secret cannot be reread; going on with the first one")
			return first
		}
		return now
	}
}
