// Package terminal plays a game at a text prompt.
package terminal

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games/five/engine"
	"github.com/herna-hall/herna/rules"
)

// Options say what is played, and by whom.
type Options struct {
	Variant rules.Variant
	Opening rules.Opening
	// Computer tells, for rules.First and rules.Second, whether the computer plays.
	Computer [2]bool
	Level    int
	Seed     uint64
	// File is a game to start from, if not empty.
	File string
}

type session struct {
	Options
	lines  <-chan string
	out    io.Writer
	engine *engine.Engine

	start  rules.Setup
	game   *rules.Game
	undone []rules.Action // the next to redo is last

	replaceable string // the file last named to save
}

const thinkingTime = 3 * time.Second

var errQuit = errors.New("quit")

// Run plays until "quit", the end of in, or the end of ctx.
func Run(ctx context.Context, in io.Reader, out io.Writer, options Options) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	lines, scanner := make(chan string), bufio.NewScanner(in)
	s := &session{Options: options, lines: lines, out: out, engine: engine.New(engine.DefaultTable, options.Seed)}
	s.start = rules.Setup{Variant: options.Variant, Opening: options.Opening}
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
	s.say("Type a point such as h8, or help.")
	s.converse(ctx)
	select {
	case err = <-failed:
	default:
	}
	return err
}

func (s *session) converse(ctx context.Context) {
	s.letComputerPlay(ctx)
	s.show(s.game)
	for {
		line, ok := s.ask(ctx, question(s.game))
		if !ok {
			return
		}
		if err := s.obey(ctx, line); errors.Is(err, errQuit) {
			return
		} else if err != nil {
			s.say("%v", err)
		}
	}
}

func (s *session) say(format string, args ...any) { _, _ = fmt.Fprintf(s.out, format+"\n", args...) }

func (s *session) ask(ctx context.Context, prompt string) (line string, ok bool) {
	_, _ = fmt.Fprint(s.out, prompt, "> ")
	select {
	case line, ok = <-s.lines:
	case <-ctx.Done():
	}
	if !ok {
		s.say("")
	}
	return line, ok
}

const help = `h8            place, offer or pick a stone
black, white  choose a colour; also add-two and offer, where the opening allows
5             declare a number of fifth moves
pass          pass, in renju
hint          ask the computer what it would do
undo, redo    step back and forth
go            let the computer take this turn
history       list the moves
replay        step through the game from the start
save FILE     write the game, as .sgf, .psq or .lib by the name, else as text
load FILE     read the first game of a file
new, quit     start again; leave`

func (s *session) obey(ctx context.Context, line string) error {
	word, file, _ := strings.Cut(line, " ")
	var err error
	switch word, file = strings.ToLower(word), strings.TrimSpace(file); word {
	case "":
		return nil
	case "quit", "exit":
		return errQuit
	case "help", "?":
		s.say(help)
		return nil
	case "history":
		s.say("%s", history(s.game))
		return nil
	case "hint":
		return s.hint(ctx)
	case "save":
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
			s.letComputerPlay(ctx)
		}
	case "go":
		s.computerDecides(ctx)
		s.letComputerPlay(ctx)
	default:
		if err = s.act(line); err == nil {
			s.letComputerPlay(ctx)
		}
	}
	if err == nil {
		s.show(s.game)
	}
	return err
}

func (s *session) restart() (err error) {
	s.game, err = rules.NewFrom(s.start)
	s.undone = nil
	return err
}

// act reads a line as the answer to the game's prompt.
func (s *session) act(line string) error {
	text, kind := strings.ToLower(line), s.game.Prompt().Kind
	if kind != rules.Place && !strings.Contains(text, ":") {
		text = kind.String() + ":" + text
	}
	action, err := rules.ParseAction(text, s.game.Size())
	if err != nil {
		return fmt.Errorf("%s is neither a command nor an answer here (%w); try help", strconv.Quote(line), err)
	}
	if err = s.game.Apply(action); err == nil {
		s.undone = nil
	}
	return err
}

func (s *session) computersTurn() bool {
	return !s.game.Outcome().Over && s.Computer[s.game.Prompt().Player]
}

func (s *session) letComputerPlay(ctx context.Context) {
	for s.computersTurn() && ctx.Err() == nil {
		s.computerDecides(ctx)
	}
}

func (s *session) computerDecides(ctx context.Context) {
	if s.game.Outcome().Over {
		return
	}
	action := s.engine.Decide(ctx, s.game, engine.Effort{Level: s.Level, Time: thinkingTime})
	if err := s.game.Apply(action); err != nil {
		panic(fmt.Sprintf("the engine chose %v after %v: %v", action, s.game.Actions(), err))
	}
	s.undone = nil
	s.say("Computer: %v", action)
}

func (s *session) hint(ctx context.Context) error {
	if s.game.Outcome().Over {
		return errors.New("the game is over")
	}
	s.say("Hint: %v", s.engine.Decide(ctx, s.game, engine.Effort{Level: game.Levels, Time: time.Second}))
	return nil
}

// skipsComputer tells undo and redo to go on to a person's turn, if anybody is playing.
func (s *session) skipsComputer() bool {
	return s.computersTurn() && s.Computer != [2]bool{true, true}
}

func (s *session) undo() error {
	actions := s.game.Actions()
	if len(actions) == 0 {
		return errors.New("there is nothing to undo")
	}
	for i := len(actions) - 1; i >= 0 && (i == len(actions)-1 || s.skipsComputer()); i-- {
		s.undone = append(s.undone, actions[i])
		s.game.Undo()
	}
	return nil
}

func (s *session) redo() error {
	if len(s.undone) == 0 {
		return errors.New("there is nothing to redo")
	}
	for first := true; len(s.undone) > 0 && (first || s.skipsComputer()); first = false {
		last := len(s.undone) - 1
		if err := s.game.Follow(s.undone[last]); err != nil {
			return err
		}
		s.undone = s.undone[:last]
	}
	return nil
}

func (s *session) replay(ctx context.Context) {
	actions, shown := s.game.Actions(), s.game.Clone()
	for range actions {
		shown.Undo()
	}
	for i, action := range actions {
		if shown.Follow(action) != nil {
			return
		}
		s.show(shown)
		if line, ok := s.ask(ctx, fmt.Sprintf("%d of %d: %v. Enter for the next, q to stop", i+1, len(actions), action)); !ok || line != "" {
			return
		}
	}
}
