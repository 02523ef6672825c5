package nboard

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games/reversi/engine"
	"github.com/herna-hall/herna/internal/games/reversi/engine/search"
	"github.com/herna-hall/herna/internal/games/reversi/record"
	"github.com/herna-hall/herna/rules/reversi"
)

type session struct {
	Options
	out    *bufio.Writer
	engine *engine.Engine
	depth  int
	// boards has the start and the position after each move; nothing after a game or a move
	// that was refused, so that no answer is for another position than the asker's.
	boards []reversi.Board
}

var errNoGame = errors.New("the last game or move was refused; send set game")

func (s *session) say(format string, args ...any) { fmt.Fprintf(s.out, format+"\n", args...) }

// answer ignores a command that it does not know, as the protocol asks.
func (s *session) answer(ctx context.Context, line string) (err error) {
	name, rest, _ := strings.Cut(strings.TrimPrefix(line, "set "), " ")
	if s.boards == nil && slices.Contains([]string{"move", "go", "hint", "analyze"}, name) {
		return errNoGame
	}
	switch name {
	case "nboard":
		s.say("set myname Herna")
	case "ping":
		s.say("pong %s", rest)
	case "learn":
		s.say("learned")
	case "depth":
		depth, err := strconv.Atoi(rest)
		if err != nil || depth < 1 {
			return fmt.Errorf("%.20q is not a depth", rest)
		}
		s.depth = min(depth, reversi.Size*reversi.Size)
	case "game":
		s.boards, err = record.Boards(rest)
	case "move":
		s.boards, err = withMove(s.boards, rest)
	case "go":
		s.decide(ctx, s.boards[len(s.boards)-1])
	case "hint":
		return s.hint(ctx, s.boards[len(s.boards)-1], rest)
	case "analyze":
		for made := len(s.boards) - 1; made >= 0 && ctx.Err() == nil; made-- {
			s.say("analysis %d %.2f", made, s.engine.Analyse(ctx, s.boards[made], s.limits()).Scores[0].Margin)
			err = s.out.Flush()
		}
	}
	return err
}

// limits solve an ending where that costs about as much as the depth does in the midgame.
func (s *session) limits() search.Limits {
	return search.Limits{Depth: s.depth, Solve: min(2*s.depth, s.depth+6), Nodes: s.Nodes, Time: s.Time}
}

func (s *session) decide(ctx context.Context, b reversi.Board) {
	if s.Level > 0 || s.depth == 0 {
		s.say("=== %s", spell(s.engine.Decide(ctx, b, game.Effort{Level: s.Level, Time: s.Time, Nodes: s.Nodes})))
		return
	}
	began := time.Now()
	a := s.engine.Analyse(ctx, b, s.limits())
	seconds := time.Since(began).Seconds()
	s.say("nodestats %d %.2f", a.Nodes, seconds)
	s.say("=== %s/%.2f/%.2f", spell(a.Scores[0].Move), a.Scores[0].Margin, seconds)
}

func (s *session) hint(ctx context.Context, b reversi.Board, number string) error {
	count, err := strconv.Atoi(number)
	if err != nil || count < 1 {
		return fmt.Errorf("%.20q is not a number of moves", number)
	}
	limits := s.limits()
	if count > 1 {
		limits.Within = search.Every
	}
	a := s.engine.Analyse(ctx, b, limits)
	depth := strconv.Itoa(a.Depth)
	if a.Exact {
		depth = "100%"
	}
	for _, score := range a.Scores[:min(count, len(a.Scores))] {
		s.say("search %s %.2f 0 %s", spell(score.Move), score.Margin, depth)
	}
	s.say("status")
	return nil
}

func spell(move reversi.Square) string { return strings.ToUpper(move.String()[:2]) }
