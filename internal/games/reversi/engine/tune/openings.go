package tune

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/herna-hall/herna/internal/games/reversi/engine/search"
	"github.com/herna-hall/herna/rules/reversi"
)

func spell(moves []reversi.Square) string {
	names := make([]string, len(moves))
	for i, move := range moves {
		names[i] = move.String()
	}
	return strings.Join(names, " ")
}

// firstMove stands for all four, which are alike.
var firstMove = reversi.SquareAt(5, 4)

// Balanced gives so many random lines of eight moves, no two to the same position under any
// symmetry, that a search of the depth finds within two discs of even.
func Balanced(ctx context.Context, searcher *search.Searcher, count, depth int, random *rand.Rand) (lines []string) {
	seen := map[reversi.Board]bool{}
	for len(lines) < count && ctx.Err() == nil {
		b, line := reversi.Start().After(firstMove), []reversi.Square{firstMove}
		for len(line) < 8 && b.Moves() != 0 {
			move := anyMove(b, random)
			b, line = b.After(move), append(line, move)
		}
		within := func(discs, depth int) bool {
			value := searcher.Search(ctx, b, search.Limits{Depth: depth}).Scores[0].Value
			return max(value, -value) <= discs*search.Disc
		}
		canonical, _ := b.Canonical()
		if !seen[canonical] && b.Moves().Count() > 1 && within(3, depth/3) && within(2, 2*depth/3) && within(2, depth) {
			lines = append(lines, spell(line))
		}
		seen[canonical] = true
	}
	slices.Sort(lines)
	return lines
}

// Book gives the lines of a book of so many positions, each searched to the depth. It
// grows where play is likeliest: after few moves, which have given away little.
func Book(ctx context.Context, searcher *search.Searcher, positions, depth int) (lines []string) {
	const (
		followed = 4 * search.Disc // a move that loses more leaves the book
		played   = search.Disc / 2 // a move that loses more is only answered
		perMove  = search.Disc / 2
	)
	type leaf struct {
		board reversi.Board
		line  []reversi.Square
		cost  int
	}
	leaves, seen := []leaf{{board: reversi.Start()}}, map[reversi.Board]bool{}
	for len(lines) < positions && len(leaves) > 0 && ctx.Err() == nil {
		slices.SortStableFunc(leaves, func(a, b leaf) int { return a.cost - b.cost })
		l := leaves[0]
		leaves = leaves[1:]
		canonical, _ := l.board.Canonical()
		if seen[canonical] {
			continue
		}
		seen[canonical] = true
		var good []reversi.Square
		scores := searcher.Search(ctx, l.board, search.Limits{Depth: depth, Within: followed}).Scores
		for _, score := range scores {
			loss := scores[0].Value - score.Value
			if loss <= played {
				good = append(good, score.Move)
			}
			leaves = append(leaves, leaf{l.board.After(score.Move), append(slices.Clip(l.line), score.Move), l.cost + loss + perMove})
		}
		lines = append(lines, spell(l.line)+": "+spell(good))
	}
	slices.Sort(lines)
	return lines
}
