package terminal

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/herna-hall/herna/internal/cli/judge"
	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
)

// moduleSession is any game that is seen through its module alone.
type moduleSession struct {
	*console
	module *game.Module
	// line has the steps that were undone too, and play is its beginning.
	line, play *game.Play
	resigned   bool // by the computer, in the position shown
}

func (s *moduleSession) help() string {
	var suffixes []string
	text := "f5            play there; a plus marks each legal move\n"
	if s.module.Layout == game.Goban {
		text = "d4, pass      play there, or pass; after two passes a point marks its group dead or alive\naccept        agree to the marks, or else play-on\n"
	}
	for _, format := range s.module.Formats {
		if format.Suffix == "."+format.Name {
			suffixes = append(suffixes, format.Suffix)
		}
	}
	return text + "save FILE     write the game, as " + strings.Join(suffixes, " or ") + " by the name, else as text\n"
}

func (s *moduleSession) present() {
	if s.say("%s", strings.TrimSuffix(judge.Show(s.play), "\n")); s.resigned {
		s.say("%s resigns.", judge.Side(s.play, true))
	} else if s.computersTurn() {
		s.say("It is the computer's turn: type go, or move for it.")
	}
}

func (s *moduleSession) over() bool { return s.play.Outcome().End != "" || s.resigned }

func (s *moduleSession) question() string {
	if s.over() {
		return ""
	}
	return judge.Side(s.play, true)
}

func (s *moduleSession) history() string {
	if len(s.play.Moves) == 0 {
		return "No moves yet."
	}
	words := make([]string, len(s.play.Moves))
	for i, move := range s.play.Moves {
		words[i] = fmt.Sprintf("%d.%s", i+1, s.module.Layout.Shown(move))
	}
	return strings.Join(words, " ")
}

func (s *moduleSession) restart() (err error) {
	if s.play, err = games.Replay(game.Spec{Game: s.module.Name, Opening: string(s.Opening), Options: s.GameOptions}); err != nil {
		if !errors.Is(err, game.BadSetting("opening")) {
			return err
		}
		return fmt.Errorf("%w: %s has %s", err, s.module.Name, strings.Join(s.module.Openings, ", "))
	}
	return s.settle()
}

// settle follows a new action: the hall has its say, and nothing is left to redo.
func (s *moduleSession) settle() (err error) {
	for err == nil && s.play.Prompt(game.Hall) != nil {
		_, err = s.play.Apply(game.Hall, s.module.ForHall(context.Background(), s.play.Clone()))
	}
	s.line, s.resigned = s.play, false
	return err
}

func (s *moduleSession) act(line string) error {
	next, _ := s.play.OnClock()
	action := strings.ToLower(line)
	if prompt := s.play.Prompt(next); prompt != nil {
		action = game.Typed(action, prompt, s.play.View())
	}
	_, err := s.play.Apply(next, action)
	if rule, illegal := errors.AsType[game.Illegal](err); illegal {
		return fmt.Errorf("%s; try help", judge.Refused(line, rule))
	}
	return s.settle()
}

// word is what a person would type for an action.
func (s *moduleSession) word(action string) string {
	_, value := game.Operation(action)
	return s.module.Layout.Shown(value)
}

func (s *moduleSession) computersTurn() bool {
	next, _ := s.play.OnClock()
	return !s.over() && s.Computer[next]
}

func (s *moduleSession) computerDecides(ctx context.Context) {
	if s.over() {
		return
	}
	action := s.module.Engine.Decide(ctx, s.play.Clone(), game.Effort{Level: s.Level, Time: thinkingTime})
	if s.play.Forced() {
		s.say("%s has no move and passes.", judge.Side(s.play, false))
	}
	if s.resigned = action == game.Resign; s.resigned {
		return
	}
	if err := s.act(s.word(action)); err != nil {
		panic(fmt.Sprintf("the engine's choice after %v: %v", s.play.Moves, err))
	}
	s.say("Computer: %v", s.word(action))
}

func (s *moduleSession) hint(ctx context.Context) error {
	if s.over() {
		return errors.New("the game is over")
	}
	action, err := s.module.Engine.Suggest(ctx, s.play.Clone(), game.Effort{Level: game.Levels, Time: time.Second})
	if err == nil {
		s.say("Hint: %v", s.word(action))
	}
	return err
}

func (s *moduleSession) undo() error { return s.step(-1, "undo") }
func (s *moduleSession) redo() error { return s.step(1, "redo") }

// step goes on to a person's turn, if anybody is playing. What the hall has dealt stays.
func (s *moduleSession) step(by int, verb string) error {
	for moved := false; !moved || s.computersTurn() && s.Computer != [2]bool{true, true}; moved = true {
		to := len(s.play.Steps) + by
		for to > 0 && to < len(s.line.Steps) && s.line.Steps[to].By == game.Hall {
			to += by
		}
		if to < 0 || to > len(s.line.Steps) || s.line.After(to).Prompt(game.Hall) != nil {
			if moved {
				break
			}
			return errors.New("there is nothing to " + verb)
		}
		s.play, s.resigned = s.line.After(to), false
	}
	return nil
}

func (s *moduleSession) replay(ctx context.Context) {
	for i, step := range s.play.Steps {
		s.say("%s", strings.TrimSuffix(judge.Show(s.play.After(i+1)), "\n"))
		if !s.goesOn(ctx, i+1, len(s.play.Steps), s.module.Layout.Shown(step.Action)) {
			return
		}
	}
}

func (s *moduleSession) save(name string) error {
	format := s.module.Format(strings.ToLower(strings.TrimPrefix(filepath.Ext(name), ".")))
	if format == nil {
		format = s.module.Format("text")
	}
	var file bytes.Buffer
	outcome := s.play.Outcome()
	if _, err := format.Write(&file, game.Record{Play: s.play, Result: outcome.Result, End: outcome.End}); err != nil {
		return fmt.Errorf("%w; try a name that ends in .sgf", err)
	}
	return s.write(name, file.Bytes())
}

// load replaces the game only if the file's first game can be played.
func (s *moduleSession) load(name string) error {
	if name == "" {
		return errNoName
	}
	file, err := os.Open(name) //nolint:gosec // the player names the file
	if err != nil {
		return err
	}
	defer file.Close()
	loaded := false
	for r, err := range s.module.Files.Open(file, "") {
		if loaded {
			s.say("This is the first game of several in %s.", name)
			break
		} else if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		if r.Unclosed {
			s.say("In %s, %s.", name, game.UnclosedNote)
		}
		s.line, s.play, loaded = r.Play, r.Play, true
	}
	return s.settle()
}
