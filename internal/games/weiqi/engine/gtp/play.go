package gtp

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games/weiqi/engine"
	"github.com/herna-hall/herna/rules/weiqi"
)

var errIllegal = errors.New("illegal move")

// turnOf gives a copy of the game with a colour to move. The protocol lets one colour move twice, so the other may have to pass.
func (s *session) turnOf(word string) (*weiqi.Game, error) {
	g := s.game.Clone()
	colour, err := colourOf(word)
	if err == nil && colour != g.Turn() {
		_, err = g.Play(weiqi.Pass)
	}
	return g, err
}

func (s *session) move(g *weiqi.Game, p weiqi.Point) error {
	if _, err := g.Play(p); err != nil {
		return errIllegal
	}
	s.game, s.undos = g, append(s.undos, len(s.game.Moves()))
	return nil
}

func (s *session) play(arguments []string) (string, error) {
	g, err := s.turnOf(arguments[0])
	if err != nil {
		return "", err
	}
	p, err := weiqi.ParseLabel(arguments[1], g.Size())
	if refusal, ok := errors.AsType[*weiqi.Error](err); ok && refusal.Code == weiqi.CodeOffBoard {
		return "", errIllegal
	} else if err != nil {
		return "", errSyntax
	}
	return "", s.move(g, p)
}

func (s *session) undo([]string) (string, error) {
	if len(s.undos) == 0 {
		return "", errors.New("cannot undo")
	}
	length := s.undos[len(s.undos)-1]
	s.undos = s.undos[:len(s.undos)-1]
	return "", s.replay(s.game.Settings(), s.game.Moves()[:length])
}

func generates(decide func(*engine.Engine, context.Context, *weiqi.Game, game.Effort) engine.Decision, plays bool) handler {
	return func(s *session, arguments []string) (string, error) {
		g, err := s.turnOf(arguments[0])
		if err != nil {
			return "", err
		}
		effort := game.Effort{Level: s.Level, Nodes: s.Nodes, Time: s.clocks.allowance(g, s.Time)}
		if plays {
			defer s.clocks.charge(g.Turn())()
		}
		d := decide(s.engine, s.ctx, g, effort)
		if d.Resign {
			return "resign", nil
		}
		if plays {
			err = s.move(g, d.Move)
		}
		return d.Move.Label(), err
	}
}

func (s *session) count() (weiqi.Count, error) {
	return s.game.Count(s.engine.Judge(s.ctx, s.game, game.Effort{}).Dead)
}

func (s *session) finalScore([]string) (string, error) {
	count, err := s.count()
	return count.String(), err
}

// statusList gives a chain a line. Stones in seki are listed as alive.
func (s *session) statusList(arguments []string) (string, error) {
	status := arguments[0]
	if !slices.Contains([]string{"alive", "dead", "seki"}, status) {
		return "", errSyntax
	}
	count, err := s.count()
	var lines []string
	for _, p := range slices.Concat(s.game.Stones(weiqi.Black), s.game.Stones(weiqi.White)) {
		if chain, _ := s.game.Chain(p); chain[0] == p && status != "seki" && slices.Contains(count.Dead, p) == (status == "dead") {
			lines = append(lines, labels(chain))
		}
	}
	return strings.Join(lines, "\n"), err
}

func (s *session) showBoard([]string) (string, error) {
	var picture strings.Builder
	size := s.game.Size()
	picture.WriteString("\n  ")
	for x := range size {
		picture.WriteString(" " + weiqi.Point{X: x}.Label()[:1])
	}
	for y := size - 1; y >= 0; y-- {
		fmt.Fprintf(&picture, "\n%2d", y+1)
		for x := range size {
			fmt.Fprintf(&picture, " %c", ".XO"[s.game.At(weiqi.Point{X: x, Y: y})])
		}
	}
	return picture.String(), nil
}
