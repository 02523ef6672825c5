// Package puzzle has what all games' puzzles share: the course of a judgement, and the file of a shipped set.
package puzzle

import (
	"context"
	"slices"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games/pool"
)

// Attempt is a puzzle that is being solved.
type Attempt interface {
	// Answer rules on the solver's next move and, if it is Right, plays on. It leaves Before empty.
	Answer(move string) (game.Judgement, error)
	// Best is the solver's best next move.
	Best() string
}

// place is apart from the engines' own, since a judgement takes milliseconds and must not wait for a search that takes seconds.
var place = pool.NewProcessors(1)

// Desk is the Judge and Solve of a game.Puzzles.
type Desk[Solver any] struct {
	solvers *pool.Pool[Solver]
	begin   func(context.Context, *Solver, game.Puzzle) (Attempt, error)
}

// NewDesk makes a desk, which makes its solver at first use.
func NewDesk[Solver any](newSolver func() *Solver, begin func(context.Context, *Solver, game.Puzzle) (Attempt, error)) Desk[Solver] {
	return Desk[Solver]{pool.New(place, newSolver), begin}
}

// Judge rules on the last of the tries.
func (d Desk[Solver]) Judge(ctx context.Context, p game.Puzzle, tries []string) (game.Judgement, error) {
	if len(tries) == 0 {
		return game.Judgement{}, game.NotAsked
	}
	c, err := d.follow(ctx, p, tries, nil)
	return c.last, err
}

// Solve follows the tries, and then the best moves.
func (d Desk[Solver]) Solve(ctx context.Context, p game.Puzzle, tries []string) (game.Solution, error) {
	c, err := d.follow(ctx, p, tries, (*course).finish)
	return game.Solution{Tries: c.tries, Line: slices.Concat(c.last.Before, c.last.Rest), Threat: c.last.Threat}, err
}

func (d Desk[Solver]) follow(ctx context.Context, p game.Puzzle, tries []string, then func(*course) error) (course, error) {
	c := course{last: game.Judgement{Verdict: game.Right}}
	var failure error
	err := d.solvers.With(ctx, func(solver *Solver) {
		c.Attempt, failure = d.begin(ctx, solver, p)
		for i := 0; i < len(tries) && failure == nil; i++ {
			failure = c.try(tries[i])
		}
		if failure == nil && then != nil {
			failure = then(&c)
		}
	})
	// A search that the context has cut short may have missed a proof, so its verdict is void.
	for _, err := range []error{err, ctx.Err(), failure} {
		if err != nil {
			return course{}, err
		}
	}
	return c, nil
}

// course is an attempt with its history.
type course struct {
	Attempt
	tries []string
	last  game.Judgement
}

func (c *course) try(move string) (err error) {
	if c.last.Verdict != game.Right || len(c.tries) == game.MaxTries {
		return game.NotAsked
	}
	before := slices.Concat(c.last.Before, c.last.Reply, []string{move})
	c.last, err = c.Answer(move)
	c.tries, c.last.Before = append(c.tries, move), before
	return err
}

func (c *course) finish() error {
	for c.last.Verdict != game.Solved {
		if c.last.Verdict != game.Right {
			return game.NotAsked
		}
		if err := c.try(c.Best()); err != nil {
			return err
		}
	}
	return nil
}
