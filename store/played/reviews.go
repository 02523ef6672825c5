package played

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
)

// FindReview returns the review that was made for a game's present result, or ErrNotFound.
func FindReview(ctx context.Context, s *store.Store, code string) (*game.Review, error) {
	return findReview(ctx, s.Reader, code)
}

func findReview(ctx context.Context, q query.Querier, code string) (review *game.Review, err error) {
	text, err := query.Value[string](ctx, q, `SELECT r.review FROM games g JOIN game_reviews r ON r.game_id = g.id AND r.result = g.result
		WHERE g.code = ?`, col.Clip(code, 64))
	if err == nil {
		err = json.Unmarshal([]byte(text), &review)
	}
	return review, err
}

// KeepReview stores a whole review that was made for a result, and returns the one that stands: of two, the first.
// One that a correction has overtaken is returned, but not stored.
func KeepReview(ctx context.Context, s *store.Store, code, result string, review *game.Review) (kept *game.Review, err error) {
	text, err := json.Marshal(review)
	if err != nil {
		return nil, err
	}
	err = s.Write(ctx, func(tx *store.Tx) error {
		id, err := query.Value[int64](ctx, tx, `SELECT id FROM games WHERE code = ? AND result = ?`+tx.SQL.ForUpdate, col.Clip(code, 64), result)
		if err == nil {
			err = tx.InsertRows(ctx, "game_reviews (game_id, result, review)", [][]any{{id, result, string(text)}}, tx.SQL.Upsert("game_id, result"))
		}
		if err == nil {
			kept, err = findReview(ctx, tx, code)
		}
		return err
	})
	if errors.Is(err, store.ErrNotFound) {
		return review, nil
	}
	return kept, err
}
