package correspondence

import (
	"context"
	"slices"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
)

// chatKept is how many of a game's latest lines are stored, which is as many as a table shows.
const chatKept = 50

// ChatLine is what one player has said to the other.
type ChatLine struct {
	Account   int64
	Key, Text string // the key is the speaker's own name for the line, by which a repeat is known
	At        time.Time
}

// Say stores a line of a game's chat, and drops the oldest beyond the limit.
func Say(ctx context.Context, tx *store.Tx, id int64, line ChatLine) error {
	err := tx.Exec(ctx, `INSERT INTO correspondence_chat (game_id, account_id, line_key, body, created_at) VALUES (?, ?, ?, ?, ?)`,
		id, line.Account, line.Key, line.Text, col.Millis(line.At))
	if err != nil {
		return err
	}
	excess, err := query.Values[int64](ctx, tx, `SELECT id FROM correspondence_chat WHERE game_id = ? ORDER BY id DESC LIMIT 1 OFFSET ?`, id, chatKept)
	if err != nil || len(excess) == 0 {
		return err
	}
	return tx.Exec(ctx, `DELETE FROM correspondence_chat WHERE game_id = ? AND id <= ?`, id, excess[0])
}

func chatOf(ctx context.Context, q query.Querier, id int64) ([]ChatLine, error) {
	return query.All(ctx, q, func(l *ChatLine) []any { return []any{&l.Account, &l.Key, &l.Text, col.AsTime(&l.At)} },
		`SELECT account_id, line_key, body, created_at FROM correspondence_chat WHERE game_id = ? ORDER BY id`, id)
}

// SetNotes replaces a player's private notes on a game.
func SetNotes(ctx context.Context, tx *store.Tx, g Summary, account int64, text string) error {
	column := [...]string{"opener_notes", "other_notes"}[slices.Index(g.Players[:], account)]
	return tx.Exec(ctx, `UPDATE correspondence_games SET `+column+` = ? WHERE id = ?`, text, g.ID)
}
