package weiqi_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/herna-hall/herna/rules/weiqi"
)

// drawn sets up the top rows of a 9×9 board: X is Black and O White, and in lower case they are dead.
func drawn(t *testing.T, s weiqi.Settings, picture string) (g *weiqi.Game, dead []weiqi.Point) {
	t.Helper()
	s.Size = 9
	for row, line := range strings.Fields(picture) {
		for x, sign := range line {
			p := weiqi.Point{X: x, Y: 8 - row}
			switch sign {
			case 'X', 'x':
				s.Black = append(s.Black, p)
			case 'O', 'o':
				s.White = append(s.White, p)
			}
			if sign == 'x' || sign == 'o' {
				dead = append(dead, p)
			}
		}
	}
	g, err := weiqi.New(s)
	if err != nil {
		t.Fatal(err)
	}
	return g, dead
}

func play(t *testing.T, g *weiqi.Game, moves string) {
	t.Helper()
	for _, move := range points(t, strings.Fields(moves)...) {
		if _, err := g.Play(move); err != nil {
			t.Fatalf("%v: %v", move, err)
		}
	}
}

const (
	ko       = ".XO XO.O .XO"
	tripleKo = ".XO...XO. XO.O.XO.O .XO...XO. ......... .XO...... X.XO..... .XO......"
	round    = "c8 b4 h8 b8 c4 g8 "
)

func TestARefusalHasItsCodeAndPoints(t *testing.T) {
	for _, c := range []struct {
		rules                    weiqi.Rules
		picture, moves, at, want string
	}{
		{weiqi.Japanese, "X", "", "a9", "occupied[a9]"},
		{weiqi.Japanese, "", "", "j1", "off-board[]"},
		{weiqi.Japanese, "X.O OO", "", "b9", "suicide[a9 b9]"},
		{weiqi.Japanese, "X.OX OOX", "", "b9", "[]"}, // it captures
		{weiqi.Japanese, ko, "c8", "b8", "ko[c8]"},
		{weiqi.Chinese, ko, "c8", "b8", "ko[c8]"},
		{weiqi.Chinese, ko, "c8 h1 h2", "b8", "[]"},
		{weiqi.Japanese, ko, "c8 pass pass", "b8", "[]"},
		{weiqi.Chinese, ko, "c8 pass pass", "b8", "superko[c8]"},
		{weiqi.Chinese, "..OX OOOX XXX", "b9 a9", "b9", "[]"}, // a snapback
		{weiqi.Chinese, tripleKo, "c8 b4 h8 b8 c4", "g8", "superko[h8]"},
	} {
		g, _ := drawn(t, weiqi.Settings{Rules: c.rules}, c.picture)
		play(t, g, c.moves)
		before := fmt.Sprint(g)
		_, err := g.Play(points(t, c.at)[0])
		if got := refusal(err); fmt.Sprint(got.Code, fmt.Sprint(got.Points)) != c.want || err != nil && fmt.Sprint(g) != before {
			t.Errorf("%s %s, then %s: %s %v, want %s", c.picture, c.moves, c.at, got.Code, got.Points, c.want)
		}
	}
}

func TestACaptureTakesPrisonersAndMayLeaveAKo(t *testing.T) {
	g, _ := drawn(t, weiqi.Settings{Rules: weiqi.Japanese}, ko)
	clone := g.Clone()
	taken, err := g.Play(points(t, "c8")[0])
	play(t, clone, "a1")
	at, isKo := g.Ko()
	if got := fmt.Sprint(taken, err, g.Prisoners(weiqi.Black), at, isKo, g.Moves(), clone.Prisoners(weiqi.Black)); got != "[b8] <nil> 1 b8 true [c8] 0" {
		t.Error(got)
	}
}

func TestAnEndlessCycleHasNoResult(t *testing.T) {
	g, _ := drawn(t, weiqi.Settings{Rules: weiqi.Japanese}, tripleKo)
	if play(t, g, round+"c8 b4 h8 b8 c4"); g.Void() {
		t.Fatal("void before the second round is over")
	}
	if play(t, g, "g8"); !g.Void() || refusal(g.Check(weiqi.Pass)).Code != weiqi.CodeGameOver {
		t.Error("a triple ko goes on for ever")
	}
	// Black gives two stones and takes one back, while White can only pass.
	g, _ = drawn(t, weiqi.Settings{Rules: weiqi.Japanese}, ".X.X OOXX")
	if play(t, g, strings.Repeat("a9 c9 b9 pass ", 4)); g.Void() || g.Prisoners(weiqi.White) != 8 {
		t.Error("one player can void a game alone")
	}
}

func TestBadSettingsAreNamed(t *testing.T) {
	corner := points(t, "a1")
	for want, s := range map[string]weiqi.Settings{
		"bad-size":     {Size: 15, Rules: weiqi.Chinese},
		"bad-rules":    {Size: 9},
		"bad-komi":     {Size: 9, Rules: weiqi.Chinese, Komi: math.NaN()},
		"bad-handicap": {Size: 9, Rules: weiqi.Chinese, Handicap: 10},
		"bad-setup":    {Size: 9, Rules: weiqi.Chinese, Black: corner, White: points(t, "a2", "b1")},
		"occupied":     {Size: 9, Rules: weiqi.Chinese, Black: corner, White: corner},
		"off-board":    {Size: 9, Rules: weiqi.Chinese, Black: []weiqi.Point{weiqi.Pass}},
	} {
		if _, err := weiqi.New(s); refusal(err).Code != want {
			t.Errorf("%v, want %s", err, want)
		}
	}
}

func TestLabelsSkipI(t *testing.T) {
	p, err := weiqi.ParseLabel("k10", 19)
	_, withI := weiqi.ParseLabel("I5", 19)
	if err != nil || p.String() != "j10" || p.Label() != "K10" || refusal(withI).Code != weiqi.CodeBadPoint {
		t.Error(p, err, withI)
	}
}
