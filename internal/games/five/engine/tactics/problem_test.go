package tactics

import (
	"context"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games/five"
	"github.com/herna-hall/herna/internal/games/five/engine"
	"github.com/herna-hall/herna/internal/games/five/engine/search"
	"github.com/herna-hall/herna/internal/games/match"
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

func level(n int) match.Own {
	e := engine.New(1<<20, uint64(n))
	return func(ctx context.Context, p game.Position) string {
		return e.Decide(ctx, p.(five.Position).Game, engine.Effort{Level: n}).String()
	}
}

func TestTheLowLevelsEachBeatTheOneBelow(t *testing.T) {
	openings := load(t, "match-openings.txt", func(text []byte) ([]string, error) { return strings.Split(string(text), "\n"), nil })
	for n := 2; n <= 4; n++ {
		m := match.Match{Module: five.Gomoku, Openings: strings.Join(openings[:12], "\n"), MostMoves: 200}
		result, err := m.Run(t.Context(), [2]match.Player{level(n), level(n - 1)})
		if share, _, _ := result.Score(); err != nil || share < 0.75 || result.Forfeits != [2]int{} {
			t.Errorf("level %d: %v, %v", n, result, err)
		}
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
		played, err := match.Match{}.Play(t.Context(), [2]match.Player{attacker, defender}, game.Begin(five.Position{Game: p.Game}), len(p.Moves)%2)
		if err != nil || played.Score != 1 {
			t.Errorf("%s: %+v, %v", p.ID, played, err)
		}
	}
	if proven < 10 {
		t.Errorf("only %d wins were proven", proven)
	}
}

// Here the defender has time for a remote move, which the attacker must answer by more than fours.
func TestAWinIsProvenAgainstRemoteDefences(t *testing.T) {
	problems := load(t, "tactics.jsonl", ParseProblems)
	problem := problems[slices.IndexFunc(problems, func(p Problem) bool { return p.ID == "open-084" })]
	if answer := problem.Solve(t.Context(), search.New(1<<20), search.Limits{Nodes: 300_000}); !answer.Proven {
		t.Errorf("%+v", answer)
	}
}
