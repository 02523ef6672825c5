package challenges

import (
	"cmp"
	"context"
	"errors"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/query"
)

// Post stores a challenge or a seek by days, and returns it with its code. A live challenge
// replaces the sender's earlier one to that member. A seek that the sender has
// already is returned as it is; one that meets its like takes that, and is returned Taken.
func Post(ctx context.Context, s *store.Store, asked Challenge) (c Challenge, err error) {
	if asked.From == asked.To {
		return c, ErrOwn
	}
	if asked.To == 0 {
		if c, err = meetLike(ctx, s, asked); !errors.Is(err, store.ErrNotFound) {
			return c, err
		}
	}
	err = s.Write(ctx, func(tx *store.Tx) (err error) {
		if err = lockMember(ctx, tx, asked.From); err == nil && asked.To != 0 {
			err = checkAccepts(ctx, tx, asked)
		}
		if err == nil {
			c, err = add(ctx, tx, asked)
		}
		return err
	})
	return c, err
}

// meetLike finds the sender's own seek with these settings, or else takes the oldest of somebody else's. Without either it gives ErrNotFound.
func meetLike(ctx context.Context, s *store.Store, c Challenge) (Challenge, error) {
	const tries = 5
	where := seeksFor(s, 0)
	where.Add(`c.variant = ? AND c.opening = ? AND c.options = ? AND c.days = ? AND c.rated = ? AND NOT `+blockBetween("c.from_id", "?"),
		c.Game, c.Opening, c.Options, c.Days, c.Rated, c.From)
	alike, err := query.All(ctx, s.Reader, fields, selectChallenges+where.SQL()+` ORDER BY c.from_id <> ?, c.id LIMIT ?`, append(where.Args, c.From, tries)...)
	for _, like := range alike {
		if like.From == c.From {
			return like, nil
		}
		if taken, err := Take(ctx, s, like.Code, c.From, c.Room); !errors.Is(err, ErrGone) && !errors.Is(err, ErrTooManyGames) {
			return taken, err
		}
	}
	return Challenge{}, cmp.Or(err, store.ErrNotFound)
}

func add(ctx context.Context, tx *store.Tx, c Challenge) (Challenge, error) {
	if c.Live() {
		earlier, err := query.Values[string](ctx, tx, `SELECT code FROM challenges WHERE from_id = ? AND to_id = ? AND days = 0 AND state = 'open'`, c.From, c.To)
		for i := 0; err == nil && i < len(earlier); i++ {
			err = settle(ctx, tx, Challenge{Code: earlier[i], From: c.From, To: c.To, Room: c.Room}, Withdrawn)
		}
		if err != nil {
			return c, err
		}
	} else if err := checkRoom(ctx, tx, c.From); err != nil {
		return c, err
	}
	if err := checkLimits(ctx, tx, c); err != nil {
		return c, err
	}
	c.Code = NewCode()
	if err := insert(ctx, tx, c); err != nil {
		return c, err
	}
	c, err := find(ctx, tx, c.Code)
	if err != nil {
		return c, err
	}
	announce(tx, c)
	if c.To == 0 {
		return c, nil
	}
	return c, tellReceived(ctx, tx, c)
}
