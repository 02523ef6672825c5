package bot

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/rs/zerolog"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/games/match"
	"github.com/herna-hall/herna/internal/protocol/wire"
)

const (
	// The bot gives a game up when its program has failed so often.
	mostFailuresInARow, mostFailuresInAGame = 3, 10

	travelTime  = 200 * time.Millisecond // kept back from the clock, for the way to the hall
	ownThought  = 2 * time.Second        // the most for a decision of the hall's engine
	judgingTime = 45 * time.Second       // well within the time to agree on dead stones
	leastWait   = 3 * time.Second        // a restart would be no quicker
)

// mind is the program of one game. It answers one question at a time.
type mind struct {
	engine
	log      zerolog.Logger
	program  *match.Program
	speaker  match.Player
	running  bool
	failures int
}

func newMind(e engine, s wire.Settings, log zerolog.Logger) *mind {
	m := &mind{engine: e, log: log}
	m.program, m.speaker = e.player(s.Spec, s.TimeControl)
	return m
}

func (m *mind) rest() {
	m.speaker.End()
	m.running = false
}

// decide answers a snapshot's prompt before the flag falls. After an error the game is to be given up.
func (m *mind) decide(ctx context.Context, t wire.Table, flag time.Time) (action string, err error) {
	if !protocols[m.Protocol].plays(t.Settings.Game) {
		return "", fmt.Errorf("%s is not played by %s", t.Settings.Game, m.Protocol)
	}
	play, err := rebuild(t)
	if err != nil {
		return "", err
	}
	for tries := 1; ; tries++ {
		err = m.ask(ctx, play, m.wind(flag), func(ctx context.Context) (err error) {
			if action, err = m.speaker.Decide(ctx, play); err == nil {
				err = m.check(t, play, action)
			}
			return err
		})
		switch {
		case errors.Is(err, match.ErrBeyondProtocol):
			module, _ := games.Find(t.Settings.Game) // it has been replayed
			effort := game.Effort{Level: game.Levels, Time: min(m.program.Turn, ownThought)}
			action = module.Engine.Decide(ctx, play.Clone(), effort)
			m.log.Debug().Str("action", action).Msg("the hall's engine has decided what the protocol cannot ask")
			return action, ctx.Err()
		case errors.Is(err, match.ErrResigned):
			return game.Resign, nil
		case err == nil || ctx.Err() != nil:
			return action, err
		}
		if m.failures++; tries == mostFailuresInARow || m.failures >= mostFailuresInAGame {
			return "", err
		}
		m.log.Warn().Err(err).Msg("the program has failed, and is started again")
	}
}

// wind sets the program's clock, and gives the time after which it has hung. That leaves some for another try, if it can.
func (m *mind) wind(flag time.Time) time.Duration {
	clock, left := m.program.Clock, max(time.Until(flag)-travelTime, time.Millisecond)
	if !clock.Timed() {
		m.program.Turn = m.MoveTime
		return m.MoveTime + m.Patience
	}
	m.program.Left, m.program.Turn = left, min(m.MoveTime, clock.Allot(left))
	expected := m.program.Turn
	if m.Protocol != "gomocup" { // it has been told no limit for the move
		expected = 4 * clock.Allot(left)
	}
	return min(expected+m.Patience, max(left/2, min(left, 2*clock.PeriodLength()), leastWait))
}

func (m *mind) check(t wire.Table, play *game.Play, action string) error {
	next, _ := play.OnClock()
	_, err := play.Clone().Apply(next, action)
	if err == nil && slices.Contains(t.Forbidden, action) { // which this table would refuse
		err = game.Illegal("forbidden")
	}
	if err != nil {
		return fmt.Errorf("%s answered %.40q: %w", m.Command[0], action, err)
	}
	return nil
}

// ask starts the program if need be, and puts a question. A program that fails or is interrupted is in no known state, and so is stopped.
func (m *mind) ask(ctx context.Context, play *game.Play, limit time.Duration, question func(context.Context) error) (err error) {
	if !m.running {
		began := time.Now()
		starting, cancel := context.WithTimeout(ctx, m.Patience)
		defer cancel()
		m.running, err = true, m.speaker.Begin(starting, play)
		m.program.Left = max(m.program.Left-time.Since(began), time.Millisecond)
	}
	if err == nil {
		thinking, cancel := context.WithTimeout(ctx, limit)
		defer cancel()
		err = question(thinking)
	}
	if err != nil && !errors.Is(err, match.ErrBeyondProtocol) {
		m.rest()
	}
	return err
}

// judge gives a stopped game with the stones marked that the program thinks dead, or else the hall's engine.
func (m *mind) judge(ctx context.Context, t wire.Table) (game.View, error) {
	play, err := rebuild(t)
	if err != nil {
		return game.View{}, err
	}
	if gtp, speaks := m.speaker.(match.GTP); speaks {
		var marked game.View
		err = m.ask(ctx, play, judgingTime, func(ctx context.Context) error {
			dead, err := gtp.Dead(ctx, play)
			if err == nil {
				marked, err = withProposal(play, proposalOf(dead))
			}
			return err
		})
		if err == nil || ctx.Err() != nil {
			return marked, err
		} else if !errors.Is(err, match.ErrBeyondProtocol) {
			m.log.Warn().Err(err).Msg("the program has not named the dead stones, so the hall's engine does")
		}
	}
	module, _ := games.Find(t.Settings.Game) // it has been replayed
	return withProposal(play, module.ForHall(ctx, play.Clone()))
}
