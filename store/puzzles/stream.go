package puzzles

import (
	"context"
	"errors"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/query"
)

// Next deals a solver's next puzzle, or returns ErrNotFound if the filter leaves none. After is the ID of the one that
// they want to leave, if any. Until its first try has ended they get the same again, so that asking twice skips nothing.
func Next(ctx context.Context, s *store.Store, account int64, filter Filter, after string) (Puzzle, error) {
	before, err := SolverOf(ctx, s, account)
	if err != nil {
		return Puzzle{}, err
	}
	c := filter.choice(account)
	if before.Run.Going(s.Now()) {
		c = c.and(`p.id <> ?`, before.Run.puzzle) // dealing it again would take its moves back
	}
	number, err := c.and(`p.id = ? AND (a.outcome = '' OR p.code <> ? AND a.state IN (?, ?))`, before.current, after, string(Open), string(Wrong)).
		met(ctx, s, account)
	if errors.Is(err, store.ErrNotFound) {
		number, err = dealNext(ctx, s, before, c, filter.Own)
	}
	if err != nil {
		return Puzzle{}, err
	}
	return byNumber(ctx, s, number)
}

func dealNext(ctx context.Context, s *store.Store, before Solver, c choice, own bool) (dealt int64, err error) {
	number, err := choose(ctx, s, before, c, own)
	if err != nil {
		return 0, err
	}
	p, err := byNumber(ctx, s, number)
	if err != nil {
		return 0, err
	}
	err = change(ctx, s, before.account, func(ctx context.Context, tx *store.Tx, solver *Solver) error {
		if dealt = solver.current; dealt != before.current {
			return nil // another tab has asked meanwhile
		}
		a, err := readAttempt(ctx, tx, p, solver.account)
		if err != nil {
			return err
		}
		a.deal(s.Now())
		dealt, solver.current = number, number
		return a.save(ctx, tx, p, solver.account)
	})
	return dealt, err
}

// choose takes an unfinished puzzle, or else a new one, or else the one met longest ago.
func choose(ctx context.Context, s *store.Store, before Solver, c choice, own bool) (int64, error) {
	number, err := c.and(`a.outcome = '' AND a.run_no = 0`).met(ctx, s, before.account)
	if !errors.Is(err, store.ErrNotFound) {
		return number, err
	}
	if unseen := c.unseen(before.account); own {
		number, err = query.Value[int64](ctx, s.Reader, `SELECT p.id FROM puzzles p WHERE `+unseen.where+`
			ORDER BY (p.missed = 1 AND p.mover_id = ?) DESC, p.game_id DESC, p.id LIMIT 1`, append(unseen.args, before.account)...)
	} else {
		var drawn candidate
		drawn, err = unseen.near(ctx, s, before.Rating)
		number = drawn.number
	}
	if !errors.Is(err, store.ErrNotFound) {
		return number, err
	}
	return c.met(ctx, s, before.account)
}

// met returns the puzzle that was dealt to an account longest ago. The conditions may name its attempt a.
func (c choice) met(ctx context.Context, s *store.Store, account int64) (int64, error) {
	c = c.and(`a.account_id = ?`, account)
	return query.Value[int64](ctx, s.Reader, `SELECT p.id FROM puzzle_attempts a`+s.SQL.ThenJoin+`puzzles p ON p.id = a.puzzle_id
		WHERE `+c.where+` ORDER BY a.dealt_at, a.step LIMIT 1`, c.args...)
}
