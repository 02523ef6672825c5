package moderation

import (
	"context"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/bell"
	"github.com/herna-hall/herna/store/users"
)

// tell is called before a mute or a ban is imposed, and names no moderator.
func tell(ctx context.Context, tx *store.Tx, sanction Sanction, action string) error {
	target, err := users.Lock(ctx, tx, sanction.Account)
	if err != nil {
		return err
	}
	n := bell.Notice{Account: target.ID, Kind: "hall." + action, Key: action, Link: "/", Args: bell.Args{"reason": sanction.shownReason()}}
	now := tx.Store.Now()
	switch {
	case !sanction.Until.Before(users.Forever):
		n.Kind += "-for-good"
	case !sanction.Until.IsZero():
		n.Args["until_at"] = bell.Time(sanction.Until)
	case action == "mute" && target.Muted(now), action == "ban" && target.Banned(now):
		n.Kind += "-lifted"
	default:
		return nil
	}
	return bell.Post(ctx, tx, n)
}
