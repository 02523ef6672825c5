// Package puzzles finds and judges Reversi endgames. Every ruling is the exact solver's, so a puzzle needs no Proof.
package puzzles

import (
	"cmp"
	"context"
	_ "embed"
	"slices"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games/puzzle"
	"github.com/herna-hall/herna/internal/games/reversi/engine/pattern"
	"github.com/herna-hall/herna/internal/games/reversi/engine/search"
	"github.com/herna-hall/herna/rules/reversi"
)

// A puzzle has from FewestEmpties to MostEmpties empty squares. With more, a judgement would be no longer instant.
const (
	FewestEmpties = 4
	MostEmpties   = 14
)

//go:embed reversi.json.gz
var shipped []byte

// Set is a game.Puzzles but for Mine.
type Set struct{ puzzle.Desk[Solver] }

// New makes the set, and unpacks nothing.
func New() Set { return Set{puzzle.NewDesk(NewSolver, begin)} }

// Themes are the win, and the only move that draws.
func (Set) Themes() []game.Theme { return []game.Theme{game.ThemeEndgame, game.ThemeDefence} }

// Shipped unpacks the set.
func (Set) Shipped() ([]game.Puzzle, error) { return puzzle.Unpack(shipped) }

// Solver values one endgame at a time.
type Solver struct{ searcher *search.Searcher }

// NewSolver makes a solver.
func NewSolver() *Solver { return &Solver{search.New(pattern.Fitted(), 1<<20)} }

// scores has each move's exact value, the best first. Equal ones go by their squares, so
// that nothing depends on the weights that order the search, or on what its table holds.
func (s *Solver) scores(ctx context.Context, b reversi.Board) []search.Score {
	scores := s.searcher.Search(ctx, b, search.Limits{Within: search.Every}).Scores
	slices.SortFunc(scores, func(a, b search.Score) int { return cmp.Or(b.Value-a.Value, cmp.Compare(a.Move, b.Move)) })
	return scores
}

// answers counts the first of the scores that have the same result as the best.
func answers(scores []search.Score) (n int) {
	for n < len(scores) && cmp.Compare(scores[n].Value, 0) == cmp.Compare(scores[0].Value, 0) {
		n++
	}
	return n
}

// ending is perfect play to the end of a game.
type ending struct {
	moves []string
	// margin is the final lead of the side that moves second in it, and choices how often that side could spoil its result.
	margin, choices int
}

// playOut gives the ending after the solver's move.
func (s *Solver) playOut(ctx context.Context, b reversi.Board) (e ending) {
	for !b.Over() {
		scores := s.scores(ctx, b)
		if len(e.moves)%2 == 1 && answers(scores) < len(scores) {
			e.choices++
		}
		e.moves, b = append(e.moves, scores[0].Move.String()), b.After(scores[0].Move)
	}
	if e.margin = b.Margin(); len(e.moves)%2 == 0 {
		e.margin = -e.margin
	}
	return e
}
