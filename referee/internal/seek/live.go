package seek

import (
	"context"
	"maps"
	"time"

	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/referee/internal/room"
	"github.com/herna-hall/herna/referee/internal/table"
	"github.com/herna-hall/herna/store/challenges"
	"github.com/herna-hall/herna/store/users"
)

// liveSeek is somebody's wish for a game now. While they are away it is kept, but neither shown nor paired.
type liveSeek struct {
	code     string // new for each seek, so that a taker gets the game that they saw
	seeker   int64
	settings wire.Settings
	since    time.Time
	made     time.Time // in real time, as stored
	away     time.Time // since when; zero while they are here
}

// ratedLife is short, or a tab left open would cost its owner a rated game.
const ratedLife = time.Hour

func (s *liveSeek) life() time.Duration {
	if s.settings.Rated {
		return ratedLife
	}
	return challenges.LiveLife
}

func (m *matchmaker) seek(c *room.Call) (any, error) {
	s, err := readSettings(c)
	if err != nil {
		return nil, err
	}
	s = wire.Settings{Spec: s.Spec, TimeControl: s.TimeControl, Rated: s.Rated}
	if s.ByDays() {
		return m.post(c, s, "")
	}
	p := c.Sender
	if err := m.mayBegin(p); err != nil {
		return nil, err
	}
	m.drop(p.ID)
	stored := m.offer(p, s)
	stored.Code = challenges.NewCode()
	m.h.Write(challenges.SaveLiveSeek(stored))
	m.keep(&liveSeek{code: stored.Code, seeker: p.ID, settings: s, since: m.h.Now(), made: time.Now()})
	p.Seeking = &s
	m.h.RememberSettings(p, s)
	return m.h.TellSelf(p, c.Session), nil
}

func (m *matchmaker) unseek(c *room.Call) (any, error) {
	m.drop(c.Sender.ID)
	return m.h.TellSelf(c.Sender, c.Session), nil
}

func (m *matchmaker) keep(s *liveSeek) { m.seeks[s.seeker], m.byCode[s.code] = s, s }

// drop ends an account's seek, and reports whether it had one.
func (m *matchmaker) drop(account int64) bool {
	s := m.seeks[account]
	if s == nil {
		return false
	}
	delete(m.seeks, account)
	delete(m.byCode, s.code)
	m.h.Write(challenges.DropLiveSeek(s.code))
	if p := m.h.Person(account); p != nil {
		p.Seeking = nil
	}
	return true
}

// withdraw ends a seek that its owner has not asked to end, and tells them.
func (m *matchmaker) withdraw(account int64) {
	if p := m.h.Person(account); m.drop(account) && p != nil {
		m.h.TellSelf(p, nil)
	}
}

func (m *matchmaker) restore(ctx context.Context) error {
	stored, err := challenges.LiveSeeksIn(ctx, m.h.Config().Store, m.h.Config().Room)
	for _, c := range stored {
		if settings, err := table.Check(settingsOf(c), nil, false); err == nil {
			m.drop(c.From)
			m.keep(&liveSeek{code: c.Code, seeker: c.From, settings: settings, since: m.h.Now(), made: c.Changed, away: m.h.Now()})
		}
	}
	return err
}

func (m *matchmaker) arrived(p *room.Person) {
	if s := m.seeks[p.ID]; s != nil {
		s.away = time.Time{}
		if p.Seeking == nil { // the room had forgotten them, or is new
			p.Seeking = &s.settings
			m.h.TellSelf(p, nil)
		}
	}
}

func (m *matchmaker) departed(p *room.Person) {
	m.list.dropBot(p)
	if s := m.seeks[p.ID]; s != nil {
		s.away = m.h.Now()
	}
}

// expire gives a seeker as long to come back as a player has.
func (m *matchmaker) expire() {
	now := m.h.Now()
	for id, s := range m.seeks {
		if !s.away.IsZero() && now.Sub(s.away) > m.h.Config().ReturnTime || time.Since(s.made) > s.life() || !m.h.Offers(s.settings.Game) {
			m.withdraw(id)
		}
	}
	maps.DeleteFunc(m.begun, func(_ string, at time.Time) bool { return now.Sub(at) > begunMemory })
}

// endSeeksAt spares people who have found an opponent in some other way a second game. A bot may want one.
func (m *matchmaker) endSeeksAt(t *room.Table) {
	if len(m.seeks) == 0 || !betweenPeople(t) {
		return
	}
	for _, seat := range t.Seats {
		if s := m.seeks[seat.Person.ID]; s != nil && seat.Person.Kind != string(users.Bot) && m.h.RealTime(s.since).Before(t.Game.Started) {
			m.withdraw(s.seeker)
		}
	}
}

// betweenPeople tells a running live game with both seats taken, neither by the computer.
func betweenPeople(t *room.Table) bool {
	one, other := t.Seats[0].Person, t.Seats[1].Person
	return t.Playing() && !t.Settings.ByDays() && one != nil && other != nil && !one.IsComputer() && !other.IsComputer()
}
