package engine

import (
	"context"

	"github.com/herna-hall/herna/internal/games/five/engine/search"
	"github.com/herna-hall/herna/rules"
)

// Weigh gives the best action within an effort's Time and Nodes, and tells whether it wins by force.
func (p *Pool) Weigh(ctx context.Context, g *rules.Game, effort Effort) (action rules.Action, proven bool, err error) {
	err = p.with(ctx, func(e *Engine) {
		if g.InOpening() {
			action = e.Decide(ctx, g, effort)
			return
		}
		b := replay(e.Model, g)
		found := e.study(ctx, b, search.Limits{Nodes: effort.Nodes, Time: effort.Time * 3 / 4, Among: restricted(g, b)})
		if found.Score >= search.Winning { // a selective search's win is not yet a proof
			var proof search.Result
			e.attend(b, 0)
			if proof, proven = e.searcher.Prove(ctx, b, search.Limits{Nodes: effort.Nodes, Time: effort.Time / 4}); proven {
				found = proof
			}
		}
		action = place(found.Move)
	})
	return action, proven, err
}
