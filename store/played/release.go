package played

import (
	"context"
	"slices"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/audit"
	"github.com/herna-hall/herna/store/internal/query"
)

// Hold is two players' games whose points wait for a moderator.
type Hold struct {
	Players [2]int64
	Nicks   [2]string
	Count   int
	Last    int64  // names the latest, so that a ruling covers no game that its moderator has not seen
	Games   []Game // the latest few, newest first
}

const (
	waiting    = `short_games s JOIN games g ON g.id = s.game_id WHERE s.held = 1 AND g.annulled = 0`
	shownGames = 20
)

// Holds returns a page of the pairs that wait, the longest waiting first, and their number.
func Holds(ctx context.Context, s *store.Store, span store.Span) (holds []Hold, total int, err error) {
	const pairs = `SELECT s.low_id, s.high_id, COUNT(*) AS held_games, MAX(g.id) AS last_game FROM ` + waiting + ` GROUP BY s.low_id, s.high_id`
	if total, err = query.Value[int](ctx, s.Reader, `SELECT COUNT(*) FROM (`+pairs+`) pairs`); err != nil {
		return nil, 0, err
	}
	holds, err = query.All(ctx, s.Reader, func(h *Hold) []any { return []any{&h.Players[0], &h.Players[1], &h.Count, &h.Last} },
		pairs+` ORDER BY MIN(g.id)`+span.SQL())
	for i := 0; err == nil && i < len(holds); i++ {
		h := &holds[i]
		h.Games, err = query.All(ctx, s.Reader, gameFields, `SELECT `+gameColumns+` FROM `+waiting+`
			AND s.low_id = ? AND s.high_id = ? AND g.id <= ? ORDER BY g.id DESC LIMIT ?`, h.Players[0], h.Players[1], h.Last, shownGames)
		for _, g := range h.Games[:min(1, len(h.Games))] {
			h.Players, h.Nicks = g.Players, g.Nicks
		}
	}
	return slices.DeleteFunc(holds, func(h Hold) bool { return len(h.Games) == 0 }), total, err
}

// HoldRuling is a moderator's word on a Hold.
type HoldRuling struct {
	By      int64
	Players [2]int64
	Last    int64
	Release bool // or else annul
	Reason  string
}

// RuleOnHold rates or annuls a pair's held games in the order in which they were played, and returns
// their number. Each has a transaction of its own, so that no move waits long. A release also
// clears the pair's record. To repeat it, whole or after a failure, is harmless.
func RuleOnHold(ctx context.Context, s *store.Store, r HoldRuling) (ruled int, err error) {
	pair := pairOf(r.Players)
	codes, err := query.Values[string](ctx, s.Reader, `SELECT g.code FROM `+waiting+`
		AND s.low_id = ? AND s.high_id = ? AND g.id <= ? ORDER BY g.id`, pair[0], pair[1], r.Last)
	if err != nil {
		return 0, err
	}
	deed := audit.Deed{Actor: r.By, Action: "annul", Detail: r.Reason}
	if r.Release {
		deed.Action = "release"
	}
	for _, code := range codes {
		if err := s.Write(ctx, func(tx *store.Tx) error {
			if err := Revise(ctx, tx, code, deed, r.decide); err != nil || !r.Release {
				return err
			}
			return tx.Exec(ctx, `DELETE FROM short_games WHERE low_id = ? AND high_id = ? AND game_id <= ? AND held = 0`, pair[0], pair[1], r.Last)
		}); err != nil {
			return 0, err
		}
	}
	return len(codes), nil
}

func (r HoldRuling) decide(g *Game) {
	if g.Held && !g.Annulled { // else another moderator was quicker
		g.Held, g.Annulled = !r.Release, !r.Release
	}
}

// PurgeShortGames forgets those that are too old to be held.
func PurgeShortGames(ctx context.Context, s *store.Store, now time.Time) error {
	return s.Purge(ctx, "short_games", "game_id", `held = 0 AND ended_at < ?`, farmingSince(now))
}
