package played

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
)

// editionsOverlap is how long a review is safe from those of other editions. During an upgrade
// two run side by side, and would else replace each other's at every question.
const editionsOverlap = 24 * time.Hour

// FindReview returns the review that an edition of the engine made for a game's present result, or ErrNotFound.
func FindReview(ctx context.Context, s *store.Store, code, edition string) (*game.Review, error) {
	return findReview(ctx, s.Reader, code, edition)
}

func findReview(ctx context.Context, q query.Querier, code, edition string) (review *game.Review, err error) {
	text, err := query.Value[string](ctx, q, `SELECT r.review FROM games g JOIN game_reviews r ON r.game_id = g.id AND r.result = g.result
		WHERE g.code = ? AND r.edition = ?`, col.Clip(code, 64), edition)
	if err == nil {
		err = json.Unmarshal([]byte(text), &review)
	}
	return review, err
}

// KeepReview stores a whole review that was made for a result, and returns the one that stands: of an edition's two, the first.
// One that a correction has overtaken is returned, but not stored.
func KeepReview(ctx context.Context, s *store.Store, code, result, edition string, review *game.Review) (kept *game.Review, err error) {
	text, err := json.Marshal(review)
	if err != nil {
		return nil, err
	}
	err = s.Write(ctx, func(tx *store.Tx) error {
		id, err := query.Value[int64](ctx, tx, `SELECT id FROM games WHERE code = ? AND result = ?`+tx.SQL.ForUpdate, col.Clip(code, 64), result)
		if err == nil {
			err = tx.Exec(ctx, `DELETE FROM game_reviews WHERE game_id = ? AND edition <> ? AND made_at < ?`, id, edition, col.Millis(s.Now().Add(-editionsOverlap)))
		}
		if err == nil {
			row := []any{id, result, edition, col.Millis(s.Now()), string(text)}
			err = tx.InsertRows(ctx, "game_reviews (game_id, result, edition, made_at, review)", [][]any{row}, tx.SQL.Upsert("game_id, result, edition"))
		}
		if err == nil {
			kept, err = findReview(ctx, tx, code, edition)
		}
		return err
	})
	if errors.Is(err, store.ErrNotFound) {
		return review, nil
	}
	return kept, err
}
