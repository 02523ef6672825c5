package puzzles

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/lease"
	"github.com/herna-hall/herna/store/internal/query"
)

const mining lease.Job = "puzzle mining"

const (
	reach     = 10_000 // only so many of the latest games are mined
	mostMined = 50_000 // beyond which the oldest that nobody has met are dropped
	// A queue that has run dry looks only at later games, since to go through all takes a processor from the hall.
	// On MySQL a game may be committed after one with a higher number, so it still does that now and then.
	lookAgain = 5 * time.Minute
)

// Queue hands out the finished games that are still to be mined, newest first, to one process at a time.
// What is done is known from the database alone, so a miner may be stopped anywhere.
type Queue struct {
	Store *store.Store

	drained   int64     // the latest game when there was last nothing to do
	drainedAt time.Time // when that was last found of all games
}

// Claim is the lease on the mining, taken for one game.
type Claim struct {
	Code string // the game's

	game   int64
	lease  lease.Lease
	public bool
}

// Claim leases the mining for so long, with a member's game of one of these names. It returns
// ErrNotFound, and has written nothing, if there is none or if the lease is not free.
func (q *Queue) Claim(ctx context.Context, games []string, length time.Duration) (Claim, error) {
	s := q.Store
	claim := mining.On(0)
	if err := claim.Check(ctx, s); err != nil {
		return Claim{}, lease.IfHeld(err, store.ErrNotFound)
	}
	latest, err := query.Value[int64](ctx, s.Reader, `SELECT COALESCE(MAX(id), 0) FROM games`)
	after, thorough := latest-reach, s.Now().Sub(q.drainedAt) >= lookAgain
	if !thorough {
		after = max(after, q.drained)
	}
	if err != nil || latest == after {
		return Claim{}, query.RefuseIf(true, store.ErrNotFound, err)
	}
	list, args := query.In(games)
	c, err := query.One(ctx, s.Reader, func(c *Claim) []any { return []any{&c.game, &c.Code, &c.public} },
		`SELECT g.id, g.code, (g.rated = 1 OR g.event_id <> 0) AND COALESCE((SELECT unlisted FROM events WHERE id = g.event_id), g.event_id) = 0
			AND (SELECT MAX(school_group) FROM accounts WHERE id IN (g.opener_id, g.other_id)) = 0
		FROM games g WHERE g.variant IN `+list+` AND g.id > ? AND g.result <> '' AND g.annulled = 0 AND g.move_count > g.quick_moves
			AND (SELECT game_id FROM mined_games WHERE game_id = g.id) IS NULL
			AND (SELECT COUNT(*) FROM accounts WHERE id IN (g.opener_id, g.other_id) AND kind = 'member') > 0
		ORDER BY g.id DESC LIMIT 1`, append(args, after)...)
	if errors.Is(err, store.ErrNotFound) {
		if q.drained = latest; thorough {
			q.drainedAt = s.Now()
		}
	}
	if err != nil {
		return c, err
	}
	c.lease = claim
	return c, lease.IfHeld(s.Write(ctx, func(tx *store.Tx) error { return claim.Take(ctx, tx, length) }), store.ErrNotFound)
}

// Save stores what a claimed game has given. Each puzzle needs its Game and Players.
func (q *Queue) Save(ctx context.Context, c Claim, found []Puzzle) error {
	return q.Store.Write(ctx, func(tx *store.Tx) error {
		for _, p := range found {
			if err := c.save(ctx, tx, p); err != nil {
				return err
			}
		}
		return tx.Exec(ctx, `INSERT INTO mined_games (game_id) VALUES (?)`+tx.SQL.Upsert("game_id"), c.game)
	})
}

// save gives a position's plain ID to its first public puzzle. Any other is private and named
// after its players too, so that it stands in nobody's way. The same two get no twins.
func (c Claim) save(ctx context.Context, tx *store.Tx, p Puzzle) error {
	twin, err := query.One(ctx, tx, puzzleFields, selectPuzzle+`WHERE p.code = ?`, p.ID)
	taken := err == nil
	if taken && twin.Players == p.Players {
		return nil
	} else if !taken && !errors.Is(err, store.ErrNotFound) {
		return err
	}
	private := taken || !c.public
	if private {
		p.ID = fmt.Sprintf("%s-%x-%x", p.ID, p.Players[0], p.Players[1])
	}
	row := puzzleRow(p.Game, p.Puzzle, !private, private, c.game, p.Players[0], p.Players[1], p.Missed)
	return tx.InsertRows(ctx, "puzzles ("+puzzleColumns+", private, game_id, mover_id, waiter_id, missed)", [][]any{row}, tx.SQL.Upsert("code"))
}

// Release frees the lease after a rest, in which no process mines. It does nothing if another has taken the lease since.
func (q *Queue) Release(ctx context.Context, c Claim, rest time.Duration) error {
	return lease.IfHeld(q.Store.Write(ctx, func(tx *store.Tx) error { return c.lease.Renew(ctx, tx, rest) }), nil)
}

// Purge bounds what mining leaves, and forgets the guests whose accounts are gone.
func Purge(ctx context.Context, s *store.Store) error {
	latest, err := query.One(ctx, s.Reader, func(n *[2]int64) []any { return []any{&n[0], &n[1]} },
		`SELECT (SELECT COALESCE(MAX(id), 0) FROM games), (SELECT COALESCE(MAX(id), 0) FROM puzzles)`)
	if err != nil {
		return err
	}
	gone, err := query.Values[int64](ctx, s.Reader, `SELECT account_id FROM puzzle_solvers WHERE (SELECT id FROM accounts WHERE id = account_id) IS NULL`)
	for _, account := range gone {
		err = errors.Join(err, s.Write(ctx, func(tx *store.Tx) error { return Forget(ctx, tx, account) }))
	}
	return errors.Join(err,
		s.Purge(ctx, "mined_games", "game_id", `game_id <= ?`, latest[0]-reach),
		s.Purge(ctx, "puzzles", "id", `id <= ? AND game_id <> 0 AND NOT EXISTS (SELECT 1 FROM puzzle_attempts WHERE puzzle_id = puzzles.id)
			AND NOT EXISTS (SELECT 1 FROM daily_puzzles WHERE puzzle_id = puzzles.id)`, latest[1]-mostMined),
	)
}
