package reversi

import (
	"errors"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/rules/reversi"
)

// position shows a game of package rules/reversi to the hall. The opener holds Black.
type position struct {
	game    *reversi.Game
	start   *reversi.Game // never played on
	dealing bool          // the hall has yet to make the first moves
	dealt   int
}

func positionOf(start *reversi.Game) *position { return &position{game: start.Clone(), start: start} }

func (p *position) Apply(by game.Player, action string) (game.Effect, error) {
	if next, _ := p.OnClock(); p.dealing != (by == game.Hall) || !p.dealing && by != next {
		return game.Effect{}, game.NotYourTurn
	}
	if p.dealing {
		return p.deal(action)
	}
	moves, err := play(p.game, action)
	return game.Effect{Moves: moves, TurnEnded: err == nil && !p.game.Over()}, err
}

// play makes a move, and the pass that it may force.
func play(g *reversi.Game, point string) ([]game.Move, error) {
	colour := g.Turn().String()
	var flips reversi.Squares
	at, err := reversi.ParseSquare(point)
	if err == nil {
		flips, err = g.Play(at)
	}
	if broken, refused := errors.AsType[*reversi.Error](err); refused {
		return nil, game.Illegal(broken.Code)
	}
	moves := []game.Move{{Name: at.String(), Stones: game.Stones("").With(colour, at.String()).With(colour, names(flips)...)}}
	if g.Passed() {
		moves = append(moves, game.Move{Name: game.Pass})
	}
	return moves, nil
}

// deal takes any legal line, so that a stored game outlasts the engine's list of even ones.
func (p *position) deal(action string) (effect game.Effect, err error) {
	op, line := game.Operation(action)
	if op != game.OpDeal || len(line) != 2*dealtMoves {
		return effect, game.Illegal(reversi.CodeBadPoint)
	}
	g := p.game.Clone()
	for ; line != ""; line = line[2:] {
		moves, err := play(g, line[:2])
		if err != nil {
			return game.Effect{}, err
		}
		effect.Moves = append(effect.Moves, moves...)
	}
	p.game, p.dealing, p.dealt = g, false, len(effect.Moves)
	return effect, nil
}

func (p *position) Prompt(player game.Player) *game.Prompt {
	switch next, runs := p.OnClock(); {
	case p.dealing && player == game.Hall:
		return &game.Prompt{Op: game.OpDeal}
	case runs && player == next:
		return &game.Prompt{Op: game.OpMove, Only: names(p.game.Board().Moves())}
	}
	return nil
}

func (p *position) OnClock() (game.Player, bool) {
	next := game.Opener
	if p.game.Turn() == reversi.White {
		next = game.Other
	}
	return next, !p.dealing && !p.game.Over()
}

func (p *position) Colours() (game.Player, bool) { return game.Opener, true }

func (p *position) View() game.View {
	v := game.View{Size: reversi.Size, Layout: game.Squares}
	for _, colour := range []reversi.Colour{reversi.Black, reversi.White} {
		v.Start = v.Start.With(colour.String(), names(p.start.Discs(colour))...)
		v.Discs = append(v.Discs, p.game.Discs(colour).Count())
	}
	if black, white := p.game.Score(); p.game.Over() {
		v.Score = []float64{float64(black), float64(white)}
	}
	return v
}

func (p *position) Outcome() game.Outcome {
	switch {
	case !p.game.Over():
		return game.Outcome{}
	case p.game.Winner() == reversi.None:
		return game.Outcome{End: game.Count, Result: "draw"}
	}
	return game.Outcome{End: game.Count, Result: p.game.Winner().String()}
}

func (p *position) Key() uint64 {
	b := p.game.Board()
	return game.KeyOf(reversi.Size, func(column, row int) game.Holder {
		switch at := reversi.SquareAt(column, row); {
		case b.Mover.Has(at):
			return game.Mover
		case b.Other.Has(at):
			return game.Waiter
		}
		return game.Nobody
	})
}

func (p *position) Clone() game.Position {
	clone := *p
	clone.game = p.game.Clone()
	return &clone
}

func names(set reversi.Squares) (points []string) {
	for square := range set.All() {
		points = append(points, square.String())
	}
	return points
}
