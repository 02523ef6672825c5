package events

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/events/tourney"
	"github.com/herna-hall/herna/referee/internal/room"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/store/users"
)

// sweepEvery is how often every running event by days is looked at, whether or not there is news of it.
const sweepEvery = time.Minute

// byDays moves the room's events by days on. They live in the store alone, where each
// step is one transaction under the event's lock, so a step that is lost is simply taken again.
type byDays struct {
	h             room.Host
	looked, swept time.Time
	looking       bool
	stirred       map[int64]bool // the events of which there is news
}

func (b *byDays) gameOver(t *room.Table) {
	if t.Stored != nil && t.Fixture != nil {
		b.h.AfterCommit(func() { b.stirred[t.Fixture.Event] = true })
	}
}

func (b *byDays) tick() {
	s := b.h.Config().Store
	now := s.Now()
	if b.looking || len(b.stirred) == 0 && now.Sub(b.looked).Abs() < lookEvery {
		return
	}
	stirred, sweep := b.stirred, now.Sub(b.swept).Abs() >= sweepEvery
	b.looking, b.looked, b.stirred = true, now, map[int64]bool{}
	if sweep {
		b.swept = now
	}
	b.h.Background(func(ctx context.Context) func() {
		events, err := contests.EventsByDays(ctx, s, b.h.Config().Room)
		for _, e := range events {
			if sweep || stirred[e.ID] || e.Status == contests.Scheduled {
				err = errors.Join(err, advance(ctx, s, e))
			}
		}
		if err != nil && ctx.Err() == nil {
			b.h.Config().Log.Warn().Err(err).Msg("cannot move the events by days on")
		}
		return func() { b.looking = false }
	})
}

// advance tries its step on a copy first, and writes only if there is something to do.
func advance(ctx context.Context, s *store.Store, e contests.Event) (err error) {
	news := tourney.News{Now: s.Now(), NewCode: room.NewCode}
	if news.Endings, err = contests.Endings(ctx, s, e.ID); err != nil {
		return err
	}
	if e.Format == contests.TeamLeague {
		return advanceLeague(ctx, s, e.ID, news)
	}
	t, err := contests.FindTournament(ctx, s, e.ID)
	if err == nil && t.Status == contests.Scheduled {
		news.Banned, err = bannedOf(ctx, s, t.Entries)
	}
	if err != nil {
		return err
	}
	step := func(t *contests.Tournament) error { return tourney.Tournament{Tournament: t}.Advance(news) }
	if err := step(t); err != nil || !t.Changed() {
		return err
	}
	return contests.ChangeTournament(ctx, s, e.ID, step)
}

func advanceLeague(ctx context.Context, s *store.Store, id int64, news tourney.News) error {
	l, err := contests.FindLeague(ctx, s, id, 0)
	if err != nil {
		return err
	}
	before := slices.Clone(l.Fixtures)
	step := func(l *contests.League) error { return tourney.League{League: l}.Advance(news) }
	if err := step(l); err != nil || slices.Equal(before, l.Fixtures) {
		return err
	}
	return contests.ChangeLeague(ctx, s, id, step)
}

func bannedOf(ctx context.Context, s *store.Store, entries []contests.Entry) ([]int64, error) {
	ids := make([]int64, len(entries))
	for i, entry := range entries {
		ids[i] = entry.Account
	}
	people, err := users.People(ctx, s, ids)
	return slices.DeleteFunc(ids, func(id int64) bool { return !people[id].Banned }), err
}

// NewByDays runs the round robins and leagues whose games are by days.
func NewByDays(h room.Host) room.Feature {
	b := &byDays{h: h, stirred: map[int64]bool{}}
	return room.Feature{
		Tick:     b.tick,
		GameOver: b.gameOver,
		Notice: func(n store.Notice) {
			if n.Kind == store.NoticeEvent {
				b.stirred[n.Subject] = true
			}
		},
	}
}
