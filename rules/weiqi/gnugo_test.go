package weiqi_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/herna-hall/herna/internal/testkit/gnugo"
	"github.com/herna-hall/herna/rules/weiqi"
)

// listed writes points as GNU Go lists them, from the top left.
func listed(points []weiqi.Point) string {
	var text strings.Builder
	for end := len(points); end > 0; {
		start := slices.IndexFunc(points, func(p weiqi.Point) bool { return p.Y == points[end-1].Y })
		for _, p := range points[start:end] {
			text.WriteString(" " + p.Label())
		}
		end = start
	}
	return strings.TrimSpace(text.String())
}

// comparison plays random games in rounds of a hundred: 96 on 9 lines, 3 on 13 and one on 19.
type comparison struct {
	positions int
	refusals  map[string]int
}

func (c *comparison) run(t testing.TB, seed uint64, rules weiqi.Rules, games int) {
	t.Helper()
	random := rand.New(rand.NewPCG(seed, 0))
	commands, legal := []string{}, map[int]string{}
	for number := range games {
		size := [100]int{0: 10, 1: 4, 2: 4, 3: 4}[number%100] + 9
		g, err := weiqi.New(weiqi.Settings{Size: size, Rules: rules})
		if err != nil {
			t.Fatal(err)
		}
		commands = append(commands, fmt.Sprint("boardsize ", size), "clear_board")
		// GNU Go remembers 500 moves.
		for moves := 0; moves < min(size*size*3/2, 490) && !g.Void(); moves++ {
			allowed, move := g.Legal(), weiqi.Pass
			if len(allowed) > 0 && random.IntN(20) > 0 {
				move = allowed[random.IntN(len(allowed))]
			}
			for _, p := range g.Stones(weiqi.None) {
				if !slices.Contains(allowed, p) {
					c.refusals[refusal(g.Check(p)).Code]++
				}
			}
			legal[len(commands)] = listed(allowed)
			commands = append(commands, fmt.Sprint("all_legal ", g.Turn()), fmt.Sprint("play ", g.Turn(), " ", move.Label()))
			if _, err := g.Play(move); err != nil {
				t.Fatal(err)
			}
		}
	}
	answers := gnugo.Ask(t, rules, commands...)
	for i, ours := range legal {
		if theirs := answers[i]; ours != theirs {
			t.Fatalf("seed %d, %s, command %d: legal are %v, but for GNU Go %v", seed, rules, i, ours, theirs)
		}
	}
	c.positions += len(legal)
}

func TestLegalMovesAreThoseOfGNUGo(t *testing.T) {
	c := comparison{refusals: map[string]int{}}
	c.run(t, 1, weiqi.Japanese, 6)
	c.run(t, 2, weiqi.Chinese, 6)
	if c.refusals["suicide"] == 0 || c.refusals["ko"] == 0 {
		t.Errorf("the games met only %v", c.refusals)
	}
}

// With -benchtime 100x, that is 10,000 games.
func BenchmarkHundredGamesBesideGNUGo(b *testing.B) {
	c := comparison{refusals: map[string]int{}}
	for seed := uint64(0); b.Loop(); seed++ {
		c.run(b, seed, []weiqi.Rules{weiqi.Japanese, weiqi.Chinese}[seed%2], 100)
	}
	b.Logf("%d positions agree, with the refusals %v", c.positions, c.refusals)
}

func TestHandicapPointsAreThoseOfGNUGo(t *testing.T) {
	for _, size := range []int{9, 13, 19} {
		commands := []string{fmt.Sprint("boardsize ", size)}
		for handicap := 2; handicap <= weiqi.MaxHandicap; handicap++ {
			commands = append(commands, "clear_board", fmt.Sprint("fixed_handicap ", handicap))
		}
		answers := gnugo.Ask(t, weiqi.Japanese, commands...)
		for handicap := 2; handicap <= weiqi.MaxHandicap; handicap++ {
			theirs := answers[2*handicap-2]
			g, err := weiqi.New(weiqi.Settings{Size: size, Rules: weiqi.Japanese, Handicap: handicap})
			if err != nil || g.Turn() != weiqi.White || listed(g.Stones(weiqi.Black)) != theirs {
				t.Errorf("%d stones on %d lines: %v (%v), want %s", handicap, size, weiqi.HandicapPoints(size, handicap), err, theirs)
			}
		}
	}
}
