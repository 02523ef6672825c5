package engine

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games/pool"
	"github.com/herna-hall/herna/rules/reversi"
)

func replayed(t *testing.T, moves []reversi.Square) *reversi.Game {
	t.Helper()
	g, _, err := reversi.Replay(moves)
	if err != nil {
		t.Fatalf("%v: %v", moves, err)
	}
	return g
}

func TestEveryLevelMovesLegallyEvenWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	e := New(1<<16, 1)
	for level := range game.Levels + 1 {
		for g := reversi.New(); !g.Over(); {
			if _, err := g.Play(e.Decide(ctx, g.Board(), game.Effort{Level: level})); err != nil {
				t.Fatalf("level %d after %v: %v", level, g.Moves(), err)
			}
		}
	}
}

func TestEveryScoresEachMoveOnceWithinItsNodes(t *testing.T) {
	e := New(1<<20, 1)
	for g := reversi.New(); !g.Over(); {
		a := e.Every(t.Context(), g.Board(), game.Effort{Nodes: 5000})
		var scored reversi.Squares
		for _, score := range a.Scores {
			scored ^= score.Move.Set()
			if score.Margin > a.Scores[0].Margin {
				t.Fatalf("after %v, the first is not the best: %+v", g.Moves(), a)
			}
		}
		if _, err := g.Clone().PlayAll(a.Line); err != nil || scored != g.Board().Moves() || a.Nodes > 20_000 || !a.Exact && g.Board().Empty().Count() < 8 {
			t.Fatalf("after %v: %+v, %v", g.Moves(), a, err)
		}
		g = replayed(t, append(g.Moves(), a.Line[0]))
	}
}

func TestAMoveThatGetsNoEngineIsAGlanceButAHintIsNot(t *testing.T) {
	none, b := NewPool(pool.NewProcessors(0)), replayed(t, squaresOf("d3 c3 b3 d2 e1 d6 d7 e3")).Board()
	effort := game.Effort{Level: game.Levels, Time: time.Millisecond}
	if move := none.Decide(t.Context(), b, effort); move.String() != "f4" {
		t.Errorf("%v is not the wipe-out", move)
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
	defer cancel()
	if move, err := none.Suggest(ctx, b, effort); err == nil {
		t.Errorf("suggested %v", move)
	}
}

func TestTheBookAnswersLegallyUnderEverySymmetry(t *testing.T) {
	for line := range strings.Lines(bookText) {
		moves, good, _ := strings.Cut(line, ":")
		for symmetry := range reversi.Symmetries {
			b := symmetry.Board(replayed(t, squaresOf(moves)).Board())
			found := bookMoves(b)
			if !slices.Contains(found, symmetry.Square(squaresOf(good)[0])) || slices.ContainsFunc(found, func(m reversi.Square) bool { return !b.Moves().Has(m) }) {
				t.Fatalf("%s under symmetry %d: %v", line, symmetry, found)
			}
		}
	}
	if len(book()) < 100 || len(book()) != strings.Count(bookText, "\n") {
		t.Errorf("%d positions", len(book()))
	}
}

func TestBalancedLinesAreLegalAndAllDifferent(t *testing.T) {
	positions := map[reversi.Board]bool{}
	for _, line := range balanced() {
		canonical, _ := replayed(t, squaresOf(line)).Board().Canonical()
		positions[canonical] = true
	}
	random, firstMoves := rand.New(rand.NewPCG(1, 1)), reversi.Squares(0)
	for range 200 {
		g := replayed(t, Balanced(random))
		firstMoves |= g.Moves()[0].Set()
		if canonical, _ := g.Board().Canonical(); len(g.Moves()) != 8 || !positions[canonical] {
			t.Fatalf("%v", g.Moves())
		}
	}
	if len(positions) < 100 || len(positions) != len(balanced()) || firstMoves != reversi.Start().Moves() {
		t.Errorf("%d positions from %d lines, first moves %x", len(positions), len(balanced()), firstMoves)
	}
}

func TestEveryMoveHasAReplyWhereverTheSearchIsCutShort(t *testing.T) {
	b, e := reversi.Start(), New(1<<20, 1)
	for nodes := 5000; nodes < 100_000; nodes += 5000 {
		e.searcher.Forget()
		for _, score := range e.Every(t.Context(), b, game.Effort{Nodes: nodes}).Scores {
			line := e.Line(b, score.Move)
			if replayed(t, line); len(line) < 2 {
				t.Errorf("after %d nodes the line is %v", nodes, line)
			}
		}
	}
}
