// Package reversi is the module of Reversi.
package reversi

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games/reversi/engine"
	"github.com/herna-hall/herna/internal/games/reversi/puzzles"
	"github.com/herna-hall/herna/internal/games/reversi/record"
	"github.com/herna-hall/herna/rules/reversi"
)

const (
	name = "reversi"
	// balanced is the opening in which the hall makes the first dealtMoves.
	balanced   = "balanced"
	dealtMoves = 8
)

// Module is the game.
var Module = &game.Module{
	Info: game.Info{
		Name: name, Size: reversi.Size, Layout: game.Squares, Openings: []string{"none", balanced},
		Discs: reversi.Size * reversi.Size, Family: name, Ladder: name,
	},
	New: func(spec game.Spec) (game.Position, error) {
		p := positionOf(reversi.New())
		p.dealing = spec.Opening == balanced
		return p, nil
	},
	ForHall: func(context.Context, game.Position) string { return deal(rand.Uint64()) },
	Seeded:  seeded,
	Lengths: game.Lengths{Opening: 12, Quick: 20},
	Engine:  computer{}, Edition: engineEdition, Advise: advise, Review: review, Puzzles: endgames{puzzles.New()},
	Formats: formats, Files: files{}, Lessons: lessons{}, Analysis: game.SharedBoard(name),
}

func deal(seed uint64) string {
	return game.Action(game.OpDeal, record.Spell(engine.Balanced(rand.New(rand.NewPCG(seed, 0))), ""))
}

// computer lends the engines that the whole process shares.
type computer struct{}

func (computer) Decide(ctx context.Context, p game.Position, effort game.Effort) string {
	return engine.Shared.Decide(ctx, p.(*position).game.Board(), effort).String()
}

func (computer) Suggest(ctx context.Context, p game.Position, effort game.Effort) (string, error) {
	move, err := engine.Shared.Suggest(ctx, p.(*position).game.Board(), effort)
	return move.String(), err
}

func advise(ctx context.Context, p game.Position, inquiry game.Inquiry) (advice game.Advice, err error) {
	err = engine.Shared.With(ctx, func(e *engine.Engine) {
		search := e.Best
		if inquiry.Every {
			search, advice.Margins = e.Every, map[string]float64{}
		}
		if inquiry.Lines > 0 {
			inquiry.Time = engine.Shared.Share(ctx, inquiry.Time)
		}
		found := search(ctx, p.(*position).game.Board(), inquiry.Effort)
		advice.At, advice.Proven, advice.Margin = found.Scores[0].Move.String(), found.Exact, new(tenths(found.Scores[0].Margin))
		for i := 0; inquiry.Every && i < len(found.Scores); i++ {
			advice.Margins[found.Scores[i].Move.String()] = tenths(found.Scores[i].Margin)
		}
		for _, score := range found.Scores[:min(inquiry.Lines, len(found.Scores))] {
			candidate := game.Candidate{Margin: new(tenths(score.Margin)), Proven: found.Exact}
			for _, move := range e.Line(p.(*position).game.Board(), score.Move) {
				candidate.Line = append(candidate.Line, move.String())
			}
			advice.Candidates, advice.Depth = append(advice.Candidates, candidate), found.Depth
		}
	})
	return advice, err
}

// tenths rounds an estimate, and never to a negative zero.
func tenths(discs float64) float64 { return float64(int(math.Round(10*discs))) / 10 }
