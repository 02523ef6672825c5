package explorer

import (
	"bufio"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"

	"github.com/herna-hall/herna/rules"
)

const generatedPlayers = 5000

var generatedOpenings = []string{"swap2", "swap2", "none", "swap"}

// skewed draws the low numbers most often, as the busiest players play most games.
func skewed(random *rand.Rand, below int) int {
	x := random.Float64()
	return int(x * x * x * float64(below))
}

// generated is a legal game of gomoku of up to 20 to 60 moves, and the same each time. Its first twelve follow
// a book in which each position's favourite is played in half of the games, the next in a quarter, and so on.
func generated(number int) (moves []string, random *rand.Rand) {
	random = rand.New(rand.NewPCG(uint64(number), 1))
	g, _ := rules.New(rules.Gomoku, rules.NoOpening)
	points, line, length := []rules.Point{{X: 7, Y: 7}}, uint64(1), 20+random.IntN(41)
	_ = g.Apply(rules.Action{Kind: rules.Place, At: points[0]})
	for tries := 0; len(points) < length && !g.Outcome().Over && tries < 10_000; tries++ { // a corner may fill up
		draw := random.Uint64()
		if len(points) < 12 {
			for line *= 31; random.IntN(2) == 0; {
				line++
			}
			draw = rand.NewPCG(line, 2).Uint64()
		}
		near := points[len(points)-1-int(draw>>32)%min(len(points), 6)]
		at := rules.Point{X: near.X + int(draw%5) - 2, Y: near.Y + int(draw/5%5) - 2}
		if at.On(g.Size()) && g.At(at) == rules.None && g.Apply(rules.Action{Kind: rules.Place, At: at}) == nil {
			points = append(points, at)
		}
	}
	mirrored, transposed := random.IntN(2) == 0, random.IntN(2) == 0
	for _, at := range points {
		if mirrored {
			at.X = g.Size() - 1 - at.X
		}
		if transposed {
			at.X, at.Y = at.Y, at.X
		}
		moves = append(moves, at.String())
	}
	return moves, random
}

// writeGenerated writes games in the hall's text format.
func writeGenerated(to io.Writer, first, beyond int) error {
	out := bufio.NewWriter(to)
	for number := first; number < beyond; number++ {
		moves, random := generated(number)
		fmt.Fprintf(out, "[Format \"Herna 1\"]\n[Game \"gomoku\"]\n[Opening %q]\n[Event \"Open %d\"]\n[Black \"Player %d\"]\n[White \"Player %d\"]\n\n%s %s\n\n",
			generatedOpenings[random.IntN(len(generatedOpenings))], number/500, skewed(random, generatedPlayers), skewed(random, generatedPlayers),
			strings.Join(moves, " "), []string{"1-0", "1-0", "0-1", "0-1", "1/2-1/2"}[random.IntN(5)])
	}
	return out.Flush()
}
