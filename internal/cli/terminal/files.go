package terminal

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/games/five/engine/board"
	"github.com/herna-hall/herna/rules"
	"github.com/herna-hall/herna/rules/record"
)

var errNoName = errors.New("name a file after the command")

// mayWrite has the command repeated before a file is replaced.
func (c *console) mayWrite(name string) error {
	if name == "" {
		return errNoName
	}
	if _, err := os.Stat(name); err == nil && name != c.replaceable {
		c.replaceable = name
		return fmt.Errorf("%s exists; repeat the command to replace it", name)
	}
	c.replaceable = name
	return nil
}

func (s *session) save(name string) error {
	saved := &record.Game{Start: s.start}
	for _, action := range s.game.Actions() {
		saved.Append(action, 0)
	}
	if outcome := s.game.Outcome(); outcome.Over {
		if saved.Result, saved.End = outcome.Winner.String(), outcome.End; outcome.Winner == rules.None {
			saved.Result = "draw"
		}
	}
	format, ok := map[string]record.Format{".sgf": record.SGF, ".psq": record.PSQ, ".lib": record.Lib}[strings.ToLower(filepath.Ext(name))]
	if !ok {
		format = record.Text
	}
	var text bytes.Buffer
	out, err := record.NewWriter(&text, format, "")
	if err != nil {
		return err
	}
	if err := errors.Join(out.Add(saved), out.Close()); err != nil {
		return err
	}
	if err := s.write(name, text.Bytes()); err != nil {
		return err
	}
	for loss := range out.Lost() {
		s.say("A .%s file cannot hold %s.", format, loss.Describe())
	}
	return nil
}

func (c *console) write(name string, content []byte) error {
	if err := os.WriteFile(name, content, 0o644); err != nil { //nolint:gosec // a game is no secret
		return err
	}
	c.say("Saved to %s.", name)
	return nil
}

// load replaces the game only if the file's first game can be played.
func (s *session) load(name string) error {
	if name == "" {
		return errNoName
	}
	source, err := openRecord(name, s.start.Variant)
	if err == nil {
		err = s.takeFirst(source)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	if source.Unclosed {
		s.say("In %s, %s.", name, game.UnclosedNote)
	}
	if source.Count > 1 {
		s.say("This is the first of %d games in %s.", source.Count, name)
	}
	return nil
}

func openRecord(name string, variant rules.Variant) (*record.Source, error) {
	opened, err := os.Open(name) //nolint:gosec // the player names the file
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	defer func() { _ = opened.Close() }()
	file := bufio.NewReaderSize(opened, games.HeadBytes)
	head, _ := file.Peek(games.HeadBytes) // a failure comes again to whoever reads on
	if other := games.Claimant(head); other != nil {
		return nil, fmt.Errorf("it is a game of %s, which herna play --game %[1]s loads", other.Name)
	}
	return record.Open(file, record.Options{Variant: variant})
}

func (s *session) takeFirst(source *record.Source) error {
	for first, problem := range source.All() {
		if problem != nil {
			return problem
		}
		if first.Start.Size > board.MaxSize {
			return fmt.Errorf("the board is larger than %d", board.MaxSize)
		}
		game, err := first.Replay()
		if err == nil {
			s.start, s.game, s.undone = first.Start, game, nil
		}
		return err
	}
	return errors.New("it holds no game")
}
