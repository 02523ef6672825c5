// Package five has the modules of the five-in-a-row games and pente.
package five

import (
	"context"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games/five/engine"
	"github.com/herna-hall/herna/rating"
	"github.com/herna-hall/herna/rules"
)

// Analysis is the address of their analysis board.
const Analysis = "/analysis"

// The games.
var (
	Gomoku    = module(rules.Gomoku, "gomoku")
	Freestyle = module(rules.Freestyle, "gomoku")
	Renju     = module(rules.Renju, "renju")
	Pente     = module(rules.Pente, "pente")
)

func module(variant rules.Variant, ladder string) *game.Module {
	info := game.Info{Name: string(variant), Size: variant.Size(), Fouls: variant == rules.Renju, Family: rating.Five, Ladder: ladder}
	for _, opening := range variant.Openings() {
		info.Openings = append(info.Openings, string(opening))
	}
	return &game.Module{
		Info: info, Engine: computer{}, Edition: engineEdition, Advise: advise, Review: review,
		Formats: formats, Lessons: lessons{variant}, Analysis: Analysis, Puzzles: puzzlesOf(variant),
		Lengths: game.Lengths{Opening: 6, Quick: 9}, // the longest opening rule, and the shortest five
		New: func(spec game.Spec) (game.Position, error) {
			start, err := rules.New(variant, rules.Opening(spec.Opening))
			return Position{Game: start}, err
		},
	}
}

// computer lends the engines that the whole process shares.
type computer struct{}

func (computer) Decide(ctx context.Context, p game.Position, effort game.Effort) string {
	return engine.Shared.Decide(ctx, p.(Position).Game, engine.Effort(effort)).String()
}

func (computer) Suggest(ctx context.Context, p game.Position, effort game.Effort) (string, error) {
	action, err := engine.Shared.Suggest(ctx, p.(Position).Game, engine.Effort(effort))
	return action.String(), err
}

func advise(ctx context.Context, p game.Position, inquiry game.Inquiry) (game.Advice, error) {
	action, proven, err := engine.Shared.Weigh(ctx, p.(Position).Game, engine.Effort(inquiry.Effort))
	return game.Advice{At: action.String(), Proven: proven}, err
}

// A review gets about reviewNodes in all, so that a long game costs no more than a short one.
const reviewNodes, mostPositionNodes = 6_000_000, 150_000

type reviewer struct{ *engine.Reviewer }

func review(final game.Position, result string) game.Reviewer {
	g, winner := final.(Position).Game, map[string]rules.Colour{"black": rules.Black, "white": rules.White}[result]
	return reviewer{engine.NewReviewer(g, winner, min(mostPositionNodes, reviewNodes/(len(g.Moves())+1)))}
}

func (r reviewer) Study(ctx context.Context, length time.Duration) (progress game.Progress, err error) {
	err = r.Reviewer.Study(ctx, engine.Shared, length)
	if progress.Done, progress.Total = r.Progress(); progress.Done == progress.Total {
		progress.Review = &r.Review
	}
	return progress, err
}
