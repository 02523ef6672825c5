package board

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/herna-hall/herna/internal/games/five/engine/network"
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
			var captures Set
			most := b.Captures(b.Turn(), &captures)
			for _, p := range b.Empties(nil) {
				us, pairs := b.Turn(), g.Pairs(g.Prompt().Colour)
				if err := g.Apply(stone(p)); err != nil {
					t.Fatal(err)
				}
				end, took := g.Outcome().End, g.Pairs(rules.Black+rules.Colour(us))-pairs
				if (b.Threat(us, p) == Five) != (end == rules.EndFive) || b.Forbidden(p) != (end == rules.EndFoul) ||
					rule == Pente && (b.Takes(us, p) != took || captures.Has(p) != (took > 0) || most < took) {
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
				if b.Play(p); p%3 == 0 {
					b.Value()
				}
				b.Undo()
			}
			fresh := New(rule, b.Size())
			for _, p := range fresh.Empties(nil) {
				if colour := g.At(stone(p).At); colour != rules.None {
					fresh.Put(Colour(colour-rules.Black), p)
				}
			}
			x, y := *b.now, *fresh.now
			x.counts[Black][Quiet], x.counts[White][Quiet] = y.counts[Black][Quiet], y.counts[White][Quiet]
			if x.hash != y.hash || x.counts != y.counts || x.fours != y.fours || b.lines != fresh.lines ||
				b.cells != fresh.cells || b.pairLines != fresh.pairLines {
				t.Fatalf("%s %v", g.Variant(), g.Actions())
			}
			// The pool is asked for only now and then, so that it has several moves to catch up with.
			if fresh.now.near = x.near; x.hash%3 == 0 && (*b.listen() != *fresh.listen() || b.field.Voices != fresh.field.Voices) {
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

func TestInGomokuTheColoursAreAlike(t *testing.T) {
	crowdedGames(t, Exact, 2, func(b *Board, g *rules.Game) {
		exchanged := New(Exact, b.Size())
		exchanged.SetTurn(White)
		for _, p := range b.Moves() {
			exchanged.Play(p)
		}
		if points := b.Candidates(nil); b.Value() != exchanged.Value() || !slices.Equal(b.Promises(nil, points), exchanged.Promises(nil, points)) {
			t.Fatalf("%v: %d for one colour, and %d for the other", g.Actions(), b.Value(), exchanged.Value())
		}
	})
}

func TestEveryRulesRowsFitTheTable(t *testing.T) {
	for rule, variant := range variants {
		if rows := network.FirstLine + len(Lines(rule)); rows > mostRows {
			t.Errorf("%s has %d rows", variant, rows)
		}
	}
}

func BenchmarkMove(b *testing.B) {
	board := New(Exact, 15)
	for _, p := range []Point{At(7, 7), At(8, 8), At(6, 8), At(8, 6), At(8, 7), At(6, 7), At(5, 9), At(9, 7)} {
		board.Play(p)
	}
	board.Value()
	points := board.Candidates(nil)
	for i := 0; b.Loop(); i++ {
		board.Play(points[i%len(points)])
		board.Value()
		board.Undo()
	}
}
