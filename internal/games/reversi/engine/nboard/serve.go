// Package nboard lets the Reversi engine speak the NBoard protocol.
package nboard

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/herna-hall/herna/internal/games/reversi/engine"
	"github.com/herna-hall/herna/rules/reversi"
)

// Options limit the engine, beside the depth that the protocol sets.
type Options struct {
	// Level, unless zero, is the hall's level at which go plays.
	Level int
	Nodes int
	// Time is the most for one position.
	Time time.Duration
	Seed uint64
}

const longestLine = 1 << 20

// command is a line, with a context that the next ping ends.
type command struct {
	ctx  context.Context
	line string
}

// Serve answers commands, in their order, until quit, the end of the input or the end of the context.
func Serve(ctx context.Context, in io.Reader, out io.Writer, options Options) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	commands, scanner := make(chan command, 256), bufio.NewScanner(in)
	scanner.Buffer(nil, longestLine)
	go read(ctx, scanner, commands)
	s := session{Options: options, out: bufio.NewWriter(out), engine: engine.New(engine.DefaultTable, options.Seed), boards: []reversi.Board{reversi.Start()}}
	for {
		select {
		case <-ctx.Done():
			return nil
		case c, more := <-commands:
			switch {
			case !more && errors.Is(scanner.Err(), bufio.ErrTooLong):
				return fmt.Errorf("a command is longer than %d bytes", longestLine)
			case !more:
				return scanner.Err()
			case c.line == "quit":
				return nil
			}
			if err := s.answer(c.ctx, c.line); err != nil {
				s.say("status Error: %v", err)
			}
			if err := s.out.Flush(); err != nil {
				return err
			}
		}
	}
}

func read(ctx context.Context, scanner *bufio.Scanner, commands chan<- command) {
	defer close(commands)
	thinking, interrupt := context.WithCancel(ctx)
	for scanner.Scan() {
		line := strings.Join(strings.Fields(strings.TrimPrefix(scanner.Text(), "\ufeff")), " ")
		if strings.HasPrefix(line, "ping") {
			interrupt()
			thinking, interrupt = context.WithCancel(ctx)
		}
		select {
		case commands <- command{thinking, line}:
		case <-ctx.Done():
		}
	}
	context.AfterFunc(ctx, interrupt) // not at once: the commands before the input's end are still to be answered
}
