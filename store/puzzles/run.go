package puzzles

import (
	"context"
	"errors"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
)

// The terms of a timed run.
const (
	RunLength = 3 * time.Minute
	RunMisses = 3 // end it

	runRating, runRise = 700, 50 // of its first puzzle, and with each one solved
)

// Run is a solver's latest timed run. It needs no ending: the clock or the misses say that it is over.
type Run struct {
	Number         int    // 0 before the first
	Game           string // empty for all
	Ends           time.Time
	Solved, Missed int
	ToBeat         int // the best before it

	puzzle int64
}

// Going tells whether the run goes on at a time.
func (r Run) Going(at time.Time) bool { return at.Before(r.Ends) && r.Missed < RunMisses }

// StartRun begins a run at one game, or with "" at all, unless one is going.
func StartRun(ctx context.Context, s *store.Store, account int64, game string) error {
	return change(ctx, s, account, func(ctx context.Context, tx *store.Tx, solver *Solver) error {
		if solver.Run.Going(s.Now()) {
			return nil
		}
		best, err := bests(ctx, tx, account)
		solver.Run = Run{Number: solver.Run.Number + 1, Game: game, Ends: s.Now().Add(RunLength), ToBeat: best[game]}
		return err
	})
}

// StopRun ends a run early. What it has solved stands.
func StopRun(ctx context.Context, s *store.Store, account int64) error {
	return change(ctx, s, account, func(_ context.Context, _ *store.Tx, solver *Solver) error {
		if now := s.Now(); solver.Run.Going(now) {
			solver.Run.Ends = now
		}
		return nil
	})
}

// RunPuzzle returns the puzzle that an account's run is at, and deals one of the run's game, or of those on offer, if the last has ended.
// It returns ErrNotFound if no run is going. One that has used up the puzzles ends.
func RunPuzzle(ctx context.Context, s *store.Store, account int64, offered []string) (Puzzle, error) {
	for {
		before, err := SolverOf(ctx, s, account)
		switch {
		case err != nil:
			return Puzzle{}, err
		case !before.Run.Going(s.Now()):
			return Puzzle{}, store.ErrNotFound
		case before.Run.puzzle != 0:
			return byNumber(ctx, s, before.Run.puzzle)
		}
		p, err := chooseForRun(ctx, s, before, offered)
		if errors.Is(err, store.ErrNotFound) {
			err = StopRun(ctx, s, account)
		} else if err == nil {
			err = dealInRun(ctx, s, before, p)
		}
		if err != nil {
			return Puzzle{}, err
		}
	}
}

// chooseForRun repeats an earlier puzzle rather than leave the run's difficulty, or two runs could not be compared.
func chooseForRun(ctx context.Context, s *store.Store, before Solver, games []string) (Puzzle, error) {
	run := before.Run
	if run.Game != "" {
		games = []string{run.Game}
	}
	c, rating := Filter{Games: games}.choice(before.account), runRating+runRise*run.Solved
	// A rated try that is under way must not be turned into an unrated one.
	drawn, err := c.without(before.account, `(a.run_no = ? OR a.rated = 1 AND a.outcome = '')`, run.Number).near(ctx, s, rating)
	if err != nil {
		return Puzzle{}, err
	}
	if fresh, err := c.unseen(before.account).near(ctx, s, rating); err == nil && fresh.distance <= drawn.distance+leeway {
		drawn = fresh
	} else if err != nil && !errors.Is(err, store.ErrNotFound) {
		return Puzzle{}, err
	}
	return byNumber(ctx, s, drawn.number)
}

func dealInRun(ctx context.Context, s *store.Store, before Solver, p Puzzle) error {
	return change(ctx, s, before.account, func(ctx context.Context, tx *store.Tx, solver *Solver) error {
		a, err := readAttempt(ctx, tx, p, solver.account)
		underWay := a.Step > 0 && a.Rated && a.Outcome == ""
		if err != nil || solver.Run != before.Run || underWay {
			return err // another tab has been quicker
		}
		a.Rated = a.Rated && a.Outcome != ""
		a.Try, a.dealt, a.run, a.runSolved = Try{State: Open}, s.Now(), solver.Run.Number, false
		solver.Run.puzzle = p.number
		return a.save(ctx, tx, p, solver.account)
	})
}

func (s *Solver) countInRun(ctx context.Context, tx *store.Tx, solved bool) error {
	run := &s.Run
	if run.puzzle = 0; !solved {
		run.Missed++
		return nil
	}
	if run.Solved++; run.Solved <= run.ToBeat {
		return nil
	}
	return tx.Exec(ctx, `INSERT INTO puzzle_records (account_id, variant, solved, set_at) VALUES (?, ?, ?, ?)`+tx.SQL.Upsert("account_id, variant", "solved", "set_at"),
		s.account, run.Game, run.Solved, col.Millis(tx.Store.Now()))
}

// Bests returns an account's best runs by their games; "" is the one at all games.
func Bests(ctx context.Context, s *store.Store, account int64) (map[string]int, error) {
	return bests(ctx, s.Reader, account)
}

func bests(ctx context.Context, q query.Querier, account int64) (map[string]int, error) {
	found := map[string]int{}
	return found, query.Into(ctx, q, found, `SELECT variant, solved FROM puzzle_records WHERE account_id = ?`, account)
}

// Dealt is a puzzle of a run.
type Dealt struct {
	ID     string `json:"id"`
	Solved bool   `json:"solved"`
}

// DealtInRun lists the puzzles of a solver's latest run, in their order.
func DealtInRun(ctx context.Context, s *store.Store, solver Solver) ([]Dealt, error) {
	return query.All(ctx, s.Reader, func(d *Dealt) []any { return []any{&d.ID, &d.Solved} },
		`SELECT p.code, a.run_solved FROM puzzle_attempts a`+s.SQL.ThenJoin+`puzzles p ON p.id = a.puzzle_id
		WHERE a.account_id = ? AND a.run_no = ? AND a.run_no > 0 ORDER BY a.dealt_at`, solver.account, solver.Run.Number)
}
