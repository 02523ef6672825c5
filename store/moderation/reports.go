package moderation

import (
	"context"
	"encoding/json"
	"strconv"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/audit"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
	"github.com/herna-hall/herna/store/social"
	"github.com/herna-hall/herna/store/users"
)

const (
	reportChatLines = 100 // the last ones are kept
	openReportsEach = 20  // further reports of one account are refused until some are closed
)

// Report is a complaint for the moderators.
type Report struct {
	Reporter, Accused int64
	Reason            string
	Place             string            // where it happened: a room, a table, a page's path
	Game              string            // the code of the game in question, or empty
	Chat              []social.ChatLine // as the hall saw it, never as the reporter tells it

	// Filled in by reads.
	ID                                  int64
	ReporterNick, AccusedNick, ClosedBy string
	Created, Closed                     time.Time
}

// SendReport stores a report, or refuses one too many with ErrTooSoon.
func SendReport(ctx context.Context, s *store.Store, r Report) error {
	lines := []social.ChatLine{}
	for _, line := range r.Chat[max(0, len(r.Chat)-reportChatLines):] {
		lines = append(lines, social.ChatLine{At: col.FromMillis(col.Millis(line.At)), Nick: col.Clip(line.Nick, 64), Text: col.Clip(line.Text, 5000)})
	}
	chat, _ := json.Marshal(lines) // strings and times always encode
	return s.Write(ctx, func(tx *store.Tx) error {
		open, err := query.Value[int](ctx, tx, `SELECT COUNT(*) FROM reports WHERE reporter_id = ? AND closed_at = 0`, r.Reporter)
		if err != nil || open >= openReportsEach {
			return query.RefuseIf(true, social.ErrTooSoon, err)
		}
		return tx.Exec(ctx, `INSERT INTO reports (reporter_id, accused_id, reason, place, game_code, chat, created_at) VALUES (?, ?, ?, ?, ?, ?, ?)`,
			r.Reporter, r.Accused, col.Clip(r.Reason, 2000), col.Clip(r.Place, 190), col.Clip(r.Game, 32), string(chat), col.Millis(tx.Store.Now()))
	})
}

// ReportsQuery picks reports.
type ReportsQuery struct {
	Closed  bool  // the closed ones, in place of the open ones
	Accused int64 // if not 0, all reports on this account, open or closed
	store.Span
}

// Reports returns reports, newest first, and how many match in all.
func Reports(ctx context.Context, s *store.Store, q ReportsQuery) (reports []Report, total int, err error) {
	var where query.Conditions
	switch {
	case q.Accused != 0:
		where.Add(`r.accused_id = ?`, q.Accused)
	case q.Closed:
		where.Add(`r.closed_at > 0`)
	default:
		where.Add(`r.closed_at = 0`)
	}
	return query.Page(ctx, s.Reader, func(r *Report) []any {
		return []any{
			&r.ID, &r.Reporter, &r.Accused, &r.Reason, &r.Place, &r.Game, col.AsTime(&r.Created), col.AsTime(&r.Closed),
			col.Text(func(text string) error { return json.Unmarshal([]byte(text), &r.Chat) }), &r.ReporterNick, &r.AccusedNick, &r.ClosedBy,
		}
	}, `r.id, r.reporter_id, r.accused_id, r.reason, r.place, r.game_code, r.created_at, r.closed_at, r.chat, `+
		col.NickOf("r.reporter_id")+`, `+col.NickOf("r.accused_id")+`, `+col.NickOf("r.closed_by"), `reports r`, where, `r.id DESC`+q.SQL())
}

// CloseReport marks an open report as dealt with, or returns ErrNotFound.
// Nobody but an admin closes a report on themselves.
func CloseReport(ctx context.Context, s *store.Store, by users.Account, id int64, note string) error {
	return s.Write(ctx, func(tx *store.Tx) error {
		accused, err := query.Value[int64](ctx, tx, `SELECT accused_id FROM reports WHERE id = ? AND closed_at = 0`+tx.SQL.ForUpdate, id)
		if err != nil {
			return err
		}
		if accused == by.ID && by.Role != users.Admin {
			return ErrOutranked
		}
		if err := tx.Exec(ctx, `UPDATE reports SET closed_at = ?, closed_by = ? WHERE id = ?`, col.Millis(s.Now()), by.ID, id); err != nil {
			return err
		}
		return audit.Record(ctx, tx, audit.Deed{Actor: by.ID, Action: "close-report", Account: accused, Subject: strconv.FormatInt(id, 10), Detail: note})
	})
}
