package seek

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/referee/internal/room"
	"github.com/herna-hall/herna/referee/internal/table"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/challenges"
	"github.com/herna-hall/herna/store/presence"
)

const (
	// readyFor is how long after making a live challenge somebody is taken to be waiting for its game.
	readyFor = 10 * time.Minute
	// begunMemory outlasts any read of a challenge that began before its game was committed.
	begunMemory = time.Hour
)

func (m *matchmaker) take(call *room.Call) (any, error) {
	var asked wire.ChallengeCommand
	if json.Unmarshal(call.Payload(), &asked) != nil || asked.Code == "" {
		return nil, wire.BadRequest.Because("code")
	}
	if s := m.byCode[asked.Code]; s != nil {
		return m.takeSeek(call.Sender, s)
	}
	taker, here := call.Sender.ID, m.h.Config().Room
	return m.await(call, func(ctx context.Context, s *store.Store) (func() (any, error), error) {
		c, err := challenges.Find(ctx, s, asked.Code)
		switch {
		case errors.Is(err, store.ErrNotFound):
			return nil, challenges.ErrGone
		case err != nil:
			return nil, err
		case c.ByDays():
			c, err = challenges.Take(ctx, s, c.Code, taker, here)
			return answerWith(c), err
		case c.State == challenges.Taken && c.To == taker:
			return answerWith(c), nil
		case c.Stands(s.Now()) && c.Accepted && c.From == taker:
			return func() (any, error) { return waiting(c), nil }, nil
		}
		err = cmp.Or(challenges.Check(ctx, s, c, taker), refuseIfElsewhere(ctx, s, c, here))
		return func() (any, error) { return m.acceptLive(call.Sender, c) }, err
	})
}

// refuseIfElsewhere sends a taker to the room where the other is waiting for them.
func refuseIfElsewhere(ctx context.Context, s *store.Store, c challenges.Challenge, here string) error {
	if c.Room == here || c.To != 0 && !awaited(c) {
		return nil
	}
	there, err := presence.InRoom(ctx, s, c.From, c.Room)
	if err == nil && there {
		return wire.Refusal{Code: wire.OtherRoom, Room: c.Room}
	}
	return err
}

func awaited(c challenges.Challenge) bool { return time.Since(c.Changed) < readyFor }

func waiting(c challenges.Challenge) wire.Challenged {
	return wire.Challenged{Code: c.Code, State: "waiting"}
}

// acceptLive begins the game if the challenge's sender is here, free and waiting for it. Otherwise it is theirs to answer.
func (m *matchmaker) acceptLive(taker *room.Person, c challenges.Challenge) (any, error) {
	if _, repeated := m.begun[c.Code]; repeated {
		return wire.Challenged{Code: c.Code, State: string(challenges.Taken)}, nil
	}
	settings, err := table.Check(settingsOf(c), nil, false)
	if c.To == 0 || err != nil || !m.h.Offers(c.Game) { // a seek that has ended, or a game that is no longer offered
		return nil, wire.NoSuchChallenge
	}
	if err := m.mayBegin(taker); err != nil {
		return nil, err
	}
	sender, here := m.h.Person(c.From), m.h.Config().Room
	if c.Room != here || !awaited(c) || !m.canPlay(sender) || playsSomebody(sender) {
		m.h.Write(challenges.SendBack(c, here))
		return waiting(c), nil
	}
	m.begun[c.Code] = m.h.Now()
	m.h.Write(challenges.Begun(c))
	return begunAt(m.startGame(settings, sender, taker)), nil
}

func playsSomebody(p *room.Person) bool {
	return slices.ContainsFunc(p.Tables, func(t *room.Table) bool { return betweenPeople(t) && t.SeatOf(&p.Person) != table.NoSeat })
}

func (m *matchmaker) takeSeek(taker *room.Person, s *liveSeek) (any, error) {
	seeker := m.h.Person(s.seeker)
	switch {
	case seeker == taker:
		return nil, refusals[challenges.ErrOwn]
	case !m.canPlay(seeker):
		return nil, wire.NoSuchChallenge.Because("seeker-away")
	case s.settings.Rated && !taker.IsMember():
		return nil, wire.AccountRequired
	case taker.Avoids(seeker):
		return nil, wire.Blocked
	}
	if err := m.mayBegin(taker); err != nil {
		return nil, err
	}
	return begunAt(m.startGame(s.settings, seeker, taker)), nil
}

func begunAt(t *room.Table) wire.Challenged {
	return wire.Challenged{Code: t.Game.Code, State: string(challenges.Taken), Table: t.Number}
}
