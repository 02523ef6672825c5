package fairplay

import (
	"context"
	"errors"

	"github.com/herna-hall/herna/internal/events/tourney"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/store/moderation"
)

// Settle makes the refunds and the corrections that disqualifications still owe. Call it every few
// seconds, from any number of processes: one stays open until the player's last game has ended, and
// until the referees have done their part.
func Settle(ctx context.Context, s *store.Store) error {
	open, err := moderation.Unsettled(ctx, s)
	for _, d := range open {
		err = errors.Join(err, settle(ctx, s, d))
	}
	return err
}

func settle(ctx context.Context, s *store.Store, d moderation.Disqualification) error {
	waiting, err := d.StillPlays(ctx, s) // asked first, or a game that ends meanwhile would be missed
	if err != nil {
		return err
	}
	if err := d.Refund(ctx, s); err != nil {
		return err
	}
	events, err := contests.Uncorrected(ctx, s, d.Account, d.Since)
	if err != nil {
		return err
	}
	live := false
	for _, e := range events {
		if err := correct(ctx, s, e, d.Account); errors.Is(err, contests.ErrLive) {
			live = true
		} else if err != nil {
			return err
		}
	}
	switch {
	case live:
		return d.Remind(ctx, s)
	case waiting:
		return nil
	}
	return d.Close(ctx, s)
}

// correct acts as the hall, since an event's log is public and names no moderator.
func correct(ctx context.Context, s *store.Store, e contests.Event, account int64) error {
	hall := tourney.Actor{Now: s.Now()}
	if e.Format == contests.TeamLeague {
		return contests.ChangeLeague(ctx, s, e.ID, func(l *contests.League) error {
			tourney.League{League: l}.Disqualify(hall, account)
			return nil
		})
	}
	return contests.ChangeTournament(ctx, s, e.ID, func(t *contests.Tournament) error {
		tourney.Tournament{Tournament: t}.Disqualify(hall, account)
		return nil
	})
}
