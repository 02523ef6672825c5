// Package correspondence keeps games that are played by days: their rows, deadlines, leave,
// chat and notes, and the orders by which other processes act in them. Only a game's home
// room changes its play, in the commits that its lease fences.
package correspondence

import (
	"context"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/rating"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
)

// MaxGames is how many games a member may have running before they can agree to no more.
const MaxGames = 100

// Notice tells the referees that a game or an order waits for its home room.
const Notice = "correspondence"

// New describes a game to begin.
type New struct {
	Code, Room string
	game.Spec
	Class                                  rating.Class // the game's, live or by days
	Days                                   int
	Rated, Private, NoTakebacks, ShowFouls bool
	Players                                [2]int64 // the opener first

	// An event's game has these at its table, for the event to take the result.
	Event    int64
	Official bool
	Tag      string
}

// Begin starts a game, unless one has its code. It refuses nothing, so a referee's batch may hold it.
// The home room then opens the game, settles who is first to decide, and tells them.
func Begin(ctx context.Context, tx *store.Tx, g New) error {
	now, class := tx.Store.Now(), g.Class.ByDays()
	due, err := dueAfter(ctx, tx, g.Room, g.Players[0], g.Days, now)
	if err != nil {
		return err
	}
	tx.Notify(Notice, 0)
	return tx.InsertRows(ctx, `correspondence_games (code, room, variant, opening, options, days, rated, family, ladder, private,
		no_takebacks, show_fouls, event_id, official, tag, opener_id, other_id, started_at, turn_id, due, state, actions, opener_notes, other_notes)`,
		[][]any{{
			g.Code, g.Room, g.Game, g.Opening, g.Options, g.Days, g.Rated, class.Family, class.Ladder, g.Private,
			g.NoTakebacks, g.ShowFouls, g.Event, g.Official, g.Tag, g.Players[0], g.Players[1], col.Millis(now), g.Players[0], due, "", "", "", "",
		}}, tx.SQL.Upsert("code"))
}

// runningOf selects the ids of an account's running games. It takes the account twice.
const runningOf = `SELECT id FROM correspondence_games WHERE opener_id = ? AND ended_at = 0
	UNION ALL SELECT id FROM correspondence_games WHERE other_id = ? AND ended_at = 0`

// HasRoom tells whether an account has fewer than MaxGames running.
func HasRoom(ctx context.Context, s *store.Store, account int64) (bool, error) {
	return hasRoom(ctx, s.Reader, account)
}

// HasRoomIn is HasRoom inside a transaction.
func HasRoomIn(ctx context.Context, tx *store.Tx, account int64) (bool, error) {
	return hasRoom(ctx, tx, account)
}

func hasRoom(ctx context.Context, q query.Querier, account int64) (bool, error) {
	return query.Value[bool](ctx, q, `SELECT COUNT(*) < ? FROM (`+runningOf+`) mine`, MaxGames, account, account)
}
