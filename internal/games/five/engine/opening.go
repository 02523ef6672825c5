package engine

import (
	"cmp"
	"context"
	"slices"

	"github.com/herna-hall/herna/internal/games/five/engine/board"
	"github.com/herna-hall/herna/rules"
)

// even is the greatest score at which a position is taken to be balanced.
const even = 40

// open takes the decisions peculiar to openings. It leaves a stone to the
// caller when the best one is wanted.
func (e *Engine) open(ctx context.Context, g *rules.Game, b *board.Board, effort Effort) (rules.Action, bool) {
	prompt := g.Prompt()
	switch {
	case prompt.Kind == rules.Choose:
		return rules.Action{Kind: rules.Choose, Choice: e.choose(ctx, g, b, effort)}, true
	case prompt.Kind == rules.Declare:
		fifths := e.fifths(ctx, b, prompt.Most, effort)
		return rules.Action{Kind: rules.Declare, N: 1 + slices.Index(fifths, mostEven(fifths))}, true
	case prompt.Kind == rules.Offer:
		limits := effort.limits(max(g.Declared()/2, 1))
		limits.Among = allowed(g, b)
		return rules.Action{Kind: rules.Offer, At: rulesPoint(e.searcher.Best(ctx, b, limits).Move)}, true
	case prompt.Kind == rules.Pick:
		var offers []board.Point
		for _, p := range g.Offers() {
			offers = append(offers, board.At(p.X, p.Y))
		}
		ranked := e.rank(ctx, b, offers, effort)
		return rules.Action{Kind: rules.Pick, At: rulesPoint(ranked[len(ranked)-1].at)}, true
	case !g.Settled():
		return place(e.balance(ctx, g, b, effort)), true
	}
	return rules.Action{}, false
}

// scored is a move with its worth to the side that plays it.
type scored struct {
	at    board.Point
	score int
}

func mostEven(moves []scored) scored {
	return slices.MinFunc(moves, func(a, b scored) int { return cmp.Compare(max(a.score, -a.score), max(b.score, -b.score)) })
}

// rank searches each of the moves, and puts the best first.
func (e *Engine) rank(ctx context.Context, b *board.Board, points []board.Point, effort Effort) []scored {
	ranked := make([]scored, len(points))
	for i, p := range points {
		b.Play(p)
		ranked[i] = scored{p, -e.searcher.Best(ctx, b, effort.limits(len(points)+1)).Score}
		b.Undo()
	}
	slices.SortStableFunc(ranked, func(a, b scored) int { return b.score - a.score })
	return ranked
}

// fifths ranks Black's n best fifth moves. With three stones down, it first
// supposes White's best fourth.
func (e *Engine) fifths(ctx context.Context, b *board.Board, n int, effort Effort) []scored {
	if b.Turn() == board.White {
		b.Play(e.searcher.Best(ctx, b, effort.limits(4)).Move)
		defer b.Undo()
	}
	return e.rank(ctx, b, distinct(b, n+4), effort)[:n]
}

// distinct lists up to n promising moves, of which no two are mirror images.
func distinct(b *board.Board, n int) []board.Point {
	moves := b.Promises(nil, b.Empties(nil))
	slices.Sort(moves)
	var points []board.Point
	seen := map[string]bool{}
	for _, m := range slices.Backward(moves) {
		if len(points) == n {
			break
		}
		b.Play(m.Point())
		if key, _ := canonical(b); !seen[key] {
			seen[key] = true
			points = append(points, m.Point())
		}
		b.Undo()
	}
	return points
}

func (e *Engine) choose(ctx context.Context, g *rules.Game, b *board.Board, effort Effort) rules.Choice {
	choices := g.Prompt().Choices
	if slices.Contains(choices, rules.ChooseOffer) {
		// Offering is the only way to keep a lead: any other fifth move can be swapped.
		offering := g.Clone()
		if offering.Apply(rules.Action{Kind: rules.Choose, Choice: rules.ChooseOffer}) == nil {
			if n := offering.Declared(); e.fifths(ctx, b, n, effort)[n-1].score > 0 {
				return rules.ChooseOffer
			}
		}
		return rules.ChooseBlack // and with it the right to place a balanced stone
	}
	switch lead := e.blacksLead(ctx, g, b, effort); {
	case slices.Contains(choices, rules.ChooseAddTwo) && max(lead, -lead) < even/4:
		return rules.ChooseAddTwo
	case lead > 0:
		return rules.ChooseBlack
	}
	return rules.ChooseWhite
}

// blacksLead scores the position for Black, who may owe several fifth moves.
func (e *Engine) blacksLead(ctx context.Context, g *rules.Game, b *board.Board, effort Effort) int {
	n := g.Declared()
	if g.Opening() == rules.RIF {
		n = 2
	}
	if n > 0 && len(g.Moves()) < 5 {
		return e.fifths(ctx, b, n, effort)[n-1].score
	}
	_, score, known := e.Book.lookUp(b, e.random)
	if !known {
		score = e.searcher.Best(ctx, b, effort.limits(1)).Score
	}
	if b.Turn() == board.White {
		return -score
	}
	return score
}

// balance places a stone after which the opponent may swap, so that neither
// colour should be the better.
func (e *Engine) balance(ctx context.Context, g *rules.Game, b *board.Board, effort Effort) board.Point {
	if p, ok := e.Book.towardsBalance(g, e.random); ok {
		return p
	}
	points := allowed(g, b)
	e.random.Shuffle(len(points), func(i, j int) { points[i], points[j] = points[j], points[i] })
	if g.Prompt().Left > 1 || len(points) == 1 {
		if i := slices.IndexFunc(points, func(p board.Point) bool { return board.Relate(p, b.Last()) != 0 }); i >= 0 {
			return points[i]
		}
		return points[0]
	}
	// A glance at as many points as the effort allows leaves a dozen for a proper look.
	if nodes := effort.limits(1).Nodes; nodes > 0 {
		points = points[:min(len(points), 16+nodes/20)]
	}
	glances := e.rank(ctx, b, points, Effort{Level: effort.Level, Nodes: effort.limits(3).Nodes, Time: effort.Time / 3})
	slices.SortStableFunc(glances, func(a, b scored) int { return max(a.score, -a.score) - max(b.score, -b.score) })
	points = points[:min(len(points), 12)]
	for i := range points {
		points[i] = glances[i].at
	}
	effort.Time /= 2
	return mostEven(e.rank(ctx, b, points, effort)).at
}
