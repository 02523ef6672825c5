package puzzles

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
)

// State is how a try stands.
type State string

// The states.
const (
	Open    State = "open"
	Solved  State = "solved"
	Wrong   State = "wrong"
	GivenUp State = "given-up"
)

// The outcomes of a first try.
const (
	Passed = "solved"
	Failed = "failed"
)

// Try is one go at a puzzle, with all that its solver has been shown.
type Try struct {
	State State
	Tries []string // the solver's moves
	// Line has both sides' moves. Played is how many of them come before a refutation, or a solution's remainder.
	Line   []string
	Played int
	Proven string // as game.Judgement.Shown
}

// Attempt is all that a solver has done at one puzzle. There is only one, however they came to it, so no way round dodges a failure.
type Attempt struct {
	Try // the latest
	// Step rises with each change.
	Step    int
	Rated   bool
	Outcome string // of the first try; empty until that ends
	Gain    int

	run       int
	runSolved bool
	dealt     time.Time
}

// AttemptAt returns an account's attempt, which is a blank one if it has not met the puzzle.
func AttemptAt(ctx context.Context, s *store.Store, p Puzzle, account int64) (Attempt, error) {
	return readAttempt(ctx, s.Reader, p, account)
}

func readAttempt(ctx context.Context, q query.Querier, p Puzzle, account int64) (Attempt, error) {
	a, err := query.One(ctx, q, func(a *Attempt) []any {
		return []any{
			&a.Rated, &a.Outcome, &a.Gain, &a.Step, &a.State, asWords(&a.Tries), asWords(&a.Line), &a.Played, &a.Proven,
			&a.run, &a.runSolved, col.AsTime(&a.dealt),
		}
	}, `SELECT `+attemptColumns+` FROM puzzle_attempts WHERE account_id = ? AND puzzle_id = ?`, account, p.number)
	if errors.Is(err, store.ErrNotFound) {
		return Attempt{Try: Try{State: Open}, Rated: p.pooled && !p.Partial && !p.IsOf(account)}, nil
	}
	return a, err
}

const attemptColumns = `rated, outcome, gain, step, state, tries, line, played, proven, run_no, run_solved, dealt_at`

func (a Attempt) save(ctx context.Context, tx *store.Tx, p Puzzle, account int64) error {
	if a.dealt.IsZero() {
		a.dealt = tx.Store.Now()
	}
	return tx.InsertRows(ctx, "puzzle_attempts (account_id, puzzle_id, "+attemptColumns+")", [][]any{{
		account, p.number, a.Rated, a.Outcome, a.Gain, a.Step + 1, string(a.State), strings.Join(a.Tries, " "), strings.Join(a.Line, " "), a.Played, a.Proven,
		a.run, a.runSolved, col.Millis(a.dealt),
	}}, tx.SQL.Upsert("account_id, puzzle_id", strings.Split(attemptColumns, ", ")...))
}

// deal readies an attempt for a new try. An unfinished first try stays as it is.
func (a *Attempt) deal(now time.Time) {
	if a.dealt = now; a.Outcome != "" {
		a.Try = Try{State: Open}
	}
}

// Record replaces the latest try of an attempt that is still at a step, and else does nothing.
// The end of a first try moves the ratings. That of a timed run's puzzle counts if it was asked for in time.
func Record(ctx context.Context, s *store.Store, p Puzzle, account int64, step int, try Try, asked time.Time) error {
	return change(ctx, s, account, func(ctx context.Context, tx *store.Tx, solver *Solver) error {
		a, err := readAttempt(ctx, tx, p, account)
		if err != nil || a.Step != step {
			return err
		}
		if a.Try = try; try.State != Open {
			if err := a.end(ctx, tx, p, solver, asked); err != nil {
				return err
			}
		}
		return a.save(ctx, tx, p, account)
	})
}

func (a *Attempt) end(ctx context.Context, tx *store.Tx, p Puzzle, solver *Solver, asked time.Time) (err error) {
	solved := a.State == Solved
	if solver.Run.puzzle == p.number && solver.Run.Going(asked) {
		a.runSolved = solved
		if err := solver.countInRun(ctx, tx, solved); err != nil {
			return err
		}
	}
	if a.Outcome != "" {
		return nil
	}
	if a.Outcome = Failed; solved {
		a.Outcome = Passed
	}
	if a.Rated {
		a.Gain, err = solver.rate(ctx, tx, p, solved)
	}
	return err
}
