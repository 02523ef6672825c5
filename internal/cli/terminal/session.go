// Package terminal plays a game at a text prompt.
package terminal

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/games/five/engine"
	"github.com/herna-hall/herna/rules"
)

// Options say what is played, and by whom.
type Options struct {
	Variant rules.Variant
	Opening rules.Opening
	// GameOptions are those of a game that has some, such as the size of its board.
	GameOptions game.Options
	// Computer tells, for rules.First and rules.Second, whether the computer plays.
	Computer [2]bool
	Level    int
	Seed     uint64
	// File is a game to start from, if not empty.
	File string
}

// console is what every game's session has.
type console struct {
	Options
	lines <-chan string
	out   io.Writer

	replaceable string // the file last named to save
}

// match is a game at the prompt.
type match interface {
	help() string
	present()
	question() string
	history() string
	restart() error
	act(line string) error
	computersTurn() bool
	computerDecides(context.Context)
	hint(context.Context) error
	undo() error
	redo() error
	replay(context.Context)
	save(name string) error
	load(name string) error
}

const thinkingTime = 3 * time.Second

var errQuit = errors.New("quit")

// Run plays until "quit", the end of in, or the end of ctx.
func Run(ctx context.Context, in io.Reader, out io.Writer, options Options) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	lines, scanner := make(chan string), bufio.NewScanner(in)
	c := &console{Options: options, lines: lines, out: out}
	s := c.newMatch()
	err := s.restart()
	if err == nil && options.File != "" {
		err = s.load(options.File)
	}
	if err != nil {
		return err
	}
	failed := make(chan error, 1)
	go func() {
		defer close(lines)
		for scanner.Scan() {
			select {
			case lines <- strings.TrimSpace(strings.TrimPrefix(scanner.Text(), "\ufeff")):
			case <-ctx.Done():
				return
			}
		}
		failed <- scanner.Err()
	}()
	c.say("Type a point such as %s, or help.", strings.TrimSuffix(strings.Fields(s.help())[0], ","))
	c.converse(ctx, s)
	select {
	case err = <-failed:
	default:
	}
	return err
}

func (c *console) newMatch() match {
	if module := games.WithFiles(string(c.Variant)); module != nil {
		own := *module
		if own.Seeded != nil {
			own.Engine, own.ForHall = own.Seeded(c.Seed)
		}
		return &moduleSession{console: c, module: &own}
	}
	return &session{console: c, engine: engine.New(engine.DefaultTable, c.Seed), start: rules.Setup{Variant: c.Variant, Opening: c.Opening}}
}

func (c *console) converse(ctx context.Context, s match) {
	letComputerPlay(ctx, s)
	s.present()
	for {
		line, ok := c.ask(ctx, s.question())
		if !ok {
			return
		}
		if err := c.obey(ctx, s, line); errors.Is(err, errQuit) {
			return
		} else if err != nil {
			c.say("%v", err)
		}
	}
}

func (c *console) say(format string, args ...any) { _, _ = fmt.Fprintf(c.out, format+"\n", args...) }

func (c *console) ask(ctx context.Context, prompt string) (line string, ok bool) {
	_, _ = fmt.Fprint(c.out, prompt, "> ")
	select {
	case line, ok = <-c.lines:
	case <-ctx.Done():
	}
	if !ok {
		c.say("")
	}
	return line, ok
}

const commonHelp = `hint          ask the computer what it would do
undo, redo    step back and forth
go            let the computer take this turn
history       list the moves
replay        step through the game from the start
load FILE     read the first game of a file
new, quit     start again; leave`

func (c *console) obey(ctx context.Context, s match, line string) error {
	word, file, _ := strings.Cut(line, " ")
	var err error
	switch word, file = strings.ToLower(word), strings.TrimSpace(file); word {
	case "":
		return nil
	case "quit", "exit":
		return errQuit
	case "help", "?":
		c.say("%s%s", s.help(), commonHelp)
		return nil
	case "history":
		c.say("%s", s.history())
		return nil
	case "hint":
		return s.hint(ctx)
	case "save":
		if err := c.mayWrite(file); err != nil {
			return err
		}
		return s.save(file)
	case "replay":
		s.replay(ctx)
	case "load":
		err = s.load(file)
	case "undo":
		err = s.undo()
	case "redo":
		err = s.redo()
	case "new":
		if err = s.restart(); err == nil {
			letComputerPlay(ctx, s)
		}
	case "go":
		s.computerDecides(ctx)
		letComputerPlay(ctx, s)
	default:
		if err = s.act(line); err == nil {
			letComputerPlay(ctx, s)
		}
	}
	if err == nil {
		s.present()
	}
	return err
}

func letComputerPlay(ctx context.Context, s match) {
	for s.computersTurn() && ctx.Err() == nil {
		s.computerDecides(ctx)
	}
}

// goesOn waits after a step of a replay.
func (c *console) goesOn(ctx context.Context, step, steps int, action string) bool {
	line, ok := c.ask(ctx, fmt.Sprintf("%d of %d: %s. Enter for the next, q to stop", step, steps, action))
	return ok && line == ""
}
