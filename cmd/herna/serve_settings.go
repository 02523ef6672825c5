package main

import (
	"context"
	"fmt"
	"maps"
	"os"
	"os/signal"
	"slices"
	"sync"
	"syscall"

	"github.com/alecthomas/kong"
	"github.com/rs/zerolog"
)

// rereadFlags take effect at the next login, as do the secrets. Any other needs a restart.
var rereadFlags = []string{"xmpp-addr", "xmpp-ca", "jabber-addr", "jabber-ca"}

// settings follows the configuration file of a running server.
type settings struct {
	started *kong.Context
	atStart map[string]string // the flags' values, by name
	log     zerolog.Logger

	mu     sync.Mutex
	flags  *serverFlags
	values map[string]string
	text   string // of the file, when it was last parsed
	fault  error  // of that parsing
}

func newSettings(flags *serverFlags, started *kong.Context) *settings {
	text, _ := readSetting(string(flags.Config)) // there may be none
	values := flagValues(started)
	// A copy, since the process fills in what follows from the flags.
	return &settings{started: started, atStart: values, log: flags.logger(), flags: new(*flags), values: values, text: text}
}

// current gives the flags as a restart would find them, or the last good ones while the file has a fault.
func (s *settings) current() *serverFlags {
	s.mu.Lock()
	defer s.mu.Unlock()
	if text, _ := readSetting(string(s.flags.Config)); text != s.text {
		s.text = text
		if s.fault = s.parse(); s.fault != nil {
			s.log.Error().Err(s.fault).Msg("the settings cannot be reread; going on with the earlier ones")
		}
	}
	return s.flags
}

func (s *settings) parse() error {
	parser, err := newParser(context.Background())
	if err != nil {
		return err
	}
	parsed, err := parser.Parse(s.started.Args)
	if err != nil {
		return err
	}
	s.flags, s.values = parsed.Selected().Target.Addr().Interface().(interface{ server() *serverFlags }).server(), flagValues(parsed)
	return nil
}

func (f *serverFlags) server() *serverFlags { return f }

func flagValues(parsed *kong.Context) map[string]string {
	values := map[string]string{}
	for _, flag := range parsed.Flags() {
		values[flag.Name] = fmt.Sprint(parsed.FlagValue(flag))
	}
	return values
}

// needRestart names the settings that have changed since the start, and have had no effect.
func (s *settings) needRestart() ([]string, error) {
	s.current()
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.values)), func(name string) bool {
		return s.values[name] == s.atStart[name] || slices.Contains(rereadFlags, name) || passwordFlag.MatchString(name)
	}), s.fault
}

// outliveTerminal keeps a closed terminal or log pipe from ending a server without a word.
// SIGHUP, which a service manager sends for a reload, reports on the settings and calls reload.
func (s *settings) outliveTerminal(ctx context.Context, reload func()) {
	signal.Ignore(syscall.SIGPIPE)
	hangUps := make(chan os.Signal, 1)
	signal.Notify(hangUps, syscall.SIGHUP)
	log := s.log.Level(zerolog.InfoLevel)
	go func() {
		for {
			select {
			case <-ctx.Done():
				return
			case <-hangUps:
			}
			switch changed, err := s.needRestart(); {
			case err != nil:
				log.Error().Err(err).Msg("SIGHUP: the settings have a fault; going on with the earlier ones")
			case len(changed) > 0:
				log.Warn().Strs("settings", changed).Msg("SIGHUP: passwords count from the next login, but these settings need a restart")
			default:
				log.Info().Msg("SIGHUP: the hall goes on, and passwords count from the next login")
			}
			reload()
		}
	}()
}
