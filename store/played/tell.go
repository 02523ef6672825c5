package played

import (
	"context"
	"fmt"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/audit"
	"github.com/herna-hall/herna/store/bell"
	"github.com/herna-hall/herna/store/internal/query"
)

// Refund is the deed that annuls a game of a disqualified player, who is its Account.
const Refund = "refund"

// newsOf gives the kind of notice that says what has become of a game.
func newsOf(old, game Game, deed audit.Deed) string {
	switch {
	case deed.Action == Refund:
		return "game.refunded"
	case game.Annulled:
		return "game.annulled"
	case game.Held:
		return "game.held"
	case old.Held:
		return "game.released"
	case old.Annulled:
		return "game.reinstated"
	}
	return "game.corrected"
}

// tellPlayers tells both, but for one who is disqualified. What befalls many of a pair's games at once is one notice.
func tellPlayers(ctx context.Context, tx *store.Tx, game Game, kind string, except int64) error {
	for player, account := range game.Players {
		n := bell.Notice{Account: account, Kind: kind, Key: "result:" + game.Code, From: game.Players[1-player], Link: "/games/" + game.Code}
		if game.Held || kind == "game.released" || kind == "game.refunded" {
			n.Key = fmt.Sprint("points:", n.From)
		}
		if account == except {
			continue
		}
		if err := bell.Post(ctx, tx, n); err != nil {
			return err
		}
	}
	return nil
}

// tellModerators keeps points from waiting for ever.
func tellModerators(ctx context.Context, tx *store.Tx) error {
	staff, err := query.Values[int64](ctx, tx, `SELECT id FROM accounts WHERE role IN ('moderator', 'admin')`)
	for i := 0; err == nil && i < len(staff); i++ {
		err = bell.Post(ctx, tx, bell.Notice{Account: staff[i], Kind: "hall.points-held", Key: "points-held", Link: "/admin/held"})
	}
	return err
}
