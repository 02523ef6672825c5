package weiqi

import (
	"errors"
	"sync/atomic"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/rules/weiqi"
)

const (
	// mostReturns is how often the players may return to play. After that, every stone counts as alive.
	mostReturns = 2
	// mostMoves ends a game that somebody will not let end: from then on the players can only pass.
	mostMoves = 1000

	codeTooLong = "too-long"
)

// position shows a game of package rules/weiqi to the hall. The opener holds Black.
type position struct {
	game      *weiqi.Game
	moves     int
	returns   int
	resumedAt int      // the number of moves at the last return
	marking   *marking // from the hall's proposal until a return to play; it stays once counted
	counted   bool
	// recorded lets play go on after two passes without a marking, as it does in a file.
	recorded bool
	// closed is worked out only for a position that is asked for its prompt, and so not during a replay.
	closed *atomic.Pointer[game.Prompt]
}

func positionOf(g *weiqi.Game) *position {
	return &position{game: g, moves: len(g.Moves()), closed: new(atomic.Pointer[game.Prompt])}
}

// AsRecord makes it a game.Recorded.
func (p *position) AsRecord() game.Position {
	clone := p.Clone().(*position)
	clone.recorded = true
	return clone
}

func (p *position) over() bool { return p.counted || p.game.Void() }

// stopped tells whether the game waits for the hall's proposal.
func (p *position) stopped() bool { return p.game.Stopped() && p.marking == nil }

func (p *position) playing() bool {
	return !p.over() && p.marking == nil && (p.recorded || !p.game.Stopped())
}

func (p *position) tooLong() bool { return p.moves >= mostMoves && !p.recorded }

func playerOf(colour weiqi.Colour) game.Player {
	if colour == weiqi.Black {
		return game.Opener
	}
	return game.Other
}

var colours = [2]weiqi.Colour{game.Opener: weiqi.Black, game.Other: weiqi.White}

func (p *position) Apply(by game.Player, action string) (game.Effect, error) {
	switch {
	case p.over():
		return game.Effect{}, game.Illegal(weiqi.CodeGameOver)
	case by == game.Hall:
		return game.Effect{}, illegal(p.hear(action))
	case p.marking != nil:
		return game.Effect{}, illegal(p.settle(by, action))
	case !p.playing() || by != playerOf(p.game.Turn()):
		return game.Effect{}, game.NotYourTurn
	}
	move, err := p.play(action)
	if err != nil {
		return game.Effect{}, illegal(err)
	}
	return game.Effect{Moves: []game.Move{move}, TurnEnded: !p.over()}, nil
}

func (p *position) play(action string) (move game.Move, err error) {
	at, err := weiqi.ParsePoint(action, p.game.Size())
	if err != nil {
		return move, err
	} else if at != weiqi.Pass && p.tooLong() {
		return move, game.Illegal(codeTooLong)
	}
	colour := p.game.Turn().String()
	captured, err := p.game.Play(at)
	if err != nil {
		return move, err
	}
	p.moves, move.Name = p.moves+1, at.String()
	p.closed.Store(nil)
	if at != weiqi.Pass {
		move.Stones = move.Stones.With(colour, move.Name).With("", weiqi.Names(captured)...)
	}
	if p.game.Stopped() && p.returns == mostReturns {
		p.marking, p.counted = &marking{}, true
		p.marking.count, err = p.game.Count(nil)
	}
	return move, err
}

// illegal words a refusal of the rules as the hall takes it.
func illegal(err error) error {
	if broken, refused := errors.AsType[*weiqi.Error](err); refused {
		return game.Illegal(broken.Code)
	}
	return err
}

func (p *position) Prompt(player game.Player) *game.Prompt {
	switch {
	case p.over():
	case player == game.Hall && p.stopped():
		return &game.Prompt{Op: game.OpPropose}
	case player != game.Hall && p.marking != nil:
		return p.promptToMark(player)
	case p.playing() && player == playerOf(p.game.Turn()):
		if p.closed.Load() == nil {
			p.closed.Store(p.promptToMove())
		}
		return p.closed.Load()
	}
	return nil
}

func (p *position) promptToMove() *game.Prompt {
	prompt := &game.Prompt{Op: game.OpMove, Pass: true, Why: map[string]string{}}
	for _, point := range p.game.Stones(weiqi.None) {
		rule, refused := errors.AsType[game.Illegal](illegal(p.game.Check(point)))
		if p.tooLong() {
			rule, refused = codeTooLong, true
		}
		if refused {
			prompt.Closed, prompt.Why[point.String()] = append(prompt.Closed, point.String()), string(rule)
		}
	}
	return prompt
}

func (p *position) OnClock() (game.Player, bool) {
	if p.marking != nil {
		return p.marking.next, false
	}
	return playerOf(p.game.Turn()), p.playing()
}

func (p *position) Colours() (game.Player, bool) { return game.Opener, true }

func (p *position) Clone() game.Position {
	clone := *p
	clone.game, clone.closed = p.game.Clone(), new(atomic.Pointer[game.Prompt])
	if p.marking != nil {
		clone.marking = new(*p.marking)
	}
	return &clone
}
