package match

import (
	"context"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/herna-hall/herna/internal/games/five/engine"
	"github.com/herna-hall/herna/internal/games/five/engine/search"
	"github.com/herna-hall/herna/rules"
)

func load[T any](t *testing.T, name string, parse func([]byte) (T, error)) T {
	t.Helper()
	text, err := os.ReadFile("../testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	parsed, err := parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

func openings(t *testing.T) []*rules.Game {
	return load(t, "match-openings.txt", func(text []byte) ([]*rules.Game, error) { return ParseOpenings(string(text), rules.Gomoku) })
}

func level(n int) Own { return Own{engine.New(1<<20, uint64(n)), engine.Effort{Level: n}} }

func TestTheLowLevelsEachBeatTheOneBelow(t *testing.T) {
	for n := 2; n <= 4; n++ {
		result, err := Run(t.Context(), [2]Player{level(n), level(n - 1)}, openings(t)[:12], func(Game) {})
		if share, _, _ := result.Score(); err != nil || share < 0.75 || result.Forfeits != [2]int{} {
			t.Errorf("level %d: %v, %v", n, result, err)
		}
	}
}

// cheat plays on the first stone.
type cheat struct{ Own }

func (cheat) Decide(_ context.Context, g *rules.Game) (rules.Action, error) { return g.Moves()[0], nil }

func TestAnIllegalMoveForfeits(t *testing.T) {
	result, err := Run(t.Context(), [2]Player{cheat{}, level(1)}, openings(t)[:2], func(Game) {})
	if err != nil || result.Losses != 4 || result.Forfeits != [2]int{4, 0} {
		t.Errorf("%v, %v", result, err)
	}
}

func TestTheIntervalIsWilsons(t *testing.T) {
	share, low, high := Result{Wins: 75, Draws: 10, Losses: 15}.Score()
	if share != 0.8 || math.Abs(low-0.7112) > 1e-4 || math.Abs(high-0.8666) > 1e-4 {
		t.Errorf("%v, from %v to %v", share, low, high)
	}
}

func TestShortForcedWinsAreProved(t *testing.T) {
	problems := slices.DeleteFunc(load(t, "tactics.jsonl", ParseProblems), func(p Problem) bool { return p.Plies > 9 })
	searcher := search.New(1 << 20)
	for _, p := range problems {
		if answer := p.Solve(t.Context(), searcher, search.Limits{Nodes: 100_000}); !answer.Proven {
			t.Errorf("%s, a win in %d: %+v", p.ID, p.Plies, answer)
		}
	}
	if len(problems) < 40 {
		t.Errorf("only %d problems", len(problems))
	}
}

// A false proof would show as a game that the prover fails to win.
func TestAProvenWinIsWon(t *testing.T) {
	searcher, attacker, defender, proven := search.New(1<<20), level(5), level(4), 0
	for i, p := range load(t, "tactics.jsonl", ParseProblems) {
		if i%5 != 0 || !p.Solve(t.Context(), searcher, search.Limits{Nodes: 5000}).Proven {
			continue
		}
		proven++
		var result Result
		game, err := result.play(t.Context(), [2]Player{attacker, defender}, p.Game, len(p.Moves)%2)
		if err != nil || game.Score != 1 {
			t.Errorf("%s: %+v, %v", p.ID, game, err)
		}
	}
	if proven < 10 {
		t.Errorf("only %d wins were proven", proven)
	}
}
