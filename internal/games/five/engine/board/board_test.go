package board

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/herna-hall/herna/rules"
)

var variants = map[Rule]rules.Variant{Exact: rules.Gomoku, Freestyle: rules.Freestyle, Renju: rules.Renju, Pente: rules.Pente}

func stone(p Point) rules.Action { return rules.Action{At: rules.Point{X: p.X(), Y: p.Y()}} }

// crowdedGames calls visit at each position of random games that avoid every
// ending, in a corner of the board, so that dense shapes and edges abound.
func crowdedGames(t *testing.T, rule Rule, games int, visit func(*Board, *rules.Game)) {
	t.Helper()
	random := rand.New(rand.NewPCG(uint64(rule), 1))
	for range games {
		g, err := rules.NewFrom(rules.Setup{Variant: variants[rule], Size: 9, Black: []rules.Point{{X: 4, Y: 4}}, Next: rules.White})
		if err != nil {
			t.Fatal(err)
		}
		b := New(rule, g.Size())
		b.Play(At(4, 4))
		for range 60 {
			points := b.Candidates(nil)
			p := points[random.IntN(len(points))]
			if err := g.Apply(stone(p)); err != nil {
				t.Fatal(err)
			}
			if g.Outcome().Over {
				g.Undo()
				continue
			}
			b.Play(p)
			visit(b, g)
		}
	}
}

func TestWinsFoulsAndCapturesAgreeWithTheRules(t *testing.T) {
	for rule := range variants {
		ends := map[string]int{}
		crowdedGames(t, rule, 12, func(b *Board, g *rules.Game) {
			for _, p := range b.Empties(nil) {
				us, pairs := b.Turn(), g.Pairs(g.Prompt().Colour)
				if err := g.Apply(stone(p)); err != nil {
					t.Fatal(err)
				}
				end, took := g.Outcome().End, g.Pairs(rules.Black+rules.Colour(us))-pairs
				if (b.Threat(us, p) == Five) != (end == rules.EndFive) || b.Forbidden(p) != (end == rules.EndFoul) ||
					rule == Pente && int(b.Contacts(p)[us].Takes) != took {
					t.Fatalf("%s %v: the rules say %q and %d pairs", g.Variant(), g.Actions(), end, took)
				}
				ends[end]++
				g.Undo()
			}
		})
		if wins, fouls := ends[rules.EndFive], ends[rules.EndFoul]; wins == 0 || rule == Renju && fouls == 0 {
			t.Errorf("%s: only %d wins and %d fouls were met", variants[rule], wins, fouls)
		}
	}
}

func TestIncrementalStateEqualsAFreshBoard(t *testing.T) {
	for rule := range variants {
		crowdedGames(t, rule, 3, func(b *Board, g *rules.Game) {
			for _, p := range b.Candidates(nil) {
				b.Play(p)
				b.Undo()
			}
			fresh := New(rule, b.Size())
			for _, p := range fresh.Empties(nil) {
				if colour := g.At(stone(p).At); colour != rules.None {
					fresh.Put(Colour(colour-rules.Black), p)
				}
			}
			if x, y := b.now, fresh.now; x.hash != y.hash || x.values != y.values || x.counts != y.counts || x.fours != y.fours || b.lines != fresh.lines {
				t.Fatalf("%s %v", g.Variant(), g.Actions())
			}
		})
	}
}

func TestDefencesAreExactlyTheMovesThatStopAnOpenFour(t *testing.T) {
	for _, rule := range []Rule{Exact, Freestyle, Renju} {
		threats := 0
		crowdedGames(t, rule, 15, func(b *Board, g *rules.Game) {
			us, them := b.Turn(), b.Turn().Other()
			if !b.Threatened() || b.Count(them, Five) > 0 {
				return
			}
			threats++
			defences := b.Defences(nil)
			for _, p := range b.Empties(nil) {
				holds := b.Threat(us, p) >= Four
				b.Play(p)
				stopped := b.Count(them, OpenFour) == 0
				b.Undo()
				// In renju a block may also lift a foul, and so open another four.
				if listed := slices.Contains(defences, p); (holds || stopped) && !listed || listed && !holds && !stopped && rule != Renju {
					t.Fatalf("%s %v: %v listed is %v", g.Variant(), g.Actions(), stone(p), listed)
				}
			}
		})
		if threats < 10 {
			t.Errorf("%s: only %d threats were met", variants[rule], threats)
		}
	}
}

// The tuner fits the terms and the search reads the tables, so the two must mean the same.
func TestTablesSumTheTunersTerms(t *testing.T) {
	sum := func(b *Board, terms []int, scale int) (total int) {
		for _, i := range terms {
			total += int(Tuned().Weights.For(b.Rule(), b.Turn())[i])
		}
		return total * scale / 1000
	}
	for _, rule := range []Rule{Exact, Renju} {
		crowdedGames(t, rule, 3, func(b *Board, _ *rules.Game) {
			if off := b.Value() - sum(b, b.ValueTerms(nil), ValueScale); max(off, -off) > 25 {
				t.Fatalf("the value %d is off by %d, more than rounding explains", b.Value(), off)
			}
			for _, m := range b.Promises(nil, b.Candidates(nil)) {
				if off := m.Promise() - sum(b, b.PromiseTerms(nil, m.Point()), PromiseScale); max(off, -off) > 3 && m.Promise() < 100 {
					t.Fatalf("the promise %d is off by %d", m.Promise(), off)
				}
			}
		})
	}
}
