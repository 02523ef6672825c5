package terminal

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games/five/engine"
	"github.com/herna-hall/herna/rules"
)

// session is a game of the family five.
type session struct {
	*console
	engine *engine.Engine

	start  rules.Setup
	game   *rules.Game
	undone []rules.Action // the next to redo is last
}

const fiveHelp = `h8            place, offer or pick a stone
black, white  choose a colour; also add-two and offer, where the opening allows
5             declare a number of fifth moves
pass          pass, in renju
save FILE     write the game, as .sgf, .psq or .lib by the name, else as text
`

func (s *session) help() string     { return fiveHelp }
func (s *session) present()         { s.show(s.game) }
func (s *session) question() string { return question(s.game) }
func (s *session) history() string  { return history(s.game) }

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
		if !s.goesOn(ctx, i+1, len(actions), action.String()) {
			return
		}
	}
}
