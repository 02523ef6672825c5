package contests

import (
	"context"
	"errors"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/audit"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
	"github.com/herna-hall/herna/store/played"
)

// Act is a line of an event's public log: what an organiser, arbiter or
// captain did, or what the hall did to a player.
type Act struct {
	Actor   int64 // 0 for the hall
	Action  string
	Account int64 // whom it concerns, if anybody
	Round   int   // in a league, the match's number
	Board   int
	Detail  string
	Reason  string
	At      time.Time

	// Filled in by reads.
	ActorNick, Nick string
}

// The actions that show a league's player on a board.
const (
	ActNamed      = "line-up"
	ActSubstitute = "substitute"
)

func readShown(ctx context.Context, q query.Querier, league int64) ([]Act, error) {
	return query.All(ctx, q, func(a *Act) []any { return []any{&a.Action, &a.Account, &a.Round, &a.Board} },
		`SELECT DISTINCT action, account_id, round_no, board FROM event_log WHERE event_id = ? AND action IN (?, ?)`, league, ActNamed, ActSubstitute)
}

// Verdict is an arbiter's new result for a finished game, by player and not by colour.
// The ratings move to what that result would have given then. An unknown game is left alone.
type Verdict struct {
	Game   string
	Points [2]float64 // the opener's first
	Void   bool       // the game counts as not played, and moves no rating
	By     int64
	Reason string
}

func passVerdict(ctx context.Context, tx *store.Tx, v Verdict) error {
	black, err := query.Value[int](ctx, tx, `SELECT black FROM games WHERE code = ?`, v.Game)
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	if err != nil {
		return err
	}
	result := ""
	if !v.Void {
		result = [...]string{"white", "draw", "black"}[int(2*v.Points[black])]
	}
	return played.Revise(ctx, tx, v.Game, audit.Deed{Actor: v.By, Action: "correct", Detail: result + ": " + v.Reason}, func(game *played.Game) {
		if game.Result != result {
			game.Result, game.End = result, "arbiter"
		}
	})
}

// Journal gathers what is saved with an event's next changes.
type Journal struct {
	Acts     []Act
	Verdicts []Verdict
	GamesByDays
}

// Write returns what the journal has gathered for an event, and empties it.
func (j *Journal) Write(event int64) store.Write {
	acts, verdicts, games := j.Acts, j.Verdicts, j.GamesByDays
	*j = Journal{}
	return func(ctx context.Context, tx *store.Tx) error {
		rows := make([][]any, len(acts))
		for i, a := range acts {
			rows[i] = []any{event, a.Actor, a.Action, a.Account, a.Round, a.Board, col.Clip(a.Detail, 190), col.Clip(a.Reason, 200), col.Millis(a.At)}
			if a.Action == ActDisqualified {
				if err := tellOfDisqualification(ctx, tx, event, a.Account); err != nil {
					return err
				}
			}
		}
		if err := games.write(ctx, tx); err != nil {
			return err
		}
		for _, v := range verdicts {
			if err := passVerdict(ctx, tx, v); err != nil {
				return err
			}
		}
		return tx.InsertRows(ctx, "event_log (event_id, actor_id, action, account_id, round_no, board, detail, reason, created_at)", rows, "")
	}
}

// Log returns a page of an event's log, latest first.
func Log(ctx context.Context, s *store.Store, event int64, span store.Span) ([]Act, error) {
	return query.All(ctx, s.Reader, func(a *Act) []any {
		return []any{&a.Actor, &a.Action, &a.Account, &a.Round, &a.Board, &a.Detail, &a.Reason, col.AsTime(&a.At), &a.ActorNick, &a.Nick}
	}, `SELECT l.actor_id, l.action, l.account_id, l.round_no, l.board, l.detail, l.reason, l.created_at,
		COALESCE(actor.nick, ''), COALESCE(subject.nick, '')
		FROM event_log l LEFT JOIN accounts actor ON actor.id = l.actor_id LEFT JOIN accounts subject ON subject.id = l.account_id
		WHERE l.event_id = ? ORDER BY l.id DESC`+span.SQL(), event)
}

// changedRows lists, as row gives them, the items that are new or differ from
// before. Items are only ever appended or changed in place.
func changedRows[T comparable](before, after []T, row func(index int, item T) []any) (rows [][]any) {
	for i, item := range after {
		if i >= len(before) || item != before[i] {
			rows = append(rows, row(i, item))
		}
	}
	return rows
}
