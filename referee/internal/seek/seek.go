// Package seek brings together people who want a game: by seeks, which anybody
// may take and which pair themselves when alike, and by challenges to one member.
package seek

import (
	"context"
	"errors"
	"time"

	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/protocol/link"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/referee/internal/room"
	"github.com/herna-hall/herna/referee/internal/table"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/challenges"
)

// matchmaker owns the room's live seeks. Challenges and seeks by days belong to the whole hall, and live in the store.
type matchmaker struct {
	h       room.Host
	seeks   map[int64]*liveSeek // by seeker
	byCode  map[string]*liveSeek
	matched time.Time
	// begun has the live challenges whose games began lately, which a read may still find open.
	begun map[string]time.Time
	list  list
}

// New adds the operations seek, unseek, seeks, challenge, take, terms and bot.
func New(h room.Host) room.Feature {
	m := &matchmaker{
		h: h, seeks: map[int64]*liveSeek{}, byCode: map[string]*liveSeek{}, begun: map[string]time.Time{},
		list: list{watchers: map[*room.Session]bool{}},
	}
	return room.Feature{
		Operations: map[string]room.Operation{
			"seek":      {Needs: room.Anywhere, Priority: link.Normal, Run: m.seek},
			"unseek":    {Needs: room.Anywhere, Priority: link.Normal, Run: m.unseek},
			"seeks":     {Needs: room.Anywhere, Priority: link.Lobby, Run: m.watch},
			"challenge": {Needs: room.Anywhere, Priority: link.Normal, Run: m.challenge},
			"take":      {Needs: room.Anywhere, Priority: link.Normal, Run: m.take},
			"terms":     {Needs: room.Anywhere, Priority: link.Normal, Run: m.stateTerms},
			"bot":       {Needs: room.Anywhere, Priority: link.Normal, Run: m.tellTerms},
		},
		Restore:  m.restore,
		Tick:     m.tick,
		Notice:   m.hear,
		Arrived:  m.arrived,
		Departed: m.departed,
		Changed:  m.endSeeksAt,
	}
}

func (m *matchmaker) tick() {
	if m.h.Now().Sub(m.matched) >= matchEvery {
		m.matched = m.h.Now()
		m.expire()
		m.match()
	}
	m.showList()
}

func (m *matchmaker) hear(n store.Notice) {
	switch n.Kind {
	case challenges.NoticeChallenges:
		if p := m.h.Person(n.Subject); p != nil {
			m.h.Tell(p, wire.Notice{Type: "challenges"})
		}
	case challenges.NoticeSeeks:
		m.list.loaded = time.Time{}
	case store.NoticeAccount:
		m.list.accountChanged(n.Subject)
	}
}

func (m *matchmaker) canPlay(p *room.Person) bool {
	return p != nil && p.Online() && m.h.FreeTables(p) > 0 && m.h.FreeSeats(p) > 0
}

// mayBegin tells why somebody cannot begin a live game now.
func (m *matchmaker) mayBegin(p *room.Person) error {
	switch {
	case !m.canPlay(p):
		return wire.TooManyTables
	case !m.h.HasRoomFor(1):
		return wire.HallFull
	}
	return nil
}

func (m *matchmaker) startGame(settings wire.Settings, players ...*room.Person) *room.Table {
	t := m.h.NewTable(settings)
	for seat, p := range players {
		m.h.Seat(t, p, seat)
		m.withdraw(p.ID)
	}
	m.h.Begin(t, table.NoSeat)
	m.h.Publish(t)
	return t
}

// offer is what the store keeps of a game that somebody asks for here.
func (m *matchmaker) offer(from *room.Person, s wire.Settings) challenges.Challenge {
	module, _ := games.Find(s.Game) // the settings have been checked
	class := games.ClassOf(module.Info)
	if s.ByDays() {
		class = class.ByDays()
	}
	return challenges.Challenge{
		From: from.ID, Room: m.h.Config().Room, Spec: s.Spec, TimeControl: s.TimeControl, Class: class,
		Rated: s.Rated, Private: s.Private, NoTakebacks: s.NoTakebacks, ShowFouls: s.ShowFouls,
	}
}

func settingsOf(c challenges.Challenge) wire.Settings {
	return wire.Settings{Spec: c.Spec, TimeControl: c.TimeControl, Rated: c.Rated, Private: c.Private, NoTakebacks: c.NoTakebacks, ShowFouls: c.ShowFouls}
}

var refusals = map[error]error{
	challenges.ErrGone:         wire.NoSuchChallenge,
	challenges.ErrOwn:          wire.NotAllowed.Because("yourself"),
	challenges.ErrBlocked:      wire.Blocked,
	challenges.ErrMembersOnly:  wire.AccountRequired.Because("members-only"),
	challenges.ErrNotAccepted:  wire.Declined,
	challenges.ErrTooMany:      wire.TooManyChallenges,
	challenges.ErrTooManyGames: wire.TooManyGames,
}

// await is Host.Await, with the store's refusals turned into the wire's.
func (m *matchmaker) await(c *room.Call, work func(context.Context, *store.Store) (func() (any, error), error)) (any, error) {
	return m.h.Await(c, func(ctx context.Context) (func() (any, error), error) {
		finish, err := work(ctx, m.h.Config().Store)
		for cause, refusal := range refusals {
			if errors.Is(err, cause) {
				return nil, refusal
			}
		}
		return finish, err
	})
}
