package main

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/herna-hall/herna/internal/cli/bot"
	"github.com/herna-hall/herna/internal/protocol/wire"
)

// botCommand has no flag for the key, which ps would show to everybody.
type botCommand struct {
	Hall    string `env:"HERNA_HALL" default:"http://127.0.0.1:8080" placeholder:"URL" help:"The hall's address (${default})."`
	Room    string `placeholder:"NAME" help:"The room, if not the hall's first."`
	KeyFile string `env:"HERNA_KEY_FILE" placeholder:"FILE" help:"File that holds the bot's key, in place of HERNA_KEY."`

	Engine    string        `required:"" group:"The program" placeholder:"PROGRAM" help:"Its path, and any arguments after spaces."`
	Arguments []string      `arg:"" optional:"" help:"Further arguments for the program, after --."`
	Protocol  string        `default:"gomocup" enum:"gomocup,gtp,nboard" group:"The program" help:"What it speaks: ${enum}."`
	Setup     []string      `sep:"none" group:"The program" placeholder:"COMMAND" help:"A command for it before each game; may be repeated."`
	MoveTime  time.Duration `default:"10s" group:"The program" help:"The most for a move under gomocup, and what the depth follows under nboard."`
	Patience  time.Duration `default:"20s" group:"The program" help:"How long it may take to start, or be late with a move."`

	Game       []string `group:"What it takes" placeholder:"NAME" help:"Only these games; else gomoku, freestyle and renju, or go, or reversi."`
	Opening    []string `group:"What it takes" placeholder:"NAME" help:"Only these openings."`
	Option     []string `sep:"none" group:"What it takes" placeholder:"NAME=VALUES" help:"Only these values of an option, such as size=9,13; may be repeated."`
	MinMinutes int      `group:"What it takes" placeholder:"N" help:"The shortest clock, with 30 increments or periods."`
	MaxMinutes int      `default:"60" group:"What it takes" help:"The longest, time added included (${default}); 0 for any."`
	Only       []string `group:"What it takes" placeholder:"NICK" help:"Play only these."`
	Except     []string `group:"What it takes" placeholder:"NICK" help:"Never play these."`
	MaxGames   int      `default:"1" group:"What it takes" help:"Games at once, up to 4, each with a process of its own."`
	Allow      []string `default:"takeback,time" enum:"takeback,time,draw,none" group:"What it takes" help:"The proposals that it agrees to: ${enum}."`

	LogLevel string `env:"HERNA_LOG_LEVEL" default:"info" enum:"debug,info,warn,error" help:"One of ${enum}."`
}

func (c *botCommand) Run(ctx context.Context) error {
	key := os.Getenv("HERNA_KEY")
	if c.KeyFile != "" {
		var err error
		if key, err = secret("key", "", c.KeyFile); err != nil {
			return err
		}
	}
	command, err := bot.Command(c.Engine)
	if err != nil {
		return err
	}
	terms := wire.Terms{Games: c.Game, Openings: c.Opening, Options: map[string][]string{}, MinMinutes: c.MinMinutes, MaxMinutes: c.MaxMinutes}
	for _, option := range c.Option {
		name, values, found := strings.Cut(strings.ReplaceAll(option, " ", ""), "=")
		if !found {
			return fmt.Errorf("--option: %q is not like size=9,13", option)
		}
		terms.Options[name] = append(terms.Options[name], strings.Split(values, ",")...)
	}
	return bot.Run(ctx, bot.Config{
		Hall: c.Hall, Room: c.Room, Key: strings.TrimSpace(key),
		Protocol: c.Protocol, Command: slices.Concat(command, c.Arguments), Setup: c.Setup, MoveTime: c.MoveTime, Patience: c.Patience,
		Terms: terms, Only: c.Only, Except: c.Except, MaxGames: c.MaxGames, Allow: c.Allow,
		Log: (&databaseFlags{LogLevel: c.LogLevel}).logger(),
	})
}
