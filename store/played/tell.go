package played

import (
	"context"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/bell"
)

// tellOfRevision tells both players what has become of their game.
func tellOfRevision(ctx context.Context, tx *store.Tx, old, game Game) error {
	kind := "game.corrected"
	if game.Annulled {
		kind = "game.annulled"
	} else if old.Annulled {
		kind = "game.reinstated"
	}
	for player, account := range game.Players {
		n := bell.Notice{Account: account, Kind: kind, Key: "result:" + game.Code, From: game.Players[1-player], Link: "/games/" + game.Code}
		if err := bell.Post(ctx, tx, n); err != nil {
			return err
		}
	}
	return nil
}
