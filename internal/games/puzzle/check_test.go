package puzzle_test

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/testkit/plain"
	"github.com/herna-hall/herna/rules"
)

func withPuzzles() []*game.Module {
	return slices.DeleteFunc(slices.Clone(games.All), func(m *game.Module) bool { return m.Puzzles == nil })
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func played(t testing.TB, module *game.Module, moves ...[]string) *game.Play {
	t.Helper()
	play := game.Begin(must(module.New(game.Spec{Game: module.Name, Opening: "none"})))
	if _, err := play.Follow(slices.Concat(moves...)...); err != nil {
		t.Fatalf("%s: %v: %v", module.Name, moves, err)
	}
	return play
}

// checker holds a game's puzzles and judge against the second solver.
type checker struct {
	testing.TB
	module *game.Module
	random *rand.Rand
	// detours is how many positions of a puzzle are visited beside its solution's.
	detours int
	// Of a position's losing moves, the judge is asked about the hardest to refute, and as many more at random.
	hardest int

	positions, moves int
	times            []time.Duration
}

// whole gives the shipped puzzles in which every move is decided.
func whole(module *game.Module) []game.Puzzle {
	return slices.DeleteFunc(must(module.Puzzles.Shipped()), func(p game.Puzzle) bool { return p.Partial })
}

func (c *checker) check(p game.Puzzle) {
	if p.Partial {
		c.checkPartial(p)
		return
	}
	solution, detours := must(c.module.Puzzles.Solve(c.Context(), p, nil)), c.detours
	var visit func(tries, line []string)
	visit = func(tries, line []string) {
		results := c.secondOpinion(p, line, solution)
		c.positions, c.moves = c.positions+1, c.moves+len(results)
		for _, r := range c.worthJudging(results) {
			tries := append(slices.Clip(tries), r.Move)
			j := c.judge(p, tries, r)
			if j.Verdict != game.Right {
				continue
			}
			if len(tries) > len(solution.Tries) || !slices.Equal(tries, solution.Tries[:len(tries)]) {
				if detours--; detours < 0 {
					continue
				}
			}
			visit(tries, slices.Concat(j.Before, j.Reply))
		}
	}
	visit(nil, nil)
}

// secondOpinion decides every legal move, and requires that the best of them meets the puzzle's goal exactly.
func (c *checker) secondOpinion(p game.Puzzle, line []string, solution game.Solution) (results []plain.Result) {
	moves, variant, holds := slices.Concat(p.Moves, line), rules.Variant(c.module.Name), ""
	if p.Goal == game.GoalHold {
		holds = solution.Tries[0]
		if must(plain.NewFive(variant, append(slices.Clip(moves), holds))).WinsByFours() {
			c.Errorf("%s: the defence loses to fours", p.ID)
		}
	}
	if c.module.Name == "reversi" {
		results = must(plain.Reversi(moves))
	} else {
		five := must(plain.NewFive(variant, moves))
		if p.Theme == game.ThemeThreats && line == nil && five.WinsByFours() || p.Theme == game.ThemeFours && line == nil && !five.WinsByFours() {
			c.Errorf("%s is not of the theme %s", p.ID, p.Theme)
		}
		results = five.Results(func(move string) bool { return move != holds })
	}
	shown := map[string]int{}
	for _, r := range results {
		if shown[r.Shown]++; r.Shown == "" && r.Move != holds {
			c.Errorf("%s after %v: the second solver cannot decide %s", p.ID, line, r.Move)
		}
	}
	if (p.Goal == game.GoalWin) != (shown["win"] > 0) || p.Goal == game.GoalDraw && shown["draw"] == 0 || line == nil && p.Theme == game.ThemeDefence && shown["loss"] != len(results)-1 {
		c.Errorf("%s after %v: the goal is %s, but the moves give %v", p.ID, line, p.Goal, shown)
	}
	return results
}

func (c *checker) worthJudging(results []plain.Result) []plain.Result {
	losing := slices.DeleteFunc(slices.Clone(results), func(r plain.Result) bool { return r.Shown != "loss" })
	slices.SortStableFunc(losing, func(a, b plain.Result) int { return b.Nodes - a.Nodes })
	rest := losing[min(len(losing), c.hardest):]
	c.random.Shuffle(len(rest), func(i, j int) { rest[i], rest[j] = rest[j], rest[i] })
	return append(slices.DeleteFunc(results, func(r plain.Result) bool { return r.Shown == "loss" }), losing[:min(len(losing), 2*c.hardest)]...)
}

// judge requires the second solver's result of the judge, and a line that the rules end in that way.
func (c *checker) judge(p game.Puzzle, tries []string, r plain.Result) game.Judgement {
	began := time.Now()
	j := must(c.module.Puzzles.Judge(c.Context(), p, tries))
	c.times = append(c.times, time.Since(began))
	right := r.Shown == string(p.Goal) || p.Goal == game.GoalHold && r.Shown == ""
	if j.Shown != r.Shown || j.Verdict == game.Unproven || right == (j.Verdict == game.Wrong) {
		c.Errorf("%s: %v is a %q, but judged %+v", p.ID, tries, r.Shown, j)
	}
	solver, _ := played(c, c.module, p.Moves).OnClock()
	end := played(c, c.module, p.Moves, j.Before, j.Reply, j.Rest)
	colours := [2]string{"black", "white"}
	want := map[string]string{"win": colours[solver], "loss": colours[1-solver], "draw": "draw"}[j.Shown]
	if j.Verdict == game.Right {
		if want = ""; end.Prompt(solver) == nil {
			c.Errorf("%s: it is not the solver's move after %+v", p.ID, j)
		}
	}
	if end.Outcome().Result != want {
		c.Errorf("%s: %+v ends in %+v", p.ID, j, end.Outcome())
	}
	return j
}
