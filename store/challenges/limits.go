package challenges

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/correspondence"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
	"github.com/herna-hall/herna/store/users"
)

// What one account may ask for. A challenge that was taken counts towards none of these.
const (
	mostOpen      = 20
	mostSeeks     = 5 // by days, among the open ones
	mostADay      = 60
	mostADayToOne = 10
	paceTime      = 24 * time.Hour
)

// lockMember also makes an account's challenges wait for each other, so that its limits hold.
func lockMember(ctx context.Context, tx *store.Tx, id int64) error {
	account, err := users.Lock(ctx, tx, id)
	if errors.Is(err, store.ErrNotFound) {
		return ErrMembersOnly
	}
	return query.RefuseIf(account.Kind != users.Member || account.Banned(tx.Store.Now()), ErrMembersOnly, err)
}

// checkAccepts refuses without saying why. A challenge reaches whom an invitation to a table would, and a bot if it is live and friendly.
func checkAccepts(ctx context.Context, tx *store.Tx, c Challenge) error {
	stored, err := query.Value[string](ctx, tx, `SELECT a.prefs FROM accounts a
		WHERE a.id = ? AND (a.kind = 'member' OR a.kind = 'bot' AND ?) AND a.deleted_at = 0 AND a.banned_until <= ? AND NOT `+blockBetween("a.id", "?")+`
		AND (a.child = 0 OR a.school_group <> 0 OR EXISTS (SELECT 1 FROM contacts WHERE account_id = a.id AND contact_id = ?))`,
		c.To, c.Live() && !c.Rated, col.Millis(tx.Store.Now()), c.From, c.From)
	if errors.Is(err, store.ErrNotFound) {
		return ErrNotAccepted
	}
	var prefs struct {
		NoInvitations bool `json:"noInvitations"`
	}
	_ = json.Unmarshal([]byte(stored), &prefs) // none stored means the defaults
	return query.RefuseIf(prefs.NoInvitations, ErrNotAccepted, err)
}

func checkLimits(ctx context.Context, tx *store.Tx, c Challenge) error {
	untaken, err := query.All(ctx, tx, fields, selectChallenges+` WHERE c.from_id = ? AND c.state <> 'taken' AND c.accepted = 0
		AND (c.to_id <> 0 OR c.days > 0)`, c.From)
	now := tx.Store.Now()
	var open, openAlike, today, todayAlike int
	for _, earlier := range untaken {
		alike := 0
		if earlier.To == c.To && earlier.Reason == "" { // a bot that was busy does not mind being asked again
			alike = 1
		}
		if earlier.Stands(now) {
			open, openAlike = open+1, openAlike+alike
		}
		if now.Sub(earlier.Changed) < paceTime {
			today, todayAlike = today+1, todayAlike+alike
		}
	}
	tooMany := open >= mostOpen || today >= mostADay || c.To == 0 && openAlike >= mostSeeks || c.To != 0 && todayAlike >= mostADayToOne
	return query.RefuseIf(tooMany, ErrTooMany, err)
}

func checkRoom(ctx context.Context, tx *store.Tx, accounts ...int64) error {
	for _, account := range accounts {
		if free, err := correspondence.HasRoomIn(ctx, tx, account); err != nil || !free {
			return query.RefuseIf(!free, ErrTooManyGames, err)
		}
	}
	return nil
}
