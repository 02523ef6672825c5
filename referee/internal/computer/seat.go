package computer

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/referee/internal/room"
	"github.com/herna-hall/herna/referee/internal/table"
	"github.com/herna-hall/herna/store/played"
)

const (
	longestThought = 2500 * time.Millisecond
	// shortestThought lets a person see their own stone land before the reply.
	shortestThought = 350 * time.Millisecond
	// drawnAfter is the length of game at which the computer accepts a draw, unless half the board is less.
	drawnAfter = 100
	// askAgain is how often the store is asked about an opponent who plays a rated game in another room.
	askAgain = time.Second
)

// computerSeat is what the computer is doing at one table.
type computerSeat struct {
	stop    context.CancelFunc // set while it is thinking
	step    int64              // of the position that it is thinking about
	waiting time.Time          // since when, for its opponent to return from an outage
	held    time.Time          // until when, since its move would be advice
}

// current tells whether the position that it thought about still waits for it.
func (s *computerSeat) current(t *room.Table) bool {
	return t.Playing() && t.Step == s.step && t.Game.Paused() == ""
}

func (s *computerSeat) stopThinking() {
	if s.stop != nil {
		s.stop()
		s.stop = nil
	}
}

func (c *computer) leave(t *room.Table) {
	if s := c.seats[t]; s != nil {
		s.stopThinking()
		delete(c.seats, t)
	}
}

// attend does whatever the table now asks of the computer. Publishing brings it back here.
func (c *computer) attend(t *room.Table) {
	s := c.seats[t]
	if s == nil || c.h.Stopping() {
		return
	}
	h, seat := c.h, seatOfComputer(t)
	if seat == table.NoSeat {
		c.leave(t)
		return
	}
	held := c.opponentPlaysRated(t, 1-seat)
	if held || !s.current(t) {
		s.stopThinking()
	}
	me, shown := t.Seats[seat].Person, t.Shown.Seats[seat]
	switch proposal := t.Shown.Proposal; {
	case !t.Playing():
		if t.Seats[seat].Ready || t.Stored != nil || !hasEngine(t.Settings.Game) {
			return
		}
		t.Seats[seat].Ready = true // for a rematch
	case proposal != nil && proposal.By != me.Nick:
		answer := "yes"
		if proposal.Kind == "draw" && len(t.Shown.Moves) < min(drawnAfter, t.Shown.Size*t.Shown.Size/2) {
			answer = "no"
		}
		if t.Answer(h.Now(), me, proposal.Kind, answer) != nil {
			return
		}
	case t.Game.Paused() != "" && t.Game.Decider() == seat:
		if !c.opponentIsBack(t, s, 1-seat) {
			return
		}
		t.Back(h.Now(), me)
	case shown != nil && shown.Away > 0: // a restart marks everybody away
		t.Back(h.Now(), me)
	default:
		s.waiting = time.Time{}
		if t.Game.Decider() == seat && t.Game.Awaits(seat) && s.stop == nil && !held && !h.Now().Before(s.held) {
			c.think(t, s, seat)
		}
		return
	}
	h.Publish(t)
}

// opponentPlaysRated holds the computer's move: its replies to moves copied
// from a rated game would be hints, whichever of the two games began first.
func (c *computer) opponentPlaysRated(t *room.Table, seat int) bool {
	seated := t.Seats[seat].Person
	if seated == nil {
		return false
	}
	opponent := c.h.Person(seated.ID)
	return opponent != nil && playsRated(opponent)
}

// wouldAdvise tells whether the computer's move would be a hint: for an opponent with a rated game in another room,
// or in the position of anybody's. It is false if the store cannot say at once, since the computer's clock is running.
func (c *computer) wouldAdvise(ctx context.Context, account int64, position game.Position) bool {
	asking, cancel := context.WithTimeout(ctx, askAgain)
	defer cancel()
	rated, err := played.PlaysRated(asking, c.h.Config().Store, account)
	if err == nil && !rated {
		rated, err = c.guard.InPlay(asking, position.Key())
	}
	if err != nil && ctx.Err() == nil {
		c.h.Config().Log.Warn().Err(err).Msg("cannot tell whether the computer's move would help in a rated game")
	}
	return rated
}

// opponentIsBack keeps the computer from ending an outage's pause, and so
// starting the other clock, before it has heard from the other player.
func (c *computer) opponentIsBack(t *room.Table, s *computerSeat, seat int) bool {
	if !c.h.Playable() || s.waiting.IsZero() {
		s.waiting = time.Now()
		return false
	}
	opponent := t.Seats[seat].Person
	return opponent == nil || c.h.Person(opponent.ID).HeardSince(s.waiting)
}

func (c *computer) think(t *room.Table, s *computerSeat, seat int) {
	h, me, engine, position, step := c.h, t.Seats[seat].Person, t.Game.Module.Engine, t.Game.Position(), t.Step
	level, _ := strconv.Atoi(strings.TrimPrefix(me.Nick, computerNick))
	effort := game.Effort{Level: max(1, min(level, game.Levels)), Time: longestThought}
	if settings := t.Game.Settings; settings.Timed() {
		effort.Time = min(effort.Time, settings.Allot(t.Game.Left(seat, h.Now())))
	}
	ctx, stop := context.WithCancel(h.Context())
	s.stop, s.step = stop, step
	opponent := t.Game.Players[1-seat].ID
	h.Background(func(context.Context) func() {
		earliest := time.After(min(shortestThought, effort.Time/4))
		if c.wouldAdvise(ctx, opponent, position) {
			return func() {
				if ctx.Err() == nil {
					s.stopThinking()
					s.held = h.Now().Add(askAgain)
				}
			}
		}
		action := engine.Decide(onBehalfOf(ctx, c.h.Config().Store, opponent), position, effort)
		select {
		case <-earliest:
		case <-ctx.Done():
		}
		return func() {
			if ctx.Err() == nil && s.current(t) && !h.Stopping() {
				c.play(t, s, me, action)
			}
		}
	})
}

func (c *computer) play(t *room.Table, s *computerSeat, me *table.Person, action string) {
	h := c.h
	s.stopThinking()
	if action == game.Resign {
		_ = t.Resign(h.Now(), me, nil) // it is seated in a running game
	} else if err := t.Act(h.Now(), me, s.step, action); err != nil && !errors.Is(err, wire.OutOfTime) {
		// Once its flag has fallen, the table ends the game. Any other refusal would only be repeated.
		h.Config().Log.Error().Err(err).Str("game", t.Game.Code).Str("action", action).Msg("the computer's action was refused; it resigns")
		_ = t.Resign(h.Now(), me, nil) // it is seated in a running game
	}
	h.Publish(t)
}
