package engine

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games/five/engine/board"
	"github.com/herna-hall/herna/rules"
)

var clock = flag.Duration("clock", 0, "in the seeded games, have the first player think on a clock of this length, and fail if it runs out")

func gameOf(t testing.TB, variant rules.Variant, opening rules.Opening, actions string) *rules.Game {
	t.Helper()
	g, err := rules.New(variant, opening)
	for text := range strings.FieldsSeq(actions) {
		var action rules.Action
		if err == nil {
			action, err = rules.ParseAction(text, g.Size())
		}
		if err == nil {
			err = g.Apply(action)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestFiveHundredSeededGamesAreLegal(t *testing.T) {
	var starts []*rules.Game
	for _, variant := range rules.Variants() {
		for _, opening := range variant.Openings() {
			starts = append(starts, gameOf(t, variant, opening, ""))
		}
	}
	e, decisions, least := New(1<<20, 0), 0, *clock
	for seed := range 500 {
		g, left := starts[seed%len(starts)].Clone(), *clock
		e.random = rand.New(rand.NewPCG(uint64(seed), 0))
		for !g.Outcome().Over {
			effort := Effort{Level: [2]int{1 + seed%game.Levels, 1 + seed/len(starts)%3}[g.Prompt().Player], Nodes: 60}
			timed := *clock > 0 && g.Prompt().Player == rules.First
			if timed {
				effort = Effort{Time: game.Allot(left, 0)}
			}
			began := time.Now()
			action := e.Decide(t.Context(), g, effort)
			if decisions++; timed {
				left -= time.Since(began)
				least = min(least, left)
			}
			if err := g.Apply(action); err != nil || g.Outcome().End == rules.EndFoul {
				t.Fatalf("seed %d, %s %s: %v after %v: %v", seed, g.Variant(), g.Opening(), action, g.Actions(), err)
			}
		}
	}
	t.Logf("%d decisions; the least time left was %v", decisions, least)
	if least < 0 {
		t.Error("the clock ran out")
	}
}

func TestDecisions(t *testing.T) {
	for _, c := range []struct {
		name          string
		variant       rules.Variant
		opening       rules.Opening
		actions, want string
	}{
		{"makes five before blocking", rules.Gomoku, rules.NoOpening, "a1 h8 a2 h9 a3 h10 a4 h11", "a5"},
		{"six is no win in gomoku", rules.Gomoku, rules.NoOpening, "a1 o1 a2 o2 a3 o3 a4 h8 a6 o4", "o5"},
		{"six wins freestyle", rules.Freestyle, rules.NoOpening, "a1 o1 a2 o2 a3 o3 a4 h8 a6 o4", "a5"},
		{"captures a pair", rules.Pente, rules.NoOpening, "j10 k10 a1 l10", "m10"},
		{"takes the colour that is ahead", rules.Gomoku, rules.Swap2, "h8 a1 h9", "choose:black"},
		{"leaves the colour that is behind", rules.Gomoku, rules.Swap2, "a1 h8 o15", "choose:white"},
		{"picks the worse offer", rules.Renju, rules.RIF, "h8 h9 i9 choose:white g7 offer:i8 offer:a1", "pick:a1"},
	} {
		g := gameOf(t, c.variant, c.opening, c.actions)
		if got := New(1<<20, 1).Decide(t.Context(), g, Effort{Nodes: 5000}); got.String() != c.want {
			t.Errorf("%s: %v, want %s", c.name, got, c.want)
		}
	}
}

func TestWhiteWinsByMakingTheBlockAFoul(t *testing.T) {
	// Black's h8 would be a double three, and lies on White's diagonal from d12.
	g := gameOf(t, rules.Renju, rules.NoOpening, "c13 d12 i8 e11 j8 f10 h7 a1 h6")
	if g.FoulAt(rules.Point{X: 7, Y: 7}) == "" {
		t.Fatal("h8 is no foul")
	}
	advice, err := NewPool(1).Advise(t.Context(), g, 2000)
	if err != nil || len(advice.Win) != 3 || advice.Win[0] != "g9" || advice.Win[2] != "h8" || advice.Chance != 0 {
		t.Errorf("the advice is %+v, %v", advice, err)
	}
}

func TestAnUnlimitedSearchEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	time.AfterFunc(10*time.Millisecond, cancel)
	g := gameOf(t, rules.Gomoku, rules.NoOpening, "c3 h8 m13")
	if err := g.Apply(New(1<<20, 1).Decide(ctx, g, Effort{})); err != nil {
		t.Fatal(err)
	}
}

func TestAFullPoolStillAnswers(t *testing.T) {
	g := gameOf(t, rules.Gomoku, rules.NoOpening, "a1 h8 a2 h9 a3 h10 a4")
	if got := NewPool(0).Decide(t.Context(), g, Effort{Level: 6, Time: time.Millisecond}); got.String() != "a5" {
		t.Errorf("played %v, not the block", got)
	}
}

func TestTheBookIsReadUnderEverySymmetry(t *testing.T) {
	book, err := parseBook("gomoku h8 i9 j8 : i7 12\n")
	if err != nil {
		t.Fatal(err)
	}
	for s := range rules.Symmetries {
		b := board.New(board.Exact, 15)
		for _, p := range slices.Backward(book.pages[0].stones) {
			b.Play(PointOf(rules.Action{At: s.Apply(p, 15)}))
		}
		move, score, ok := book.lookUp(b, rand.New(rand.NewPCG(1, 1)))
		if want := s.Apply(book.pages[0].best, 15); !ok || score != 12 || rulesPoint(move) != want {
			t.Errorf("symmetry %d gives %v, want %v", s, rulesPoint(move), want)
		}
	}
}

func TestAClockIsNeverSpent(t *testing.T) {
	for _, increment := range []time.Duration{0, time.Second, 3 * time.Minute} {
		left := time.Minute
		for move := range 113 {
			if left -= game.Allot(left, increment); left <= 0 {
				t.Fatalf("out of time at move %d with increment %v", move, increment)
			}
			left += increment
		}
	}
}

func TestReviewFindsTheMissedWinAndTheLosingMove(t *testing.T) {
	// Black fails to make an open four at move 7, and to stop one at move 9.
	g := gameOf(t, rules.Gomoku, rules.NoOpening, "h8 c3 i8 c4 j8 o15 a15 k8 a13 c5 a11 c6 c7 c2")
	r, pool := NewReviewer(g, rules.White, 3000), NewPool(1)
	for done, total := r.Progress(); done < total; done, total = r.Progress() {
		if err := r.Study(t.Context(), pool, 0); err != nil {
			t.Fatal(err)
		}
	}
	if len(r.Chances) != 15 || r.Chances[6] != 100 || r.Chances[14] != 0 || r.Losing == nil || r.Losing.Move%2 != 1 || r.Losing.Move < 7 {
		t.Fatalf("the review is %+v, with the losing move %+v", r.Review, r.Losing)
	}
	if !slices.ContainsFunc(r.Missed, func(m game.Mistake) bool { return m.Move == 7 }) {
		t.Errorf("move 7 is not among %+v", r.Missed)
	}
	for _, m := range r.Missed {
		line := g.Clone()
		for len(line.Moves()) >= m.Move {
			line.Undo()
		}
		mover := line.Prompt().Colour
		played := gameOf(t, rules.Gomoku, rules.NoOpening, strings.Trim(fmt.Sprint(line.Moves()), "[]")+" "+strings.Join(m.Better, " "))
		if played.Outcome().Winner != mover {
			t.Errorf("%+v does not win", m)
		}
	}
}
