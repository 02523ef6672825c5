package puzzles_test

import (
	"bytes"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/dbtest"
	"github.com/herna-hall/herna/store/internal/halltest"
	"github.com/herna-hall/herna/store/privacy"
	"github.com/herna-hall/herna/store/puzzles"
	"github.com/herna-hall/herna/store/users"
)

var both = puzzles.Filter{Games: []string{"gomoku", "reversi"}}

// set has 20 puzzles of each game, rated from 600 to 2500.
func set() map[string][]game.Puzzle {
	shipped := map[string][]game.Puzzle{}
	for name, theme := range map[string]game.Theme{"gomoku": game.ThemeFours, "reversi": game.ThemeEndgame} {
		for rating := 600; rating <= 2500; rating += 100 {
			shipped[name] = append(shipped[name], game.Puzzle{
				ID: fmt.Sprint(name, "-", rating), Moves: []string{"h8", "i9"}, Theme: theme, Goal: game.GoalWin, Rating: rating, Proof: "first",
			})
		}
	}
	return shipped
}

// hall is a store with the set, and a clock that the test moves.
type hall struct {
	*testing.T
	s *store.Store
}

func each(t *testing.T, parts ...func(hall)) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		dbtest.SetClock(s, dbtest.InPrague("2031-05-19 12:00:00"))
		testenv.Check(t, puzzles.Install(t.Context(), s, set()))
		for _, part := range parts {
			part(hall{t, s})
		}
	})
}

func (h hall) wait(length time.Duration) { dbtest.SetClock(h.s, h.s.Now().Add(length)) }

func (h hall) member(nick string) int64 { return halltest.NewMember(h.T, h.s, nick).ID }

func (h hall) got(p puzzles.Puzzle, err error) puzzles.Puzzle {
	h.Helper()
	testenv.Check(h.T, err)
	return p
}

func (h hall) next(account int64, filter puzzles.Filter, after string) puzzles.Puzzle {
	h.Helper()
	h.wait(time.Second)
	return h.got(puzzles.Next(h.Context(), h.s, account, filter, after))
}

func (h hall) attempt(account int64, p puzzles.Puzzle) puzzles.Attempt {
	h.Helper()
	a, err := puzzles.AttemptAt(h.Context(), h.s, p, account)
	testenv.Check(h.T, err)
	return a
}

func (h hall) record(account int64, p puzzles.Puzzle, state puzzles.State) {
	h.Helper()
	testenv.Check(h.T, puzzles.Record(h.Context(), h.s, p, account, h.attempt(account, p).Step, puzzles.Try{State: state, Tries: []string{"j8"}}, h.s.Now()))
}

func (h hall) solver(account int64) puzzles.Solver {
	h.Helper()
	solver, err := puzzles.SolverOf(h.Context(), h.s, account)
	testenv.Check(h.T, err)
	return solver
}

func (h hall) want(what string, got, want any) {
	h.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		h.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func atOnce(times int, do func(i int)) {
	var all sync.WaitGroup
	for i := range times {
		all.Go(func() { do(i) })
	}
	all.Wait()
}

func TestSolving(t *testing.T) {
	each(t, onlyTheFirstTryCounts, manyTabsRateOnce, nothingIsSkipped, aRunIsTimedByTheStore, aRunLeavesARatedTryAlone,
		nothingRepeatsUntilAllAreMet, dataIsExportedAndErased, theDailyPuzzleOutlastsAnUpgrade)
}

func onlyTheFirstTryCounts(h hall) {
	ann := h.member("first")
	p := h.got(puzzles.Find(h.Context(), h.s, "gomoku-1200", ann))
	for _, state := range []puzzles.State{puzzles.Open, puzzles.Wrong, puzzles.Open, puzzles.Solved, puzzles.Open, puzzles.GivenUp} {
		h.record(ann, p, state)
	}
	solver, a := h.solver(ann), h.attempt(ann, p)
	h.want("the solver", []any{solver.Rating, solver.Solved, solver.Failed, a.Outcome, a.Gain}, "[1168 0 1 failed -32]")
}

func manyTabsRateOnce(h hall) {
	ann, dealt := h.member("tabs"), make([]puzzles.Puzzle, 6)
	atOnce(len(dealt), func(i int) { dealt[i] = h.got(puzzles.Next(h.Context(), h.s, ann, both, "")) })
	for _, p := range dealt {
		h.want("another tab's puzzle", p.ID, dealt[0].ID)
	}
	step := h.attempt(ann, dealt[0]).Step
	atOnce(6, func(i int) {
		try := puzzles.Try{State: []puzzles.State{puzzles.Solved, puzzles.Wrong}[i%2]}
		testenv.Check(h.T, puzzles.Record(h.Context(), h.s, dealt[0], ann, step, try, h.s.Now()))
	})
	solver, a := h.solver(ann), h.attempt(ann, dealt[0])
	h.want("tries counted, and steps", []int{solver.Solved + solver.Failed, a.Step - step}, "[1 1]")
	h.want("the rating", solver.Rating, 1200+a.Gain)
	h.want("the verdict shown is the one counted", a.State == puzzles.Solved, solver.Solved == 1)
}

func nothingIsSkipped(h hall) {
	ann, endgames := h.member("skipper"), puzzles.Filter{Games: both.Games, Theme: game.ThemeEndgame}
	first := h.next(ann, endgames, "")
	h.want("near 1200, and of its theme", []any{first.Rating >= 1100 && first.Rating <= 1300, first.Game}, "[true reversi]")
	h.record(ann, first, puzzles.Open)
	h.want("asking for another", h.next(ann, endgames, first.ID).ID, first.ID)
	h.want("another game", h.next(ann, puzzles.Filter{Games: []string{"gomoku"}}, "").Game, "gomoku")
	h.want("and back", h.next(ann, endgames, "").ID, first.ID)
	h.want("its moves", h.attempt(ann, first).Tries, "[j8]")
	h.record(ann, first, puzzles.Wrong)
	h.want("a reload after a failure", h.next(ann, endgames, "").ID, first.ID)
	second := h.next(ann, endgames, first.ID)
	h.want("a new one, and the same for a double press", []bool{second.ID != first.ID, h.next(ann, endgames, first.ID).ID == second.ID}, "[true true]")
}

func nothingRepeatsUntilAllAreMet(h hall) {
	guest, err := users.StartGuest(h.Context(), h.s, "en", "")
	testenv.Check(h.T, err)
	for _, account := range []int64{guest.Account.ID, h.member("keen")} {
		const sum = `SELECT SUM(rating) FROM puzzles`
		before, seen, order := dbtest.Answer(h.T, h.s.Reader, sum), map[string]bool{}, []string{""}
		filter := puzzles.Filter{Games: []string{"reversi"}}
		for range 20 {
			p := h.next(account, filter, order[len(order)-1])
			seen[p.ID], order = true, append(order, p.ID)
			h.record(account, p, puzzles.Solved)
		}
		h.want("different puzzles", len(seen), 20)
		h.want("the puzzles' ratings stand", dbtest.Answer(h.T, h.s.Reader, sum) == before, account == guest.Account.ID)
		rated, again := h.solver(account), h.next(account, filter, order[20])
		h.want("the one met longest ago, afresh", []any{again.ID, h.attempt(account, again).State}, []any{order[1], puzzles.Open})
		h.record(account, again, puzzles.Wrong)
		h.want("the rating after a repeat", h.solver(account).Rating, rated.Rating)
	}
	testenv.Check(h.T, h.s.Exec(h.Context(), `DELETE FROM accounts WHERE id = ?`, guest.Account.ID))
	testenv.Check(h.T, puzzles.Purge(h.Context(), h.s))
	h.want("a purged guest's attempts", dbtest.CountRows(h.T, h.s, fmt.Sprint("puzzle_attempts WHERE account_id = ", guest.Account.ID)), 0)
}

func dataIsExportedAndErased(h hall) {
	ann := h.member("leaver")
	h.record(ann, h.next(ann, both, ""), puzzles.Solved)
	testenv.Check(h.T, puzzles.StartRun(h.Context(), h.s, ann, "reversi"))
	h.record(ann, h.runPuzzle(ann), puzzles.Solved)
	var export bytes.Buffer
	testenv.Check(h.T, privacy.Export(h.Context(), h.s, ann, &export))
	for _, text := range []string{`"solved":1`, `"outcome":"solved"`, `"best":1`} {
		h.want("the export has "+text, strings.Contains(export.String(), text), true)
	}
	testenv.Check(h.T, privacy.DeleteAccount(h.Context(), h.s, ann))
	for _, table := range []string{"puzzle_solvers", "puzzle_attempts", "puzzle_records"} {
		h.want(table, dbtest.CountRows(h.T, h.s, fmt.Sprint(table, " WHERE account_id = ", ann)), 0)
	}
}

func theDailyPuzzleOutlastsAnUpgrade(h hall) {
	ctx, morning, chosen := h.Context(), dbtest.InPrague("2031-05-20 00:00:00"), make([]puzzles.Puzzle, 6)
	atOnce(len(chosen), func(i int) { chosen[i] = h.got(puzzles.ChooseDaily(ctx, h.s, morning, both.Games)) })
	for _, p := range chosen {
		h.want("another process's", p.ID, chosen[0].ID)
	}
	seen := map[string]bool{}
	for day := range 41 {
		seen[h.got(puzzles.ChooseDaily(ctx, h.s, morning.AddDate(0, 0, day), both.Games)).ID] = true
	}
	h.want("different ones in 41 days", len(seen), 40)

	later := map[string][]game.Puzzle{"gomoku": {
		{ID: "gomoku-2400", Moves: []string{"h8", "i9"}, Proof: "mended", Rating: 1},
		{ID: "gomoku-2500", Moves: []string{"h8", "g7"}, Proof: "of a twin"},
		{ID: "gomoku-new", Moves: []string{"h8"}, Rating: 1000},
	}}
	testenv.Check(h.T, puzzles.Install(ctx, h.s, later))
	evening := h.got(puzzles.ChooseDaily(ctx, h.s, morning.Add(24*time.Hour-time.Second), both.Games))
	h.want("the day's puzzle", []any{evening.ID, evening.Moves}, []any{chosen[0].ID, chosen[0].Moves})
	mended, twin := h.got(puzzles.Find(ctx, h.s, "gomoku-2400", 0)), h.got(puzzles.Find(ctx, h.s, "gomoku-2500", 0))
	h.want("the proofs", []any{mended.Proof, mended.Rating, twin.Proof, twin.Moves}, "[mended 2400 first [h8 i9]]")
	h.want("the pool", dbtest.CountRows(h.T, h.s, "puzzles WHERE pooled = 1"), 2)
}
