package puzzles_test

import (
	"time"

	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/dbtest"
	"github.com/herna-hall/herna/store/puzzles"
)

func (h hall) runPuzzle(account int64) puzzles.Puzzle {
	h.Helper()
	h.wait(time.Second)
	return h.got(puzzles.RunPuzzle(h.Context(), h.s, account, both.Games))
}

func aRunIsTimedByTheStore(h hall) {
	ctx, ann := h.Context(), h.member("runner")
	testenv.Check(h.T, puzzles.StartRun(ctx, h.s, ann, ""))
	ends, first := h.solver(ann).Run.Ends, h.runPuzzle(ann)
	testenv.Check(h.T, puzzles.StartRun(ctx, h.s, ann, "reversi"))
	h.want("a second start", []any{h.solver(ann).Run.Ends, h.runPuzzle(ann).ID}, []any{ends, first.ID})
	for _, state := range []puzzles.State{puzzles.Wrong, puzzles.Open, puzzles.Solved} {
		h.record(ann, first, state) // a second try is not the run's
	}
	h.record(ann, h.runPuzzle(ann), puzzles.Solved)
	h.record(ann, h.runPuzzle(ann), puzzles.Solved)
	late := h.runPuzzle(ann)
	dbtest.SetClock(h.s, ends)
	h.record(ann, late, puzzles.Solved)
	_, err := puzzles.RunPuzzle(ctx, h.s, ann, both.Games)
	dbtest.WantRefusal(h.T, err, store.ErrNotFound)
	solver := h.solver(ann)
	h.want("solved, missed and the rating", []int{solver.Run.Solved, solver.Run.Missed, solver.Rating}, "[2 1 1200]")
	dealt, err := puzzles.DealtInRun(ctx, h.s, solver)
	testenv.Check(h.T, err)
	h.want("its puzzles", []any{len(dealt), dealt[0], dealt[1].Solved, dealt[3]}, []any{4, puzzles.Dealt{ID: first.ID}, true, puzzles.Dealt{ID: late.ID}})

	testenv.Check(h.T, puzzles.StartRun(ctx, h.s, ann, ""))
	for _, state := range []puzzles.State{puzzles.Solved, puzzles.Wrong, puzzles.GivenUp, puzzles.Wrong} {
		h.record(ann, h.runPuzzle(ann), state)
	}
	bests, err := puzzles.Bests(ctx, h.s, ann)
	testenv.Check(h.T, err)
	h.want("after three misses", []any{h.solver(ann).Run.Going(h.s.Now()), bests}, "[false map[:2]]")
}

func aRunLeavesARatedTryAlone(h hall) {
	ann := h.member("dodger")
	begun := h.next(ann, puzzles.Filter{Games: []string{"gomoku"}}, "")
	testenv.Check(h.T, puzzles.StartRun(h.Context(), h.s, ann, "gomoku"))
	for range 19 {
		h.record(ann, h.runPuzzle(ann), puzzles.Solved)
	}
	_, err := puzzles.RunPuzzle(h.Context(), h.s, ann, both.Games)
	dbtest.WantRefusal(h.T, err, store.ErrNotFound)
	a := h.attempt(ann, begun)
	h.want("the stream's puzzle", []any{a.Rated, a.Outcome == ""}, "[true true]")
}
