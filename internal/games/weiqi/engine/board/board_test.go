package board

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/herna-hall/herna/rules/weiqi"
)

func ruled(p Point) weiqi.Point {
	x, y := p.XY()
	return weiqi.Point{X: x, Y: y}
}

func TestRandomGamesAgreeWithTheRules(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, size := range []int{9, 9, 9, 9, 13, 19} {
		g, err := weiqi.New(weiqi.Settings{Size: size, Rules: weiqi.Japanese})
		b := New(size)
		for move := 0; move < 2*size*size && err == nil && !g.Void(); move++ {
			if move%(size*size/40) == 0 {
				compare(t, b, g)
			}
			p := b.Empties()[random.IntN(len(b.Empties()))]
			if legal := g.Check(ruled(p)) == nil; legal != b.Legal(p) {
				t.Fatalf("%v is legal: %v, after %v", ruled(p), legal, g.Moves())
			} else if legal {
				foreseen := b.LibertiesAfter(p, b.Turn)
				if b.Play(p); b.Taken < 2 && foreseen != min(3, b.Liberties(p)) {
					t.Fatalf("%v was to have %d liberties, after %v", ruled(p), foreseen, g.Moves())
				}
				_, err = g.Play(ruled(p))
			}
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}

func compare(t *testing.T, b *Board, g *weiqi.Game) {
	for p := range b.All {
		right := int(b.At(p)) == int(g.At(ruled(p))) && slices.Contains(b.Empties(), p) == (b.At(p) == Empty)
		for step := range Steps {
			right = right && b.Code(p).At(step) == b.At(p.Step(step))
		}
		if b.Chain(p) == p {
			stones, liberties := g.Chain(ruled(p))
			right = right && b.Stones(p) == len(stones) && b.Liberties(p) == len(liberties)
			if len(liberties) == 1 {
				right = right && ruled(b.LastLiberty(p)) == liberties[0]
			} else if len(liberties) == 2 {
				one, another := b.BothLiberties(p)
				right = right && slices.Equal([]weiqi.Point{ruled(one), ruled(another)}, liberties)
			}
		}
		if !right {
			t.Fatalf("%v is wrong after %v", ruled(p), g.Moves())
		}
	}
}

func TestALadderWorksUntilAStoneBreaksIt(t *testing.T) {
	b, prey, atari := New(19), At(3, 3), At(4, 3)
	b.Put(prey, White)
	for _, p := range []Point{At(2, 3), At(3, 2), At(2, 4)} {
		b.Put(p, Black)
	}
	var ladders Ladders
	if b.Put(At(3, 15), White); !ladders.Catches(b, prey, atari) || ladders.Catches(b, prey, At(3, 4)) {
		t.Error("only the atari from the right catches")
	}
	if b.Put(At(15, 15), White); ladders.Catches(b, prey, atari) {
		t.Error("the ladder is broken")
	}
}

func TestWhichSpacesMakeOneEye(t *testing.T) {
	for name, c := range map[string]struct {
		space []Point
		want  bool
	}{
		"bent three":    {[]Point{At(1, 1), At(0, 1), At(1, 0)}, true},
		"pyramid":       {[]Point{At(1, 1), At(0, 1), At(1, 0), At(2, 1)}, true},
		"bulky five":    {[]Point{At(1, 1), At(0, 1), At(1, 0), At(0, 0), At(2, 1)}, true},
		"rabbity six":   {[]Point{At(1, 1), At(0, 1), At(1, 0), At(0, 0), At(2, 1), At(1, 2)}, true},
		"straight four": {[]Point{At(0, 0), At(1, 0), At(2, 0), At(3, 0)}, false},
		"six in a box":  {[]Point{At(0, 0), At(1, 0), At(2, 0), At(0, 1), At(1, 1), At(2, 1)}, false},
	} {
		if vital, ok := killable(c.space); ok != c.want || ok && vital != c.space[0] {
			t.Errorf("%s: %v at %v", name, ok, ruled(vital))
		}
	}
}
