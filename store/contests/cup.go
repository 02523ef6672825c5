package contests

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/bell"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
)

// The formats whose games are paired one by one, and not a round at a time.
const (
	Knockout Format = "knockout"
	Arena    Format = "arena"
)

// IsCup reports whether the format is a knockout or an arena.
func (f Format) IsCup() bool { return f == Knockout || f == Arena }

// Cup is what a plan adds for those formats. A knockout also has GamesPerBoard,
// which is a match's games, and DaysPerRound if it is played by deadlines.
type Cup struct {
	Playoffs         int // tie-break games, before sudden death
	PlayoffMinutes   int
	PlayoffIncrement int
	ThirdPlace       bool
	Qualifier        int64 // the tournament whose places seed it; 0 for ratings
	Duration         int   // of an arena, in minutes
}

// ByDeadlines reports whether the players of a knockout choose when to play.
func (p Plan) ByDeadlines() bool { return p.Format == Knockout && p.DaysPerRound > 0 }

// Closes is when an arena pairs no more.
func (e Event) Closes() time.Time { return e.Starts.Add(time.Duration(e.Duration) * time.Minute) }

// deadlineNotice is about a knockout's match, and takes the place of the last about it.
func (e Event) deadlineNotice(kind string, p Pairing) bell.Notice {
	return bell.Notice{
		Kind: kind, Key: fmt.Sprint("match:", e.ID, "/", p.Round, "/", p.Match), Link: e.Path(),
		Args: bell.Args{"name": e.Name, "due_at": bell.Time(p.Due)}, Expires: p.Due,
	}
}

func tellBoth(ctx context.Context, tx *store.Tx, n bell.Notice, p Pairing) error {
	for side, account := range p.Players {
		n.Account, n.From = account, p.Players[1-side]
		if err := bell.Post(ctx, tx, n); err != nil {
			return err
		}
	}
	return nil
}

// tellOfDeadlines tells the players of each game that has got a deadline, and takes that back once it is decided.
func (t *Tournament) tellOfDeadlines() store.Write {
	event := t.Event
	var changed []Pairing
	for i, p := range t.Pairings {
		if !p.Due.IsZero() && (i >= len(t.saved.pairings) || t.saved.pairings[i].Outcome == "" && p != t.saved.pairings[i]) {
			changed = append(changed, p)
		}
	}
	return func(ctx context.Context, tx *store.Tx) (err error) {
		for i := 0; err == nil && i < len(changed); i++ {
			if p, n := changed[i], event.deadlineNotice("event.match", changed[i]); p.Outcome == "" && p.Game == "" {
				err = tellBoth(ctx, tx, n, p)
			} else {
				err = bell.Withdraw(ctx, tx, n.Key)
			}
		}
		return err
	}
}

// remindOfKnockouts tells players that a deadline is near, and the arbiter that one has passed.
func remindOfKnockouts(ctx context.Context, s *store.Store) error {
	type closing struct {
		event Event
		Pairing
	}
	games, err := query.All(ctx, s.Reader, func(c *closing) []any {
		return []any{&c.event.ID, &c.event.Name, &c.event.Arbiter, &c.Round, &c.Match, &c.Players[0], &c.Players[1], col.AsTime(&c.Due)}
	}, `SELECT e.id, e.name, e.arbiter_id, p.round_no, p.match_no, p.first_id, p.second_id, p.due_at
		FROM events e JOIN event_pairings p ON p.event_id = e.id AND p.round_no = e.round_no
		WHERE e.status = 'running' AND e.format = 'knockout' AND p.game_code = '' AND p.outcome = '' AND p.due_at > ? AND p.due_at <= ?`,
		col.Millis(s.Now().Add(-staleNews)), col.Millis(s.Now().Add(deadlineWarning)))
	for _, c := range games {
		n := c.event.deadlineNotice("event.match", c.Pairing)
		post := func(tx *store.Tx) error { return tellBoth(ctx, tx, n, c.Pairing) }
		if !c.Due.After(s.Now()) {
			n.Kind, n.Account, n.Expires = "event.overdue", c.event.Arbiter, time.Time{}
			post = func(tx *store.Tx) error { return bell.Post(ctx, tx, n) }
		}
		topic := fmt.Sprint(n.Kind, "/", n.Key, "/", c.Due.Unix())
		err = errors.Join(err, bell.RemindOnce(ctx, s, topic, c.Due.Add(staleNews), post))
	}
	return err
}
