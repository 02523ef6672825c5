// Package contests keeps tournaments, leagues and the weekly schedule.
package contests

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
)

// Format is how an event is played.
type Format string

// The formats.
const (
	Swiss      Format = "swiss"
	RoundRobin Format = "round-robin"
	TeamLeague Format = "league"
)

// Status is how far an event has come. A league is never open.
type Status string

// The statuses.
const (
	Scheduled Status = "scheduled"
	Open      Status = "open" // for entry, in its room
	Running   Status = "running"
	Finished  Status = "finished"
	Cancelled Status = "cancelled"
)

// Live reports whether an event with this status is open or running.
func (s Status) Live() bool { return s == Open || s == Running }

// Over reports whether nothing more will be played.
func (s Status) Over() bool { return s == Finished || s == Cancelled }

// Plan is what an organiser chooses.
type Plan struct {
	Name   string
	Format Format
	Room   string // empty for whichever room opens it first
	game.Spec
	game.TimeControl
	Rated  bool
	Rounds int

	Description  string // plain text
	Endorsed     bool   // an admin has made it official
	Unlisted     bool   // it is in no public list
	Invitational bool   // only the invited may play

	// For tournaments.
	Capacity  int
	MinRating int
	Break     int    // seconds between rounds
	TieBreaks string // in order, separated by spaces
	Vetted    bool   // the organiser admits each entrant

	Cup

	// For leagues.
	Boards        int
	GamesPerBoard int
	DaysPerRound  int
	Cycles        int
}

// Event is a tournament or a league.
type Event struct {
	ID int64
	Plan
	Organiser int64 // 0 for one from the weekly schedule
	Arbiter   int64
	Slot      int64 // its line in the weekly schedule, or 0
	Starts    time.Time
	Zone      string // in which the organiser named the start
	Timetable Timetable
	Weekly    bool // it is the latest of a series, and the next will follow it

	Status    Status
	Round     int
	NextRound time.Time // during a break
	Paused    bool
	Ending    string // why it ended early, if it did
	Ended     time.Time

	// Filled in by reads.
	OrganiserNick, ArbiterNick string
	Turnout                    int // players, or a league's teams
}

// Official reports whether the event comes from the weekly schedule, or an admin has made it so.
func (e Event) Official() bool { return e.Slot != 0 || e.Endorsed }

// InRoom reports whether a tournament belongs to its room's referee now. One by days never does.
func (e Event) InRoom() bool { return e.Status.Live() && !e.ByDays() }

// Private reports whether only its own people and the hall's staff may see the event.
func (e Event) Private() bool { return e.Unlisted && e.Invitational }

const eventColumns = `name, format, room, variant, opening, options, minutes, increment_s, rated, rounds, capacity,
	min_rating, break_s, tie_breaks, vetted, boards, games_per_board, days_per_round, cycles, organiser_id,
	arbiter_id, slot_id, starts_at, time_zone, status, round_no, next_round_at, paused, ending, ended_at,
	days, description, endorsed, unlisted, invitational, timetable,
	playoffs, playoff_minutes, playoff_increment_s, third_place, qualifier_id, duration_min, periods, period_s`

func (e Event) values() []any {
	return []any{
		e.Name, e.Format, e.Room, e.Game, e.Opening, e.Options, e.Minutes, e.Increment, e.Rated, e.Rounds, e.Capacity,
		e.MinRating, e.Break, e.TieBreaks, e.Vetted, e.Boards, e.GamesPerBoard, e.DaysPerRound, e.Cycles, e.Organiser,
		e.Arbiter, e.Slot, col.Millis(e.Starts), e.Zone, e.Status, e.Round, col.Millis(e.NextRound), e.Paused, e.Ending, col.Millis(e.Ended),
		e.Days, e.Description, e.Endorsed, e.Unlisted, e.Invitational, e.Timetable,
		e.Playoffs, e.PlayoffMinutes, e.PlayoffIncrement, e.ThirdPlace, e.Qualifier, e.Duration, e.Periods, e.Period,
	}
}

const eventSelect = `SELECT e.id, ` + eventColumns + `,
	EXISTS (SELECT 1 FROM event_repeats r WHERE r.event_id = e.id),
	COALESCE((SELECT nick FROM accounts a WHERE a.id = e.organiser_id), ''),
	COALESCE((SELECT nick FROM accounts a WHERE a.id = e.arbiter_id), ''),
	(SELECT COUNT(*) FROM event_entries n WHERE n.event_id = e.id AND (n.place > 0 OR n.state = 'entered' AND e.status <> 'finished'))
		+ (SELECT COUNT(*) FROM league_teams t WHERE t.event_id = e.id)`

const eventQuery = eventSelect + ` FROM events e `

func eventFields(e *Event) []any {
	return []any{
		&e.ID, &e.Name, &e.Format, &e.Room, &e.Game, &e.Opening, &e.Options, &e.Minutes, &e.Increment, &e.Rated, &e.Rounds, &e.Capacity,
		&e.MinRating, &e.Break, &e.TieBreaks, &e.Vetted, &e.Boards, &e.GamesPerBoard, &e.DaysPerRound, &e.Cycles, &e.Organiser,
		&e.Arbiter, &e.Slot, col.AsTime(&e.Starts), &e.Zone, &e.Status, &e.Round, col.AsTime(&e.NextRound), &e.Paused, &e.Ending, col.AsTime(&e.Ended),
		&e.Days, &e.Description, &e.Endorsed, &e.Unlisted, &e.Invitational, &e.Timetable,
		&e.Playoffs, &e.PlayoffMinutes, &e.PlayoffIncrement, &e.ThirdPlace, &e.Qualifier, &e.Duration, &e.Periods, &e.Period,
		&e.Weekly, &e.OrganiserNick, &e.ArbiterNick, &e.Turnout,
	}
}

// maxEventsInHand is how many unfinished events one member may have organised.
const maxEventsInHand = 10

// ErrTooMany says that an organiser has too many unfinished events already.
var ErrTooMany = errors.New("the organiser has too many unfinished events")

// Create schedules a member's tournament or league, and returns its number. The invited are told.
func Create(ctx context.Context, s *store.Store, e Event, invited ...int64) (id int64, err error) {
	err = s.Write(ctx, func(tx *store.Tx) error {
		if _, err := query.Value[int64](ctx, tx, `SELECT id FROM accounts WHERE id = ?`+tx.SQL.ForUpdate, e.Organiser); err != nil {
			return err
		}
		inHand, err := query.Value[int](ctx, tx, `SELECT COUNT(*) FROM events WHERE organiser_id = ? AND ended_at = 0`, e.Organiser)
		if err != nil {
			return err
		}
		if inHand >= maxEventsInHand {
			return ErrTooMany
		}
		if id, err = insertEvent(ctx, tx, e); err != nil {
			return err
		}
		e.ID = id
		if err := saveRepeat(ctx, tx, Event{}, e); err != nil {
			return err
		}
		return saveInvited(ctx, tx, e, nil, invited)
	})
	return id, err
}

func insertEvent(ctx context.Context, tx *store.Tx, e Event) (int64, error) {
	e.Status = Scheduled
	values := e.values()
	id, err := tx.Insert(ctx, `INSERT INTO events (`+eventColumns+`) VALUES `+query.Placeholders(len(values)), values...)
	tx.Notify(store.NoticeEvent, id)
	return id, err
}

func updateEvent(ctx context.Context, tx *store.Tx, e Event) error {
	if e.Status == Scheduled {
		old, err := readEvent(ctx, tx, e.ID)
		if err != nil {
			return err
		}
		if err := saveRepeat(ctx, tx, old, e); err != nil {
			return err
		}
		if err := tellOfNewPlan(ctx, tx, old, e); err != nil {
			return err
		}
	}
	return tx.Exec(ctx, `UPDATE events SET `+assignments(eventColumns)+` WHERE id = ?`, append(e.values(), e.ID)...)
}

// assignments turns "a, b" into "a = ?, b = ?".
func assignments(columns string) string { return strings.ReplaceAll(columns, ",", " = ?,") + " = ?" }

// lockEvent makes this the only transaction that changes an event or anything in it.
func lockEvent(ctx context.Context, tx *store.Tx, id int64) error {
	return tx.Exec(ctx, `UPDATE events SET round_no = round_no WHERE id = ?`, id)
}

// Find returns a tournament's or league's heading, or ErrNotFound.
func Find(ctx context.Context, s *store.Store, id int64) (Event, error) {
	return readEvent(ctx, s.Reader, id)
}

func readEvent(ctx context.Context, q query.Querier, id int64) (Event, error) {
	return query.One(ctx, q, eventFields, eventQuery+`WHERE e.id = ?`, id)
}
