package puzzle_test

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
)

// longer finds a puzzle that asks for three moves or more.
func longer(t *testing.T, module *game.Module) (game.Puzzle, game.Solution) {
	t.Helper()
	for _, p := range must(module.Puzzles.Shipped()) {
		if solution := must(module.Puzzles.Solve(t.Context(), p, nil)); len(solution.Tries) > 2 {
			return p, solution
		}
	}
	t.Fatalf("%s has only short puzzles", module.Name)
	return game.Puzzle{}, game.Solution{}
}

func TestBadTriesAreRefused(t *testing.T) {
	for _, module := range withPuzzles() {
		p, solution := longer(t, module)
		for want, tries := range map[game.Illegal][]string{
			game.NotAsked: append(slices.Clip(solution.Tries), "a1"), "occupied": p.Moves[:1], "off-board": {"z25"}, "bad-point": {"?"},
		} {
			if j, err := module.Puzzles.Judge(t.Context(), p, tries); !errors.Is(err, want) {
				t.Errorf("%s %v: %+v, %v; want %s", p.ID, tries, j, err, want)
			}
		}
		if _, err := module.Puzzles.Judge(t.Context(), p, nil); !errors.Is(err, game.NotAsked) {
			t.Errorf("%s without a move: %v", p.ID, err)
		}
	}
}

func TestADamagedPuzzleIsNotTheSolversFault(t *testing.T) {
	for _, module := range withPuzzles() {
		p, solution := longer(t, module)
		for _, damaged := range []game.Puzzle{{}, {Moves: append(slices.Clip(p.Moves), p.Moves[0]), Proof: p.Proof}} {
			_, err := module.Puzzles.Judge(t.Context(), damaged, solution.Tries[:1])
			if _, illegal := errors.AsType[game.Illegal](err); err == nil || illegal {
				t.Errorf("%s %+v: %v", module.Name, damaged, err)
			}
		}
	}
}

func TestAnswersDoNotDependOnEarlierQuestions(t *testing.T) {
	for _, module := range withPuzzles() {
		set := must(module.Puzzles.Shipped())
		set = set[len(set)-5:]
		var first []game.Solution
		for _, p := range set {
			first = append(first, must(module.Puzzles.Solve(t.Context(), p, nil)))
		}
		for i, p := range slices.Backward(set) {
			halfway := first[i].Tries[:len(first[i].Tries)/2]
			if again := must(module.Puzzles.Solve(t.Context(), p, halfway)); !reflect.DeepEqual(again, first[i]) {
				t.Errorf("%s: %v, and then %v", p.ID, first[i], again)
			}
		}
	}
}

func TestAnEndedContextGivesNoVerdict(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, module := range withPuzzles() {
		p, solution := longer(t, module)
		_, judging := module.Puzzles.Judge(ctx, p, solution.Tries)
		_, mining := module.Puzzles.Mine(ctx, played(t, module, p.Moves, solution.Line).Position)
		if !errors.Is(judging, context.Canceled) || !errors.Is(mining, context.Canceled) {
			t.Errorf("%s: %v and %v", module.Name, judging, mining)
		}
	}
}

// Black has a four and a three to make on h8, and White no threat.
func TestAPartialPuzzleCallsNoMoveWrongWithoutARefutation(t *testing.T) {
	const alone, hemmedIn = "e8 d8 f8 a1 g8 o1 h6 a15 h7 o15", "e8 d8 f8 g7 g8 f6 h6 i6 h7 f9"
	for _, c := range []struct {
		moves, try string
		want       game.Verdict
	}{
		{hemmedIn, "h8", game.Solved},
		{hemmedIn, "c14", game.Unproven},
		{alone, "c14", game.Right}, // a remote move that still wins
		{alone, game.Pass, game.Wrong},
	} {
		p := game.Puzzle{Moves: strings.Fields(c.moves), Goal: game.GoalWin, Proof: "h8", Partial: true}
		if j := must(must(games.Find("renju")).Puzzles.Judge(t.Context(), p, []string{c.try})); j.Verdict != c.want {
			t.Errorf("%+v: %+v", c, j)
		}
	}
}
