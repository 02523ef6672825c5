package weiqi

import (
	"context"
	"math"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games/weiqi/engine"
	"github.com/herna-hall/herna/rules/weiqi"
)

const (
	// judgingTime is far more than a proposal takes, so that a busy hall proposes as well as an idle one.
	judgingTime = 15 * time.Second
	// likelyOwner is how sure an estimate must be of a point to call it territory.
	likelyOwner = 0.5
)

func proposeDead(ctx context.Context, p game.Position) string {
	return proposal(engine.Shared.Judge(ctx, p.(*position).game, game.Effort{Time: judgingTime}).Dead)
}

// computer decides on the engines that the whole process shares, or on one of its own.
type computer struct {
	decider interface {
		Decide(context.Context, *weiqi.Game, game.Effort) engine.Decision
		Finish(context.Context, *weiqi.Game, game.Effort) engine.Decision
	}
}

// seeded keeps the hall's proposal, which is the same for the same position anyway.
func seeded(seed uint64) (game.Engine, func(context.Context, game.Position) string) {
	return computer{engine.New(seed)}, proposeDead
}

// obvious is the action that needs no search, if there is one.
func (p *position) obvious() string {
	switch {
	case p.marking != nil:
		return p.marking.answer()
	case p.tooLong():
		return game.Pass
	}
	return ""
}

func (c computer) Decide(ctx context.Context, at game.Position, effort game.Effort) string {
	p, decide := at.(*position), c.decider.Decide
	if action := p.obvious(); action != "" {
		return action
	}
	if p.returns > 0 { // a dispute is settled by capturing
		decide = c.decider.Finish
	}
	decision := decide(ctx, p.game, effort)
	if decision.Resign {
		return game.Resign
	}
	return decision.Move.String()
}

func (computer) Suggest(ctx context.Context, at game.Position, effort game.Effort) (action string, err error) {
	p := at.(*position)
	if action = p.obvious(); action != "" {
		return action, nil
	}
	if p.returns == mostReturns {
		err = engine.Shared.With(ctx, func(e *engine.Engine) { action = e.Finish(ctx, p.game, effort).Move.String() })
		return action, err
	}
	decision, err := engine.Shared.Suggest(ctx, p.game, effort)
	return decision.Move.String(), err
}

// advise gives the dead stones as much of the time as they need, and the move the rest.
func advise(ctx context.Context, p game.Position, inquiry game.Inquiry) (advice game.Advice, err error) {
	g, effort := p.(*position).game, inquiry.Effort
	err = engine.Shared.With(ctx, func(e *engine.Engine) {
		if inquiry.Lines > 0 {
			effort.Time = engine.Shared.Share(ctx, effort.Time)
			advice = survey(g, e.Analyse(ctx, g, effort), inquiry.Lines)
			return
		}
		began := time.Now()
		judged := e.Judge(ctx, g, effort)
		if effort.Time > 0 {
			effort.Time = max(effort.Time-time.Since(began), effort.Time/10)
		}
		advice = game.Advice{At: e.Decide(ctx, g, effort).Move.String(), Margin: moversLead(g, judged), Dead: listed(judged.Dead)}
	})
	return advice, err
}

// survey gives a search's best few moves, and the territories that its playouts suggest.
func survey(g *weiqi.Game, found engine.Analysis, lines int) game.Advice {
	advice := game.Advice{
		At: found.Moves[0].Move.String(), Margin: moversLead(g, found.Judgement), Dead: listed(found.Dead), Territory: estimate(g, found.Owner),
	}
	for _, move := range found.Moves[:min(lines, len(found.Moves))] {
		candidate := game.Candidate{Chance: game.Doubtful(int(math.Round(100 * move.WinRate)))}
		for _, at := range move.Line {
			candidate.Line = append(candidate.Line, at.String())
		}
		advice.Candidates = append(advice.Candidates, candidate)
	}
	return advice
}

func moversLead(g *weiqi.Game, judged engine.Judgement) *float64 {
	if g.Turn() == weiqi.White {
		return new(halves(-judged.Lead))
	}
	return new(halves(judged.Lead))
}

// estimate leaves out the stones that are expected to live.
func estimate(g *weiqi.Game, owner map[weiqi.Point]float64) game.Stones {
	var black, white []weiqi.Point
	for i := range g.Size() * g.Size() {
		switch at := (weiqi.Point{X: i % g.Size(), Y: i / g.Size()}); {
		case owner[at] > likelyOwner && g.At(at) != weiqi.Black:
			black = append(black, at)
		case owner[at] < -likelyOwner && g.At(at) != weiqi.White:
			white = append(white, at)
		}
	}
	return owned(black, white)
}

// halves rounds an estimate, and never to a negative zero.
func halves(points float64) float64 { return float64(int(math.Round(2*points))) / 2 }
