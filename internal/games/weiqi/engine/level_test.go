package engine

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games/weiqi/engine/board"
	"github.com/herna-hall/herna/rules/weiqi"
)

type player func(*weiqi.Game) Decision

func level(t testing.TB, n int, nodes int) player {
	e := New(uint64(n))
	return func(g *weiqi.Game) Decision { return e.Decide(t.Context(), g, game.Effort{Level: n, Nodes: nodes}) }
}

// beginner captures and runs from atari. Otherwise it adds to its stones, off the edge while it can, and never into atari or an eye.
func beginner() player {
	random := rand.New(rand.NewPCG(1, 1))
	return func(g *weiqi.Game) Decision {
		b, best, top := boardOf(g), board.Pass, 0.0
		for _, p := range b.Empties() {
			appeal, code := 2+2*random.Float64(), b.Code(p)
			for side := range 4 {
				if b.Liberties(p.Step(side)) == 1 {
					appeal += 5
				}
			}
			if code.Holding(board.Edge) != 0 {
				appeal -= 2
			}
			if code.Holding(b.Turn)&board.Sides != 0 && code.Holding(b.Turn.Other()) != 0 {
				appeal++
			}
			if appeal > top && !code.Eye(b.Turn) && b.LibertiesAfter(p, b.Turn) > 1 && g.Check(outward(p)) == nil {
				best, top = p, appeal
			}
		}
		return Decision{Move: outward(best)}
	}
}

// playOut gives the winner. The first player moves first.
func playOut(t testing.TB, g *weiqi.Game, players ...player) weiqi.Colour {
	for turn := 0; !g.Stopped(); turn++ {
		d := players[turn%2](g)
		if d.Resign {
			return g.Turn().Other()
		}
		if _, err := g.Play(d.Move); err != nil || turn > 3*g.Size()*g.Size() {
			t.Fatalf("%v at %v, after %v", err, d.Move, g.Moves())
		}
	}
	count, err := g.Count(New(1).Judge(t.Context(), g, game.Effort{Nodes: 100}).Dead)
	if err != nil {
		t.Fatal(err)
	}
	return count.Winner()
}

func TestAStrongerLevelGivesAHandicapAndWins(t *testing.T) {
	g := replayed(t, weiqi.Settings{Size: 9, Rules: weiqi.Japanese, Komi: 0.5, Handicap: 3})
	if winner := playOut(t, g, level(t, 4, 64), level(t, 1, 32)); winner != weiqi.White {
		t.Errorf("%v wins %v", winner, g.Moves())
	}
}

// BenchmarkLevels gives each level's share of the wins against the one below it, on 9 lines. Below level 1 is the beginner.
func BenchmarkLevels(b *testing.B) {
	for n := 1; n <= game.Levels; n++ {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			players, games, wins := [2]player{level(b, n, 0), beginner()}, 0, 0
			if n > 1 {
				players[1] = level(b, n-1, 0)
			}
			for ; b.Loop(); games++ {
				g := replayed(b, weiqi.Settings{Size: 9, Rules: weiqi.Chinese, Komi: 7.5})
				if (playOut(b, g, players[games%2], players[1-games%2]) == weiqi.Black) == (games%2 == 0) {
					wins++
				}
			}
			b.ReportMetric(float64(wins), "wins")
		})
	}
}
