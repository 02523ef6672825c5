package store

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/herna-hall/herna/internal/game"
)

// NoticeEvent says that the tournament or league in Subject has changed.
const NoticeEvent = "event"

// EventFormat is how an event is played.
type EventFormat string

// The formats.
const (
	Swiss      EventFormat = "swiss"
	RoundRobin EventFormat = "round-robin"
	TeamLeague EventFormat = "league"
)

// EventStatus is how far an event has come. A league is never open.
type EventStatus string

// The statuses.
const (
	EventScheduled EventStatus = "scheduled"
	EventOpen      EventStatus = "open" // for entry, in its room
	EventRunning   EventStatus = "running"
	EventFinished  EventStatus = "finished"
	EventCancelled EventStatus = "cancelled"
)

// Live reports whether a tournament with this status belongs to its room's referee.
func (s EventStatus) Live() bool { return s == EventOpen || s == EventRunning }

// Over reports whether nothing more will be played.
func (s EventStatus) Over() bool { return s == EventFinished || s == EventCancelled }

// EventPlan is what an organiser chooses.
type EventPlan struct {
	Name   string
	Format EventFormat
	Room   string // empty for whichever room opens it first
	game.Spec
	game.TimeControl
	Rated  bool
	Rounds int

	// For tournaments.
	Capacity  int
	MinRating int
	Break     int    // seconds between rounds
	TieBreaks string // in order, separated by spaces
	Vetted    bool   // the organiser admits each entrant

	// For leagues.
	Boards        int
	GamesPerBoard int
	DaysPerRound  int
	Cycles        int
}

// Event is a tournament or a league.
type Event struct {
	ID int64
	EventPlan
	Organiser int64 // 0 for an official event
	Arbiter   int64
	Slot      int64 // its line in the weekly schedule, if it is official
	Starts    time.Time
	Zone      string // in which the organiser named the start

	Status    EventStatus
	Round     int
	NextRound time.Time // during a break
	Paused    bool
	Ending    string // why it ended early, if it did
	Ended     time.Time

	// Filled in by reads.
	OrganiserNick, ArbiterNick string
	Turnout                    int // players, or a league's teams
}

// Official reports whether the event comes from the weekly schedule.
func (e Event) Official() bool { return e.Slot != 0 }

const eventColumns = `name, format, room, variant, opening, options, minutes, increment_s, rated, rounds, capacity,
	min_rating, break_s, tie_breaks, vetted, boards, games_per_board, days_per_round, cycles, organiser_id,
	arbiter_id, slot_id, starts_at, time_zone, status, round_no, next_round_at, paused, ending, ended_at`

func (e Event) values() []any {
	return []any{
		e.Name, e.Format, e.Room, e.Game, e.Opening, e.Options, e.Minutes, e.Increment, e.Rated, e.Rounds, e.Capacity,
		e.MinRating, e.Break, e.TieBreaks, e.Vetted, e.Boards, e.GamesPerBoard, e.DaysPerRound, e.Cycles, e.Organiser,
		e.Arbiter, e.Slot, millis(e.Starts), e.Zone, e.Status, e.Round, millis(e.NextRound), e.Paused, e.Ending, millis(e.Ended),
	}
}

const eventSelect = `SELECT e.id, ` + eventColumns + `,
	COALESCE((SELECT nick FROM accounts a WHERE a.id = e.organiser_id), ''),
	COALESCE((SELECT nick FROM accounts a WHERE a.id = e.arbiter_id), ''),
	(SELECT COUNT(*) FROM event_entries n WHERE n.event_id = e.id AND (n.place > 0 OR n.state = 'entered' AND e.ended_at = 0))
		+ (SELECT COUNT(*) FROM league_teams t WHERE t.event_id = e.id)`

const eventQuery = eventSelect + ` FROM events e `

func eventFields(e *Event) []any {
	return []any{
		&e.ID, &e.Name, &e.Format, &e.Room, &e.Game, &e.Opening, &e.Options, &e.Minutes, &e.Increment, &e.Rated, &e.Rounds, &e.Capacity,
		&e.MinRating, &e.Break, &e.TieBreaks, &e.Vetted, &e.Boards, &e.GamesPerBoard, &e.DaysPerRound, &e.Cycles, &e.Organiser,
		&e.Arbiter, &e.Slot, asTime(&e.Starts), &e.Zone, &e.Status, &e.Round, asTime(&e.NextRound), &e.Paused, &e.Ending, asTime(&e.Ended),
		&e.OrganiserNick, &e.ArbiterNick, &e.Turnout,
	}
}

// maxEventsInHand is how many unfinished events one member may have organised.
const maxEventsInHand = 10

// ErrTooManyEvents says that an organiser has too many unfinished events already.
var ErrTooManyEvents = errors.New("the organiser has too many unfinished events")

// CreateEvent schedules a member's tournament or league, and returns its number.
func (s *Store) CreateEvent(ctx context.Context, e Event) (id int64, err error) {
	err = s.write(ctx, func(tx *tx) error {
		if _, err := queryValue[int64](ctx, tx, `SELECT id FROM accounts WHERE id = ?`+tx.sql.forUpdate, e.Organiser); err != nil {
			return err
		}
		inHand, err := queryValue[int](ctx, tx, `SELECT COUNT(*) FROM events WHERE organiser_id = ? AND ended_at = 0`, e.Organiser)
		if err != nil {
			return err
		}
		if inHand >= maxEventsInHand {
			return ErrTooManyEvents
		}
		id, err = tx.insertEvent(ctx, e)
		return err
	})
	return id, err
}

func (t *tx) insertEvent(ctx context.Context, e Event) (int64, error) {
	e.Status = EventScheduled
	values := e.values()
	id, err := t.insert(ctx, `INSERT INTO events (`+eventColumns+`) VALUES `+placeholders(len(values)), values...)
	t.notify(NoticeEvent, id, "")
	return id, err
}

func (t *tx) updateEvent(ctx context.Context, e Event) error {
	return t.exec(ctx, `UPDATE events SET `+assignments(eventColumns)+` WHERE id = ?`, append(e.values(), e.ID)...)
}

// assignments turns "a, b" into "a = ?, b = ?".
func assignments(columns string) string { return strings.ReplaceAll(columns, ",", " = ?,") + " = ?" }

// lockEvent makes this the only transaction that changes an event or anything in it.
func (t *tx) lockEvent(ctx context.Context, id int64) error {
	return t.exec(ctx, `UPDATE events SET round_no = round_no WHERE id = ?`, id)
}

// Event returns a tournament's or league's heading, or ErrNotFound.
func (s *Store) Event(ctx context.Context, id int64) (Event, error) { return readEvent(ctx, s.db, id) }

func readEvent(ctx context.Context, q querier, id int64) (Event, error) {
	return queryOne(ctx, q, eventFields, eventQuery+`WHERE e.id = ?`, id)
}

// EventsQuery chooses a page of events.
type EventsQuery struct {
	Leagues  bool // else tournaments
	Finished bool // latest first; else those under way or to come, soonest first
	Span
}

// Events lists tournaments or leagues. Cancelled ones are left out.
func (s *Store) Events(ctx context.Context, q EventsQuery) ([]Event, error) {
	which := `status IN ('scheduled', 'open', 'running') ORDER BY starts_at, id`
	if q.Finished {
		which = `status = 'finished' ORDER BY starts_at DESC, id DESC`
	}
	return queryAll(ctx, s.db, eventFields, eventQuery+`WHERE (format = 'league') = ? AND `+which+q.sql(), q.Leagues)
}

// Participation is one player's part in an event.
type Participation struct {
	Event
	Place  int // 0 until a tournament is over, and in a league
	Points float64
	Team   int // in a league
}

// EventsOf lists the events that an account has played in or is entered for, latest first.
func (s *Store) EventsOf(ctx context.Context, account int64, span Span) ([]Participation, error) {
	return queryAll(ctx, s.db, func(p *Participation) []any {
		return append(eventFields(&p.Event), &p.Place, &p.Points, &p.Team)
	}, eventSelect+`, part.place, part.half_points * 0.5, part.team_no FROM (
			SELECT event_id, place, half_points, 0 AS team_no, state FROM event_entries WHERE account_id = ?
			UNION ALL SELECT event_id, 0, 0, team_no, 'league' FROM league_players WHERE account_id = ?
		) part JOIN events e ON e.id = part.event_id
		WHERE e.status <> 'cancelled' AND (part.place > 0 OR part.team_no > 0 OR part.state = 'entered' AND e.ended_at = 0)
		ORDER BY e.starts_at DESC, e.id DESC`+span.sql(), account, account)
}
