package reversi

import (
	"context"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games/reversi/engine"
	"github.com/herna-hall/herna/rules/reversi"
)

const (
	// A position with up to solvedEmpties empty squares gets the nodes that solve it.
	solvedEmpties, solvingNodes = 16, 20_000_000
	estimatingNodes             = 300_000
	betterMoves                 = 6
	// leadOfThreeInFour is the lead, in discs, that the graph draws as a chance of about three in four.
	leadOfThreeInFour = 10
)

// reviewer goes from the last position backwards, so that each search finds the later ones in the table.
type reviewer struct {
	start *reversi.Game
	moves []reversi.Square
	dealt int

	sync.Mutex
	boards []reversi.Board // at the start and after each move
	found  []engine.Analysis
	left   int
}

func review(final game.Position, _ string) game.Reviewer {
	p := final.(*position)
	r := &reviewer{start: p.start, moves: p.game.Moves()[len(p.start.Moves()):], dealt: p.dealt, boards: []reversi.Board{p.start.Board()}}
	for i, move := range r.moves {
		r.boards = append(r.boards, r.boards[i].After(move))
	}
	r.found, r.left = make([]engine.Analysis, len(r.boards)), len(r.boards)
	return r
}

func (r *reviewer) Study(ctx context.Context, length time.Duration) (game.Progress, error) {
	if progress := r.progress(); progress.Review != nil {
		return progress, nil
	}
	err := engine.Shared.With(ctx, func(e *engine.Engine) {
		for until, more := time.Now().Add(length), true; more; {
			more = r.studyNext(ctx, e) && time.Now().Before(until)
		}
	})
	return r.progress(), err
}

// studyNext searches without the lock. Two readers may so study the same position, and the first to finish counts.
func (r *reviewer) studyNext(ctx context.Context, e *engine.Engine) (more bool) {
	r.Lock()
	i := r.left - 1
	r.Unlock()
	if i < 0 {
		return false
	}
	effort := game.Effort{Nodes: estimatingNodes}
	if r.boards[i].Empty().Count() <= solvedEmpties {
		effort.Nodes = solvingNodes
	}
	found := e.Every(ctx, r.boards[i], effort)
	r.Lock()
	defer r.Unlock()
	if ctx.Err() == nil && r.left == i+1 {
		r.found[i], r.left = found, i
	}
	return ctx.Err() == nil
}

func (r *reviewer) progress() game.Progress {
	r.Lock()
	defer r.Unlock()
	progress := game.Progress{Done: len(r.boards) - r.left, Total: len(r.boards)}
	if r.left == 0 {
		progress.Review = r.findings()
	}
	return progress
}

func (r *reviewer) findings() *game.Review {
	review, g := &game.Review{Unit: "discs"}, r.start.Clone()
	for i, found := range r.found {
		lead := found.Scores[0].Margin
		if (i%2 == 0) != (r.start.Turn() == reversi.Black) { // passes are among the moves
			lead = -lead
		}
		review.Leads = append(review.Leads, game.Lead{By: tenths(lead), Exact: found.Exact})
		review.Chances = append(review.Chances, int(math.Round(100/(1+math.Pow(3, -lead/leadOfThreeInFour)))))
		if i == len(r.moves) || r.moves[i] == reversi.Pass {
			continue
		}
		if loss := lossOf(g, r.moves[i], found); loss.By > 0 && i >= r.dealt {
			loss.Move = i + 1
			review.Losses = append(review.Losses, loss)
		}
		_, _ = g.Play(r.moves[i]) // it was legal here before
	}
	return review
}

func lossOf(before *reversi.Game, played reversi.Square, found engine.Analysis) (loss game.Loss) {
	if i := slices.IndexFunc(found.Scores, func(s engine.Score) bool { return s.Move == played }); i > 0 {
		loss.Lead = game.Lead{By: tenths(found.Scores[0].Margin - found.Scores[i].Margin), Exact: found.Exact}
		better := playOn(before, found.Line[:min(betterMoves, len(found.Line))])
		loss.Played, loss.Better, loss.Stones = played.String(), better.Moves, better.Packed
	}
	return loss
}

// playOn plays moves from a position, for as long as they are legal.
func playOn(start *reversi.Game, moves []reversi.Square) *game.Play {
	points := make([]string, len(moves))
	for i, move := range moves {
		points[i] = move.String()
	}
	line := game.Begin(positionOf(start))
	_, _ = line.Follow(points...) // those before a refusal stand
	return line
}
