package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/herna-hall/herna/internal/fairplay"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/moderation"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/store/users"
)

type disqualifyCommand struct {
	nickArgument
	Reason string `required:"" help:"Shown to the player, and kept in the audit log."`
	Days   uint16 `default:"90" help:"How many days back to refund games and correct events; 0 for all (${default})."`
}

func (c *disqualifyCommand) Run(ctx context.Context, admin *adminCommand) error {
	return c.do(ctx, admin, func(db *store.Store, account users.Account) (string, error) {
		var since time.Time
		if c.Days > 0 {
			since = db.Now().AddDate(0, 0, -int(c.Days))
		}
		if err := moderation.Disqualify(ctx, db, users.Account{}, account.ID, since, c.Reason); err != nil {
			return "", err
		}
		unfinished := fairplay.Settle(ctx, db)
		d, err := moderation.DisqualificationOf(ctx, db, account.ID)
		said := account.Nick + " is disqualified. Their opponents are refunded, and the standings corrected."
		if !d.Settled {
			said += " The running hall does the same for the games and tournaments that are still in play."
		}
		return said, errors.Join(unfinished, err)
	})
}

type releaseCommand struct {
	nickArgument
	Opponent string `arg:"" help:"The other player's nickname."`
	reasonFlag
}

func (c *releaseCommand) Run(ctx context.Context, admin *adminCommand) error {
	return c.do(ctx, admin, func(db *store.Store, account users.Account) (string, error) {
		opponent, err := users.ByNick(ctx, db, c.Opponent)
		if errors.Is(err, store.ErrNotFound) {
			return "", fmt.Errorf("nobody is called %q; check the spelling", c.Opponent)
		} else if err != nil {
			return "", err
		}
		ruling := played.HoldRuling{Players: [2]int64{account.ID, opponent.ID}, Last: math.MaxInt64, Release: true, Reason: c.Reason}
		released, err := played.RuleOnHold(ctx, db, ruling)
		return fmt.Sprintf("Held games that are now rated: %d.", released), err
	})
}
