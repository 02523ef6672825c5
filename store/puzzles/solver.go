package puzzles

import (
	"context"
	"errors"

	"github.com/herna-hall/herna/rating"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
)

// Solver is somebody's standing at puzzles.
type Solver struct {
	Rating         int
	Solved, Failed int // rated first tries
	Run            Run

	account, current int64
}

// SolverOf returns an account's standing, which for a newcomer, or a visitor's 0, is the start.
func SolverOf(ctx context.Context, s *store.Store, account int64) (Solver, error) {
	return readSolver(ctx, s.Reader, account, "")
}

func readSolver(ctx context.Context, q query.Querier, account int64, locking string) (Solver, error) {
	solver, err := query.One(ctx, q, func(s *Solver) []any {
		r := &s.Run
		return []any{&s.Rating, &s.Solved, &s.Failed, &s.current, &r.Number, &r.Game, col.AsTime(&r.Ends), &r.Solved, &r.Missed, &r.ToBeat, &r.puzzle}
	}, `SELECT rating, solved, failed, current_id, run_no, run_variant, run_ends_at, run_solved, run_missed, run_to_beat, run_puzzle_id
		FROM puzzle_solvers WHERE account_id = ? `+locking, account)
	if solver.account = account; errors.Is(err, store.ErrNotFound) {
		solver.Rating, err = rating.Start, nil
	}
	return solver, err
}

// change lets do alter a solver and their attempts, one change at a time whatever the tab or process. Do may run more than once.
func change(ctx context.Context, s *store.Store, account int64, do func(context.Context, *store.Tx, *Solver) error) error {
	return s.WriteGrouped(ctx, func(ctx context.Context, tx *store.Tx) error {
		if err := tx.Exec(ctx, `INSERT INTO puzzle_solvers (account_id, rating) VALUES (?, ?)`+tx.SQL.Upsert("account_id"), account, rating.Start); err != nil {
			return err
		}
		solver, err := readSolver(ctx, tx, account, tx.SQL.ForUpdate)
		if err != nil {
			return err
		}
		if err := do(ctx, tx, &solver); err != nil {
			return err
		}
		r := solver.Run
		return tx.Exec(ctx, `UPDATE puzzle_solvers SET rating = ?, solved = ?, failed = ?, current_id = ?, run_no = ?, run_variant = ?, run_ends_at = ?,
			run_solved = ?, run_missed = ?, run_to_beat = ?, run_puzzle_id = ? WHERE account_id = ?`,
			solver.Rating, solver.Solved, solver.Failed, solver.current, r.Number, r.Game, col.Millis(r.Ends), r.Solved, r.Missed, r.ToBeat, r.puzzle, account)
	})
}

const (
	// A rating moves twice as far in a solver's first tries, and those move no puzzle's.
	provisional = 10
	lowest      = 400
)

// rate counts a first try as a game between the solver and the puzzle, and returns the solver's gain.
func (s *Solver) rate(ctx context.Context, tx *store.Tx, p Puzzle, solved bool) (gain int, err error) {
	score, count := rating.Loss, &s.Failed
	if solved {
		score, count = rating.Win, &s.Solved
	}
	gain = rating.Gain(s.Rating, p.Rating, score)
	if s.Solved+s.Failed < provisional {
		gain *= 2
	} else { // Guests cost nothing to make, so only members move what everybody is dealt.
		err = tx.Exec(ctx, `UPDATE puzzles SET rating = rating - ? WHERE id = ? AND (SELECT kind FROM accounts WHERE id = ?) = 'member'`, gain/2, p.number, s.account)
	}
	gain = max(gain, lowest-s.Rating)
	s.Rating += gain
	*count++
	return gain, err
}

// solverTables hold all that an account has done at puzzles. The first has the row that a change locks.
var solverTables = []string{"puzzle_solvers", "puzzle_attempts", "puzzle_records"}

// PassOn gives a guest's rating, attempts and runs to the account that they have just made.
func PassOn(ctx context.Context, s *store.Store, guest, member int64) error {
	if solved, err := query.Exists(ctx, s.Reader, `SELECT 1 FROM puzzle_solvers WHERE account_id = ?`, guest); err != nil || !solved {
		return err
	}
	return s.Write(ctx, func(tx *store.Tx) error {
		for _, table := range solverTables {
			if err := tx.Exec(ctx, `UPDATE `+table+` SET account_id = ? WHERE account_id = ?`, member, guest); err != nil {
				return err
			}
		}
		return nil
	})
}

// Forget removes all that an account has done at puzzles.
func Forget(ctx context.Context, tx *store.Tx, account int64) error {
	for _, table := range solverTables {
		if err := tx.Exec(ctx, `DELETE FROM `+table+` WHERE account_id = ?`, account); err != nil {
			return err
		}
	}
	return nil
}
