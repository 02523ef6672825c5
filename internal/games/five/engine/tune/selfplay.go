// Package tune trains the engine's network on its own games.
package tune

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/herna-hall/herna/internal/games/five/engine/board"
	"github.com/herna-hall/herna/internal/games/five/engine/search"
)

// mostTurns ends a game that neither side can win.
const mostTurns = 120

func sizeOf(rule board.Rule) int {
	if rule == board.Pente {
		return 19
	}
	return 15
}

// Game is one game of self-play.
type Game struct {
	Rule    board.Rule    `json:"rule"`
	Opening []board.Point `json:"opening"`
	Turns   []Turn        `json:"turns"`
}

// Turn is what a search found, and what was then played.
type Turn struct {
	Best   board.Point `json:"b"`
	Score  int         `json:"s"`
	Played board.Point `json:"p"`
}

// Play plays one game from a random opening until a search sees its end. Now
// and then it strays from the best move, as the lines inside a search do.
func Play(ctx context.Context, model *board.Model, s *search.Searcher, rule board.Rule, nodes int, random *rand.Rand) Game {
	s.Forget()
	game := Game{Rule: rule, Opening: Opening(model, rule, random)}
	b := game.start(model)
	for len(game.Turns) < mostTurns && ctx.Err() == nil {
		found := s.Best(ctx, b, search.Limits{Nodes: nodes, Thrifty: true})
		if found.Move == board.Pass {
			break
		}
		turn := Turn{found.Move, found.Score, found.Move}
		if found.Score >= search.Win-7 || found.Score <= -search.Win+6 {
			game.Turns = append(game.Turns, turn)
			break
		}
		// The side that is ahead strays more, which keeps games in the balance.
		if moves := b.Promises(nil, choices(b)); !forced(b) && len(moves) > 1 && random.IntN(100) < 5+max(0, min(found.Score, 600)-200)/12 {
			slices.Sort(moves)
			turn.Played = moves[len(moves)-1-random.IntN(min(len(moves), 8))].Point()
		}
		game.Turns = append(game.Turns, turn)
		b.Play(turn.Played)
	}
	return game
}

// Opening scatters a few stones somewhere on the board, with no side far ahead.
func Opening(model *board.Model, rule board.Rule, random *rand.Rand) []board.Point {
	b := model.NewBoard(rule, sizeOf(rule))
	margin := 2
	if rule == board.Pente { // its games begin on the centre
		margin = 7
	}
	for {
		var stones []board.Point
		x, y, reach := margin+random.IntN(b.Size()-2*margin), margin+random.IntN(b.Size()-2*margin), 2+random.IntN(3)
		for count := 3 + random.IntN(4); len(stones) < count; {
			if px, py := x-reach+random.IntN(2*reach+1), y-reach+random.IntN(2*reach+1); b.IsEmpty(px, py) {
				stones = append(stones, board.At(px, py))
				b.Play(board.At(px, py))
			}
		}
		if value := b.Value(); max(value, -value) < board.ValueScale || random.IntN(20) == 0 {
			return stones
		}
		for range stones {
			b.Undo()
		}
	}
}

func (g *Game) start(model *board.Model) *board.Board {
	b := model.NewBoard(g.Rule, sizeOf(g.Rule))
	for _, p := range g.Opening {
		b.Play(p)
	}
	return b
}

func forced(b *board.Board) bool {
	return b.Count(board.Black, board.Five)+b.Count(board.White, board.Five)+b.Count(b.Turn(), board.OpenFour) > 0
}

// choices lists the points that a search would choose from.
func choices(b *board.Board) []board.Point {
	if b.MustDefend() {
		return b.Defences(nil)
	}
	return b.Candidates(nil)
}
