// Package bot lets an outside engine play in a hall, under a bot's key.
package bot

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/rs/zerolog"

	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/protocol/wire"
)

// Config says where a program plays, and by which of its owner's rules.
type Config struct {
	Hall, Room, Key string

	Protocol string
	// Command is the program and its arguments, and Setup what it is told before each game.
	Command, Setup []string
	// MoveTime is the most for a move, where the protocol can say so.
	MoveTime time.Duration
	// Patience is how long the program may take to start, or be late with a move.
	Patience time.Duration

	// Terms without Games have the protocol's usual ones.
	Terms wire.Terms
	// Only, unless empty, has the nicks that it plays, and Except those that it never does.
	Only, Except []string
	MaxGames     int
	// Allow has the kinds of proposal that it agrees to.
	Allow []string

	Log zerolog.Logger
}

const mostGames = 4 // a room's limit on one account's tables

var keyShape = regexp.MustCompile(`^herna_\w+$`)

func (c *Config) complete() error {
	speaks, known := protocols[c.Protocol]
	switch address, err := url.Parse(c.Hall); {
	case c.Key == "":
		return errors.New("set HERNA_KEY, or give --key-file; a key is issued under Account → Your bots")
	case !keyShape.MatchString(c.Key):
		return errors.New("that is no bot's key: one begins with herna_, and is issued under Account → Your bots")
	case err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https":
		return fmt.Errorf("--hall: %q is no address such as https://hall.example.org", c.Hall)
	case !known:
		return fmt.Errorf("--protocol: %q is unknown", c.Protocol)
	case c.MaxGames < 1 || c.MaxGames > mostGames:
		return fmt.Errorf("--max-games must be from 1 to %d", mostGames)
	case c.MoveTime < time.Millisecond || c.Patience < time.Millisecond:
		return errors.New("--move-time and --patience must be at least 1ms")
	}
	if len(c.Terms.Games) == 0 {
		c.Terms.Games = speaks.usual
	}
	for _, name := range c.Terms.Games {
		if !speaks.plays(name) {
			return fmt.Errorf("--game: %q is not played by %s, which has %s", name, c.Protocol, strings.Join(slices.Concat(speaks.usual, speaks.others), ", "))
		}
	}
	return c.Terms.Check(games.Offered().Games)
}

// objection gives the reason against a game with somebody, or "".
func (c *Config) objection(nick string, s wire.Settings) string {
	named := func(listed string) bool { return strings.EqualFold(strings.TrimSpace(listed), nick) }
	if len(c.Only) > 0 && !slices.ContainsFunc(c.Only, named) || slices.ContainsFunc(c.Except, named) {
		return wire.BotPlayer
	}
	return c.Terms.Objection(s)
}

// agrees answers a table's proposal. Time is granted only up to the longest clock, or one player could keep the bot for ever.
func (c *Config) agrees(t wire.Table) bool {
	longer := t.Settings
	longer.Minutes += int((time.Duration(t.TimeAdded)*time.Millisecond + wire.AddedTime) / time.Minute)
	return slices.Contains(c.Allow, t.Proposal.Kind) && (t.Proposal.Kind != "time" || c.Terms.Objection(longer) != wire.BotClock)
}

// environment is the program's. It has neither the key, under any name, nor a hall's other secrets.
func (c *Config) environment() []string {
	return slices.DeleteFunc(append([]string{}, os.Environ()...), func(variable string) bool {
		return strings.HasPrefix(strings.ToUpper(variable), "HERNA_") || strings.Contains(variable, c.Key)
	})
}
