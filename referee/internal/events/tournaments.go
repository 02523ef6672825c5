// Package events plays tournaments and the fixtures of leagues, and lets arbiters at their tables.
package events

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/events/tourney"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/referee/internal/room"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/contests"
)

const (
	// lookEvery is how often the hall asks which tournaments are due to open.
	lookEvery = 5 * time.Second
	// lastCall is the time left for entry when the hall was down at the start.
	lastCall = time.Minute
	// afterglow is how long a tournament's room stays open after its end.
	afterglow = 15 * time.Minute
)

// tournaments runs the room's events other than leagues. From the opening
// of entry to the end, it alone changes them.
type tournaments struct {
	h       room.Host
	events  map[int64]*event
	looked  time.Time
	looking bool
}

// event is a tournament, with its tables and its room.
type event struct {
	tourney.Tournament
	h room.Host

	holders  map[int64]bool      // for whom a table is reserved
	tables   map[int]*room.Table // of the current round, by board
	startsAt map[int]time.Time   // of the games still waiting, by board, in hall time
	cup      cup
	drawing  bool
	room     eventRoom

	adjournedAt time.Time // while finished tables are still open
}

// NewTournaments adds the operations of tournaments and of arbiters.
func NewTournaments(h room.Host) room.Feature {
	ts := &tournaments{h: h, events: map[int64]*event{}}
	return room.Feature{
		Operations: ts.operations(),
		Restore:    ts.restore,
		Tick:       ts.tick,
		Notice:     ts.hear,
		Greeted: func(p *room.Person) {
			for _, e := range ts.events {
				if e.Entry(p.ID) == nil {
					continue
				}
				delete(e.room.told, p.ID)
				e.room.untold = true
				if e.Arrive(p.ID, time.Now()) {
					e.save()
				}
			}
		},
		Changed:        ts.atBoard((*event).tableChanged),
		GameOver:       ts.atBoard((*event).gameOver),
		Closed:         ts.atBoard((*event).tableClosed),
		ReservedTables: ts.reservedTables,
		ReservedGames:  ts.reservedGames,
	}
}

// load opens what is due, and reads the live tournaments that are not yet known.
func (ts *tournaments) load(ctx context.Context, known []int64) (loaded []*contests.Tournament, err error) {
	live, err := contests.OpenTournaments(ctx, ts.h.Config().Store, ts.h.Config().Room)
	if err != nil {
		return nil, err
	}
	for _, id := range live {
		if slices.Contains(known, id) {
			continue
		}
		t, err := contests.FindTournament(ctx, ts.h.Config().Store, id)
		if err != nil {
			return nil, err
		}
		loaded = append(loaded, t)
	}
	return loaded, nil
}

func (ts *tournaments) adopt(t *contests.Tournament) *event {
	e := &event{
		Tournament: tourney.Tournament{Tournament: t}, h: ts.h,
		tables: map[int]*room.Table{}, startsAt: map[int]time.Time{}, room: newEventRoom(),
		cup: cup{freeAt: map[int64]time.Time{}},
	}
	if now := time.Now(); e.Status == contests.Open && e.Due().Before(now) {
		e.NextRound = now.Add(lastCall)
	}
	ts.events[e.ID] = e
	e.save()
	return e
}

func (ts *tournaments) restore(ctx context.Context) error {
	loaded, err := ts.load(ctx, nil)
	for _, t := range loaded {
		err = errors.Join(err, ts.adopt(t).findTables(ctx))
	}
	ts.looked = time.Now()
	return err
}

func (ts *tournaments) look() {
	ts.looking, ts.looked = true, time.Now()
	known := slices.Collect(maps.Keys(ts.events))
	ts.h.Background(func(ctx context.Context) func() {
		loaded, err := ts.load(ctx, known)
		if err != nil && ctx.Err() == nil {
			ts.h.Config().Log.Warn().Err(err).Msg("cannot look for tournaments to open")
		}
		return func() {
			ts.looking = false
			for _, t := range loaded {
				ts.adopt(t)
			}
		}
	})
}

// hear forgets a deleted account, looks for a new tournament, or takes over a correction to one that has ended.
func (ts *tournaments) hear(n store.Notice) {
	if n.Kind == store.NoticeDeleted {
		ts.forget(n.Subject)
	}
	if n.Kind == store.NoticeDisqualified {
		ts.disqualify(n.Subject)
	}
	if n.Kind != store.NoticeEvent {
		return
	}
	ts.looked = time.Time{}
	if e := ts.events[n.Subject]; e != nil && e.Status.Over() {
		ts.h.Background(func(ctx context.Context) func() {
			t, err := contests.FindTournament(ctx, ts.h.Config().Store, n.Subject)
			if err != nil || !t.Status.Over() {
				return nil
			}
			return func() {
				e.Tournament.Tournament = t
				e.room.touch()
			}
		})
	}
}

func (ts *tournaments) tick() {
	now := time.Now()
	if !ts.looking && now.Sub(ts.looked) >= lookEvery {
		ts.look()
	}
	for id, e := range ts.events {
		if e.RoundDue(now) && !e.drawing {
			e.draw()
		}
		e.goOn(now)
		e.startWaiting()
		e.tidyAdjourned(now)
		e.tellRoom(now)
		if e.Status.Over() && now.Sub(e.Ended) > afterglow {
			delete(ts.events, id)
		}
	}
}

// save stores and announces whatever has changed. Call it after every change.
func (e *event) save() {
	if e.Changed() {
		e.h.Write(e.Changes())
	}
	e.room.touch()
	e.holders = map[int64]bool{}
	for _, entry := range e.Entries {
		if e.Status.Live() && (entry.State == contests.EntryEntered || entry.State == contests.EntryApplied) {
			e.holders[entry.Account] = true
		}
	}
	e.releaseTables()
	for board, t := range e.tables {
		if p := e.Board(board); p != nil && t.Game == nil && p.Outcome != "" {
			e.h.CloseTable(t)
		}
	}
}

// reservedTables counts a person's events, but for those at whose table they sit.
func (ts *tournaments) reservedTables(p *room.Person) (count int) {
	for _, e := range ts.events {
		if e.holders[p.ID] && !e.seats(p) && !e.adjourned(time.Now()) {
			count++
		}
	}
	return count
}

func (e *event) seats(p *room.Person) bool {
	return slices.ContainsFunc(p.Tables, func(t *room.Table) bool {
		return t.Fixture != nil && t.Fixture.Event == e.ID && t.SeatOf(&p.Person) >= 0
	})
}

func (ts *tournaments) reservedGames() (count int) {
	for _, e := range ts.events {
		if e.adjourned(time.Now()) {
			continue
		}
		games := (len(e.holders) + 1) / 2
		for _, t := range e.tables {
			if t.Playing() {
				games--
			} else if t.Game == nil && e.ByDeadlines() {
				count++
			}
		}
		count += max(0, games)
	}
	return count
}

// placeOf reads from a table's tag where it stands in its event; zero for other tables.
func placeOf(t *room.Table) (place wire.EventTable) {
	if t.Fixture != nil {
		_ = json.Unmarshal([]byte(t.Fixture.Tag), &place) // written by tagOf
	}
	return place
}

func tagOf(place wire.EventTable) string { return string(wire.Encode(place)) }

func commandOf(c *room.Call) (args wire.EventCommand, err error) {
	if json.Unmarshal(c.Payload(), &args) != nil {
		return args, wire.BadRequest
	}
	return args, nil
}

func actorOf(p *room.Person) tourney.Actor {
	return tourney.Actor{ID: p.ID, Role: p.Account.Role, Now: time.Now()}
}

// await is Host.Await for a read of an event, which may not exist.
func await(h room.Host, c *room.Call, read func(context.Context) (func() (any, error), error)) (any, error) {
	return h.Await(c, func(ctx context.Context) (func() (any, error), error) {
		finish, err := read(ctx)
		if errors.Is(err, store.ErrNotFound) {
			err = tourney.NoSuchEvent
		}
		return finish, err
	})
}
