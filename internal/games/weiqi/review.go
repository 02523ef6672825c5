package weiqi

import (
	"context"
	"math"
	"sync"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games/weiqi/engine"
	"github.com/herna-hall/herna/rules/weiqi"
)

const (
	// reviewWork, divided by the points of the board, is the playouts for each position.
	reviewWork  = 240_000
	betterMoves = 4
)

// verdict is what the engine makes of one position, for Black.
type verdict struct {
	chance, lead float64
	line         []weiqi.Point
}

type reviewer struct {
	settings weiqi.Settings
	moves    []weiqi.Point
	final    *position

	sync.Mutex
	verdicts []verdict // of the start and the position after each move, as far as studied
}

func review(final game.Position, _ string) game.Reviewer {
	p := final.(*position)
	return &reviewer{settings: p.game.Settings(), moves: p.game.Moves(), final: p}
}

func (r *reviewer) after(moves int) *weiqi.Game {
	g, _, _ := weiqi.Replay(r.settings, r.moves[:moves]) // they were legal before
	return g
}

func (r *reviewer) studied() []verdict {
	r.Lock()
	defer r.Unlock()
	return r.verdicts
}

func (r *reviewer) Study(ctx context.Context, length time.Duration) (progress game.Progress, err error) {
	total := len(r.moves) + 1
	if len(r.studied()) < total {
		err = engine.Shared.With(ctx, func(e *engine.Engine) {
			for until := time.Now().Add(length); ctx.Err() == nil; {
				if next := len(r.studied()); next == total {
					return
				} else if r.study(ctx, e, next); time.Now().After(until) {
					return
				}
			}
		})
	}
	verdicts := r.studied()
	if progress = (game.Progress{Done: len(verdicts), Total: total}); progress.Done == total {
		progress.Review = r.findings(verdicts)
	}
	return progress, err
}

// study searches without the lock. Of two readers who study the same position, the first to finish counts.
func (r *reviewer) study(ctx context.Context, e *engine.Engine, moves int) {
	v := verdict{chance: 0.5}
	switch g := r.after(moves); {
	case g.Void():
	case moves == len(r.moves) && r.final.counted:
		v.lead = r.final.marking.count.Margin()
		v.chance += max(-0.5, min(0.5, v.lead))
	default:
		found := e.Analyse(ctx, g, game.Effort{Nodes: reviewWork / (g.Size() * g.Size())})
		if v = (verdict{found.WinRate, found.Lead, found.Line}); g.Turn() == weiqi.White {
			v.chance = 1 - v.chance
		}
	}
	r.Lock()
	defer r.Unlock()
	if ctx.Err() == nil && len(r.verdicts) == moves {
		r.verdicts = append(r.verdicts, v)
	}
}

func (r *reviewer) findings(verdicts []verdict) *game.Review {
	review, g := &game.Review{Unit: "points"}, r.after(0)
	for i, v := range verdicts {
		review.Chances = append(review.Chances, int(math.Round(100*v.chance)))
		review.Leads = append(review.Leads, game.Lead{By: halves(v.lead), Exact: i == len(r.moves) && r.final.counted})
		if i == len(r.moves) {
			break
		}
		lost := v.lead - verdicts[i+1].lead
		if g.Turn() == weiqi.White {
			lost = -lost
		}
		// Less than this is within the noise of the playouts.
		if lost >= float64(g.Size())/3 && len(v.line) > 0 && v.line[0] != r.moves[i] {
			better := game.Begin(positionOf(g).AsRecord())
			_, _ = better.Follow(weiqi.Names(v.line[:min(betterMoves, len(v.line))])...) // those before a refusal stand
			review.Losses = append(review.Losses, game.Loss{
				Mistake: game.Mistake{Move: i + 1, Played: r.moves[i].String(), Better: better.Moves}, Lead: game.Lead{By: math.Round(lost)}, Stones: better.Packed,
			})
		}
		_, _ = g.Play(r.moves[i]) // it was legal here before
	}
	return review
}
