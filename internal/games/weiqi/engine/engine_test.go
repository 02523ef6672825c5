package engine

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games/pool"
	"github.com/herna-hall/herna/internal/games/weiqi/engine/policy"
	"github.com/herna-hall/herna/internal/games/weiqi/engine/search"
	"github.com/herna-hall/herna/rules/weiqi"
)

func points(t testing.TB, names ...string) []weiqi.Point {
	t.Helper()
	points, err := weiqi.ParsePoints(names, 19)
	if err != nil {
		t.Fatal(err)
	}
	return points
}

func replayed(t testing.TB, settings weiqi.Settings, moves ...string) *weiqi.Game {
	t.Helper()
	g, _, err := weiqi.Replay(settings, points(t, moves...))
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// drawn sets up a diagram with Black to move. X is Black and O White; the small letters are dead.
func drawn(t testing.TB, rules weiqi.Rules, diagram string) (g *weiqi.Game, dead []weiqi.Point) {
	rows := strings.Fields(diagram)
	slices.Reverse(rows)
	stones := map[rune][]weiqi.Point{}
	for y, row := range rows {
		for x, mark := range row {
			if stones[mark|' '] = append(stones[mark|' '], weiqi.Point{X: x, Y: y}); mark == 'x' || mark == 'o' {
				dead = append(dead, weiqi.Point{X: x, Y: y})
			}
		}
	}
	return replayed(t, weiqi.Settings{Size: len(rows), Rules: rules, Komi: 0.5, Black: stones['x'], White: stones['o'], First: weiqi.Black}), dead
}

const (
	finished = `
		...XO....
		.o.XO....
		...XO.x..
		...XO....
		XXXXOOOOO
		...XXXO..
		.....XO..
		.o...XO..
		.....XO..`
	seki = `
		.XXX.OX..
		OOOOOOX..
		XXXXXXX..
		OOOOOX...
		.x..OX...
		..O.OX...
		OOOOOX...
		...OXX...
		.O.OX....`
	nakade = `
		.X.oX.XO.
		ooooX.XO.
		XXXXX.XO.
		......XO.
		......XO.
		XXXXXXXO.
		OOOOOOOO.
		.........
		.........`
)

func TestJudgeFindsTheDeadAndSparesASeki(t *testing.T) {
	for _, diagram := range []string{finished, seki, nakade} {
		g, want := drawn(t, weiqi.Chinese, diagram)
		j := New(1).Judge(t.Context(), g, game.Effort{Nodes: 200})
		if !slices.Equal(j.Dead, want) {
			t.Errorf("dead are %v, not %v, in %s", j.Dead, want, diagram)
		}
		if count, _ := g.Count(want); math.Abs(j.Lead-count.Margin()) > 1 {
			t.Errorf("the lead is %.1f, not %.1f, in %s", j.Lead, count.Margin(), diagram)
		}
	}
}

func TestEveryLevelPassesWhenTheGameIsOver(t *testing.T) {
	for _, diagram := range []string{finished, seki} {
		for _, rules := range []weiqi.Rules{weiqi.Japanese, weiqi.Chinese} {
			g, _ := drawn(t, rules, diagram)
			for level := range game.Levels {
				if d := New(1).Decide(t.Context(), g, game.Effort{Level: level + 1, Nodes: 150}); d != (Decision{Move: weiqi.Pass}) {
					t.Errorf("level %d decides %v under %s rules in %s", level+1, d, rules, diagram)
				}
			}
		}
	}
}

func TestItClosesItsBorderBeforeItPasses(t *testing.T) {
	g, _ := drawn(t, weiqi.Japanese, strings.Replace(finished, ".....XO..\n\t\t.o...XO..", "......O..\n\t\t.o...XO..", 1))
	if d := New(1).Decide(t.Context(), g, game.Effort{Nodes: 300}); d.Move == weiqi.Pass {
		t.Error("it passes")
	}
}

func TestFinishCapturesTheDeadAndNothingMore(t *testing.T) {
	g, _ := drawn(t, weiqi.Chinese, finished)
	for e := New(1); !g.Stopped(); {
		if _, err := g.Play(e.Finish(t.Context(), g, game.Effort{Nodes: 100}).Move); err != nil {
			t.Fatal(err)
		}
	}
	if count, _ := g.Count(nil); g.Prisoners(weiqi.Black) != 2 || g.Prisoners(weiqi.White) != 1 || count.String() != "B+6.5" || len(g.Moves()) > 24 {
		t.Errorf("%v after %v", count, g.Moves())
	}
}

func TestItKillsAtTheVitalPoint(t *testing.T) {
	g, _ := drawn(t, weiqi.Chinese, `
		...OX..XO
		OOOOX..XO
		XXXXX..XO
		......XXO
		XXXXXXXOO
		OOOOOOOO.
		.........
		.........
		.........`)
	a := New(1).Analyse(t.Context(), g, game.Effort{Nodes: 500})
	if a.Moves[0].Move.String() != "b9" || a.Line[0] != a.Moves[0].Move || a.Playouts > 500 {
		t.Errorf("%v, line %v, in %d playouts", a.Moves, a.Line, a.Playouts)
	}
}

func TestItResignsOnlyALostGame(t *testing.T) {
	var moves []string
	for row := 1; row <= 9; row++ {
		moves = append(moves, fmt.Sprint("c", row), fmt.Sprint("g", row))
	}
	for komi, want := range map[float64]bool{0.5: false, 150: true} {
		g := replayed(t, weiqi.Settings{Size: 9, Rules: weiqi.Chinese, Komi: komi}, append(moves[2:16:16], "d3", "f3", "d4", "f4", "d5", "f5", "d6", "f6", "b2", "h2", "b8", "h8")...)
		if d := New(1).Decide(t.Context(), g, game.Effort{Nodes: 200}); d.Resign != want || g.Check(d.Move) != nil {
			t.Errorf("with komi %v: %v", komi, d)
		}
	}
	g := replayed(t, weiqi.Settings{Size: 9, Rules: weiqi.Japanese, Komi: 0.5, Handicap: 9})
	if d := New(1).Decide(t.Context(), g, game.Effort{Nodes: 200}); d.Resign {
		t.Error("it resigns at the sight of a handicap")
	}
}

func TestAnAnswerComesWhenTheContextHasEnded(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	g := replayed(t, weiqi.Settings{Size: 19, Rules: weiqi.Chinese})
	if a := New(1).Analyse(ctx, g, game.Effort{}); a.Playouts > 32 || a.Moves[0].Move == weiqi.Pass {
		t.Errorf("%v after %d playouts", a.Moves, a.Playouts)
	}
}

func TestABusyPoolStillDecidesAndJudges(t *testing.T) {
	p := NewPool(pool.NewProcessors(1))
	g, dead := drawn(t, weiqi.Japanese, finished)
	err := p.With(t.Context(), func(*Engine) {
		if d := p.Decide(t.Context(), g, game.Effort{Time: 1}); g.Check(d.Move) != nil {
			t.Errorf("%v is illegal", d)
		}
		if j := p.Judge(t.Context(), g, game.Effort{Time: 1}); !slices.Equal(j.Dead, dead) {
			t.Errorf("dead are %v", j.Dead)
		}
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestSuperkoIsNeverConsidered(t *testing.T) {
	for rules, want := range map[weiqi.Rules]bool{weiqi.Chinese: false, weiqi.Japanese: true} {
		g := replayed(t, weiqi.Settings{Size: 9, Rules: rules}, strings.Fields("f9 i8 i9 h8 e9 e8 g8 g9 h9 g9")...)
		moves := New(1).question(g, search.Limits{}).Moves
		if slices.ContainsFunc(moves, func(p policy.Prior) bool { return outward(p.Move).String() == "i9" }) != want {
			t.Errorf("under %s rules it considers %v", rules, moves)
		}
	}
}

func TestTheLeadIsThatOfTheRules(t *testing.T) {
	for _, rules := range []weiqi.Rules{weiqi.Chinese, weiqi.Japanese} {
		g := replayed(t, weiqi.Settings{Size: 9, Rules: rules, Komi: 0.5, Handicap: 2, Black: points(t, "e1", "e2")},
			strings.Fields("f1 e3 f2 e4 f3 e5 f4 e6 f5 e7 f6 e8 f7 e9 f8 pass f9 pass a1 pass pass")...)
		j := New(1).Judge(t.Context(), g, game.Effort{Nodes: 200})
		if count, _ := g.Count(points(t, "a1")); math.Abs(j.Lead-count.Margin()) > 0.01 {
			t.Errorf("under %s rules the lead is %.2f, not %v, with %v dead", rules, j.Lead, count.Margin(), j.Dead)
		}
	}
}

func TestItMendsAWeaknessOnWhichTheGameHangs(t *testing.T) {
	g := replayed(t, weiqi.Settings{Size: 9, Rules: weiqi.Chinese, Komi: 7.5},
		strings.Fields("e5 c3 e3 c6 e7 g5 h4 d7 e8 d8 c4 d4 e4 d5 d3 c2 d2 c1 g7 e9 f9 d9 f8 d1 e1 c5 h3 e6 f6 d6")...)
	if d := New(1).Decide(t.Context(), g, game.Effort{Nodes: 2000}); d.Move == weiqi.Pass {
		t.Error("it passes")
	}
}
