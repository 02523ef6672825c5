package store

import (
	"context"
	"encoding/json"
	"strconv"
	"time"
)

const (
	reportChatLines = 100 // the last ones are kept
	openReportsEach = 20  // further reports of one account are refused until some are closed
)

// Report is a complaint for the moderators.
type Report struct {
	Reporter, Accused int64
	Reason            string
	Place             string     // where it happened: a room, a table, a page's path
	Game              string     // the code of the game in question, or empty
	Chat              []ChatLine // as the hall saw it, never as the reporter tells it

	// Filled in by reads.
	ID                                  int64
	ReporterNick, AccusedNick, ClosedBy string
	Created, Closed                     time.Time
}

// ChatLine is something that was said.
type ChatLine struct {
	At   time.Time `json:"at"`
	Nick string    `json:"nick"`
	Text string    `json:"text"`
}

// SendReport stores a report, or refuses one too many with ErrTooSoon.
func (s *Store) SendReport(ctx context.Context, r Report) error {
	lines := []ChatLine{}
	for _, line := range r.Chat[max(0, len(r.Chat)-reportChatLines):] {
		lines = append(lines, ChatLine{At: fromMillis(millis(line.At)), Nick: clip(line.Nick, 64), Text: clip(line.Text, 5000)})
	}
	chat, _ := json.Marshal(lines) // strings and times always encode
	return s.write(ctx, func(tx *tx) error {
		open, err := queryValue[int](ctx, tx, `SELECT COUNT(*) FROM reports WHERE reporter_id = ? AND closed_at = 0`, r.Reporter)
		if err != nil || open >= openReportsEach {
			return refuseIf(true, ErrTooSoon, err)
		}
		return tx.exec(ctx, `INSERT INTO reports (reporter_id, accused_id, reason, place, game_code, chat, created_at) VALUES (?, ?, ?, ?, ?, ?, ?)`,
			r.Reporter, r.Accused, clip(r.Reason, 2000), clip(r.Place, 190), clip(r.Game, 32), string(chat), millis(tx.store.now()))
	})
}

// ReportsQuery picks reports.
type ReportsQuery struct {
	Closed  bool  // the closed ones, in place of the open ones
	Accused int64 // if not 0, all reports on this account, open or closed
	Span
}

// Reports returns reports, newest first, and how many match in all.
func (s *Store) Reports(ctx context.Context, q ReportsQuery) (reports []Report, total int, err error) {
	var where conditions
	switch {
	case q.Accused != 0:
		where.add(`r.accused_id = ?`, q.Accused)
	case q.Closed:
		where.add(`r.closed_at > 0`)
	default:
		where.add(`r.closed_at = 0`)
	}
	return queryPage(ctx, s.db, func(r *Report) []any {
		return []any{
			&r.ID, &r.Reporter, &r.Accused, &r.Reason, &r.Place, &r.Game, asTime(&r.Created), asTime(&r.Closed),
			textScanner(func(text string) error { return json.Unmarshal([]byte(text), &r.Chat) }), &r.ReporterNick, &r.AccusedNick, &r.ClosedBy,
		}
	}, `r.id, r.reporter_id, r.accused_id, r.reason, r.place, r.game_code, r.created_at, r.closed_at, r.chat, `+
		nickOf("r.reporter_id")+`, `+nickOf("r.accused_id")+`, `+nickOf("r.closed_by"), `reports r`, where, `r.id DESC`, q.Span)
}

// CloseReport marks an open report as dealt with, or returns ErrNotFound.
// Nobody but an admin closes a report on themselves.
func (s *Store) CloseReport(ctx context.Context, by Account, id int64, note string) error {
	return s.write(ctx, func(tx *tx) error {
		accused, err := queryValue[int64](ctx, tx, `SELECT accused_id FROM reports WHERE id = ? AND closed_at = 0`+tx.sql.forUpdate, id)
		if err != nil {
			return err
		}
		if accused == by.ID && by.Role != Admin {
			return ErrOutranked
		}
		if err := tx.exec(ctx, `UPDATE reports SET closed_at = ?, closed_by = ? WHERE id = ?`, millis(s.now()), by.ID, id); err != nil {
			return err
		}
		return tx.audit(ctx, Deed{Actor: by.ID, Action: "close-report", account: accused, Subject: strconv.FormatInt(id, 10), Detail: note})
	})
}
