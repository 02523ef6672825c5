// Package puzzles keeps the hall's puzzles, each solver's attempts, rating and timed run, and how far the mining has got.
// It judges no move: its callers ask the game, and store the verdict here before they show it.
package puzzles

import (
	"context"
	"database/sql"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
)

// Puzzle is a stored puzzle, whose Rating has followed its solvers.
type Puzzle struct {
	game.Puzzle
	Game string
	// Source is the code of the game that it was mined from; empty for a shipped one.
	Source  string
	Players [2]int64 // of that game, the one to move first

	number          int64
	pooled, private bool
}

// IsOf tells whether the puzzle comes from one of an account's games.
func (p Puzzle) IsOf(account int64) bool {
	return account != 0 && slices.Contains(p.Players[:], account)
}

const selectPuzzle = `SELECT p.id, p.code, p.variant, p.theme, p.goal, p.moves, p.proof, p.partly_proven, p.rating, p.pooled, p.private,
	COALESCE((SELECT code FROM games WHERE id = p.game_id), ''), p.mover_id, p.waiter_id, p.missed FROM puzzles p `

func puzzleFields(p *Puzzle) []any {
	return []any{
		&p.number, &p.ID, &p.Game, &p.Theme, &p.Goal, asWords(&p.Moves), &p.Proof, &p.Partial, &p.Rating, &p.pooled, &p.private,
		&p.Source, &p.Players[0], &p.Players[1], &p.Missed,
	}
}

// puzzleColumns go with puzzleRow, and are those that shipped and mined puzzles share.
const puzzleColumns = `code, variant, theme, goal, moves, proof, partly_proven, rating, pooled`

func puzzleRow(variant string, p game.Puzzle, public bool, more ...any) []any {
	pooled := public && (!p.Partial || p.Theme == game.ThemeAttack)
	return append([]any{p.ID, variant, string(p.Theme), string(p.Goal), strings.Join(p.Moves, " "), p.Proof, p.Partial, p.Rating, pooled}, more...)
}

func asWords(words *[]string) sql.Scanner {
	return col.Text(func(text string) error {
		*words = strings.Fields(text)
		return nil
	})
}

// Find returns a puzzle by its ID, or ErrNotFound if there is none that the reader may see. A visitor is 0.
func Find(ctx context.Context, s *store.Store, id string, reader int64) (Puzzle, error) {
	p, err := query.One(ctx, s.Reader, puzzleFields, selectPuzzle+`WHERE p.code = ?`, col.Clip(id, 64))
	if err == nil && p.private && !p.IsOf(reader) {
		return Puzzle{}, store.ErrNotFound
	}
	return p, err
}

func byNumber(ctx context.Context, s *store.Store, number int64) (Puzzle, error) {
	return query.One(ctx, s.Reader, puzzleFields, selectPuzzle+`WHERE p.id = ?`, number)
}

// Filter says which puzzles to deal.
type Filter struct {
	Games []string
	Theme game.Theme // empty for all; but the long attacks of others, being Partial, come only to those who ask for them
	// Own asks for those of the solver's own games, in place of everybody else's and the shipped ones.
	Own bool
}

// choice is the conditions on puzzles p that a filter sets for a solver.
type choice struct {
	where string
	args  []any
}

func (f Filter) choice(account int64) choice {
	list, games := query.In(f.Games)
	c := choice{`p.variant IN ` + list, games}
	if f.Theme != "" {
		c = c.and(`p.theme = ?`, string(f.Theme))
	} else if !f.Own {
		c = c.and(`p.theme <> ?`, string(game.ThemeAttack))
	}
	switch {
	case f.Own:
		return c.and(`(p.mover_id = ? OR p.waiter_id = ?)`, account, account)
	case account != 0:
		c = c.and(`p.mover_id <> ? AND p.waiter_id <> ?`, account, account)
	}
	return c.and(`p.pooled = 1`)
}

func (c choice) and(clause string, args ...any) choice {
	return choice{c.where + ` AND ` + clause, slices.Concat(c.args, args)}
}

// without leaves out the puzzles at which an account has an attempt a that meets a condition.
func (c choice) without(account int64, condition string, args ...any) choice {
	return c.and(`(SELECT 1 FROM puzzle_attempts a WHERE a.account_id = ? AND a.puzzle_id = p.id AND `+condition+`) IS NULL`,
		append([]any{account}, args...)...)
}

func (c choice) unseen(account int64) choice { return c.without(account, `1 = 1`) }

const (
	neighbours = 8   // looked at on each side of a rating
	leeway     = 100 // how much further from it than the nearest puzzle the one drawn may be
)

type candidate struct {
	number   int64
	distance int
}

// near draws one of the puzzles that are nearest to a rating, or returns ErrNotFound.
func (c choice) near(ctx context.Context, s *store.Store, rating int) (candidate, error) {
	var found []candidate
	for _, side := range []string{`p.rating >= ? ORDER BY p.rating`, `p.rating < ? ORDER BY p.rating DESC`} {
		some, err := query.All(ctx, s.Reader, func(c *candidate) []any { return []any{&c.number, &c.distance} },
			`SELECT p.id, ABS(p.rating - ?) FROM puzzles p WHERE `+c.where+` AND `+side+` LIMIT ?`,
			slices.Concat([]any{rating}, c.args, []any{rating, neighbours})...)
		if err != nil {
			return candidate{}, err
		}
		found = append(found, some...)
	}
	if len(found) == 0 {
		return candidate{}, store.ErrNotFound
	}
	nearest := slices.MinFunc(found, func(a, b candidate) int { return a.distance - b.distance })
	found = slices.DeleteFunc(found, func(c candidate) bool { return c.distance > nearest.distance+leeway })
	return found[rand.IntN(len(found))], nil
}
