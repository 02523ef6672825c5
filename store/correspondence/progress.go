package correspondence

import (
	"context"
	"errors"
	"math"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
	"github.com/herna-hall/herna/store/played"
)

const (
	// grace follows a deadline before it is enforced. In it a move or a leave that is on its way
	// arrives, and the room finds out if it has lost its XMPP server.
	grace = 10 * time.Second
	// retryAfter is when a game is woken again while the room itself has to act in it, in case the room dies first.
	retryAfter = 15 * time.Second
	// ponderTime is how long a player who is looking has before they are told of their turn after all.
	ponderTime       = time.Minute
	never      int64 = math.MaxInt64
)

// What the player to decide has been told of their turn.
const (
	toldNothing = iota
	toldOfTurn
	toldOfDeadline
)

// Progress is a running game as its table has it.
type Progress struct {
	Step      int64
	Actions   []game.Line
	MoveCount int
	State     string
	Turn      int64
	DrawBy    int64
	// TurnBegan is set if a turn has begun since the game was last saved.
	TurnBegan time.Time
}

// Save stores a game's progress. Attend must follow it.
func Save(ctx context.Context, tx *store.Tx, g Summary, p Progress) error {
	set, args := "", []any{p.Step, played.EncodeActions(p.Actions...), p.MoveCount, p.State, p.Turn, p.DrawBy}
	if !p.TurnBegan.IsZero() {
		due, err := dueAfter(ctx, tx, g.Room, p.Turn, g.Days, p.TurnBegan)
		if err == nil {
			err = hush(ctx, tx, g.Code)
		}
		if err != nil {
			return err
		}
		set, args = ", due = ?, told = ?", append(args, due, toldNothing)
	}
	return tx.Exec(ctx, `UPDATE correspondence_games SET step = ?, actions = ?, move_count = ?, state = ?, turn_id = ?, draw_by = ?`+set+` WHERE id = ?`,
		append(args, g.ID)...)
}

// Awaited says whom a running game waits for.
type Awaited int

// Whom a game can wait for.
const (
	AbsentPlayer  Awaited = iota
	PresentPlayer         // who is looking at it, and may move before a notice could arrive
	TheRoom               // the computer, or the hall itself
)

// Attend sends the notices that a running game is due, and settles when its room must next look at it.
func Attend(ctx context.Context, tx *store.Tx, id int64, awaited Awaited) (Timing, error) {
	told, err := query.Value[int](ctx, tx, `SELECT told FROM correspondence_games WHERE id = ? AND ended_at = 0`+tx.SQL.ForUpdate, id)
	if errors.Is(err, store.ErrNotFound) {
		return Timing{}, nil
	} else if err != nil {
		return Timing{}, err
	}
	g, err := query.One(ctx, tx, (*Summary).fields, `SELECT `+summaryColumns+` FROM correspondence_games g`+withRoom+` WHERE g.id = ?`, id)
	if err != nil {
		return Timing{}, err
	}
	g.complete(tx.Store.Now())
	now, wake := g.clock.at(tx.Store.Now()), g.due-min(g.Allowance()/4, day).Milliseconds()
	switch {
	case awaited == TheRoom:
		wake = now + retryAfter.Milliseconds()
	case awaited == PresentPlayer && told == toldNothing:
		wake = now + ponderTime.Milliseconds()
	case now >= wake:
		if told < toldOfDeadline && now < g.due {
			err = ringLittleTime(ctx, tx, g)
		}
		told, wake = toldOfDeadline, g.due+grace.Milliseconds()
	default:
		if told == toldNothing {
			err = ringTurn(ctx, tx, g)
		}
		told = toldOfTurn
	}
	if err != nil {
		return Timing{}, err
	}
	return g.Timing, tx.Exec(ctx, `UPDATE correspondence_games SET told = ?, wake = ? WHERE id = ?`, told, wake, id)
}

// Close ends a game's row in the transaction that stores it as finished, and tells the players who are not looking.
func Close(ctx context.Context, tx *store.Tx, finished played.Game, step int64, looking [2]bool) error {
	err := tx.Exec(ctx, `UPDATE correspondence_games SET ended_at = ?, step = ?, move_count = ?, turn_id = 0, draw_by = 0, wake = ?, state = '', actions = ''
		WHERE code = ?`, col.Millis(finished.Ended), step, len(finished.Moves), never, finished.Code)
	if err != nil {
		return err
	}
	return ringEnd(ctx, tx, finished, looking)
}

// Waking is a game that its room must look at.
type Waking struct {
	Code    string
	Step    int64
	Overdue bool    // whoever is to decide at that step has lost on time
	Gone    [2]bool // whose account is deleted
}

// Woken returns up to limit of the games that a room must look at now, the longest waiting first.
func Woken(ctx context.Context, s *store.Store, room string, limit int) ([]Waking, error) {
	clock, err := readRoomTime(ctx, s.HallReader, room)
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	now := clock.at(s.Now())
	return query.All(ctx, s.HallReader, func(w *Waking) []any { return []any{&w.Code, &w.Step, &w.Overdue, &w.Gone[0], &w.Gone[1]} },
		`SELECT code, step, due <= ?, NOT EXISTS (SELECT 1 FROM accounts WHERE id = g.opener_id AND deleted_at = 0),
		NOT EXISTS (SELECT 1 FROM accounts WHERE id = g.other_id AND deleted_at = 0)
		FROM correspondence_games g WHERE room = ? AND wake <= ? ORDER BY wake LIMIT ?`, now-grace.Milliseconds(), room, now, limit)
}
