// Package fairplay keeps the hall's engines out of rated games, reports on how a player plays, and
// carries out disqualifications. It names no game, and its callers need share only the database.
package fairplay

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/played"
)

// Guard knows the positions of the live games that are rated or part of an event. It reads the log
// that their moves are written to anyway, and only when it is asked.
type Guard struct {
	store *store.Store
	turn  chan struct{} // holds a token while somebody uses the fields below

	games  map[played.Contested]*followed
	sight  Sight
	looked time.Time // when the last whole look began
}

// Sight is what one look has found. It never changes, so it may be read anywhere.
type Sight struct {
	// Keys are those of the games as they stand, past their openings.
	Keys map[uint64]bool
	// Rooms has those in which each player has such a game.
	Rooms map[int64][]string
}

type followed struct {
	play    *game.Play // nil for a game that this release cannot replay
	opening int
	next    int64 // the first number of its room's log that has not been read for it
	key     uint64
	moved   bool // since key was taken
}

// NewGuard returns a guard that has read nothing yet.
func NewGuard(s *store.Store) *Guard { return &Guard{store: s, turn: make(chan struct{}, 1)} }

// InPlay tells whether any of the keys is that of such a game as it stands now, past its opening.
func (g *Guard) InPlay(ctx context.Context, keys ...uint64) (bool, error) {
	sight, err := g.Look(ctx)
	return slices.ContainsFunc(keys, func(key uint64) bool { return sight.Keys[key] }), err
}

// Look tells how all such games stand now.
func (g *Guard) Look(ctx context.Context) (Sight, error) {
	asked := time.Now()
	select {
	case g.turn <- struct{}{}:
		defer func() { <-g.turn }()
	case <-ctx.Done():
		return Sight{}, ctx.Err()
	}
	if !g.looked.After(asked) { // a look that began after the question serves all who waited
		began := time.Now()
		if err := g.refresh(ctx); err != nil {
			return Sight{}, err
		}
		g.looked = began
	}
	return g.sight, nil
}

func (g *Guard) refresh(ctx context.Context) error {
	running, err := played.AllContested(ctx, g.store)
	if err != nil {
		return err
	}
	known, rooms := g.games, map[string]map[string]*followed{}
	g.games = make(map[played.Contested]*followed, len(running))
	for _, c := range running {
		if g.games[c] = known[c]; known[c] == nil {
			g.games[c] = follow(c)
		}
		if rooms[c.Room] == nil {
			rooms[c.Room] = map[string]*followed{}
		}
		rooms[c.Room][c.Code] = g.games[c]
	}
	for room, byCode := range rooms {
		if err := g.catchUp(ctx, room, byCode); err != nil {
			return err
		}
	}
	g.sight = Sight{Keys: make(map[uint64]bool, len(running)), Rooms: make(map[int64][]string, 2*len(running))}
	for c, f := range g.games {
		for _, player := range c.Players {
			g.sight.Rooms[player] = append(g.sight.Rooms[player], c.Room)
		}
		if f.play == nil || len(f.play.Moves) <= f.opening {
			continue
		}
		if f.moved {
			f.key, f.moved = f.play.Key(), false
		}
		g.sight.Keys[f.key] = true
	}
	return nil
}

func follow(c played.Contested) *followed {
	f := &followed{next: c.LogFrom}
	if module, err := games.Find(c.Game); err == nil {
		f.play, _ = games.Replay(c.Spec) // its referee aborts a game that will not replay
		f.opening = module.Lengths.Opening
	}
	return f
}

// catchUp keeps what it has read even if it is cut short, so that impatient askers still get there.
func (g *Guard) catchUp(ctx context.Context, room string, byCode map[string]*followed) error {
	next := int64(math.MaxInt64)
	for _, f := range byCode {
		next = min(next, f.next)
	}
	err := played.FollowLog(ctx, g.store, room, next, func(seq int64, code string, line game.Line) {
		if f := byCode[code]; f != nil && f.play != nil && seq >= f.next {
			f.moved = f.play.Read(line) == nil || f.moved
		}
		next = seq + 1
	})
	for _, f := range byCode {
		f.next = max(f.next, next)
	}
	return err
}

// KeysOf gives the key of a game's position after each of its steps.
func KeysOf(play *game.Play) []uint64 {
	position, keys := play.After(0).Position, make([]uint64, len(play.Steps))
	for i, step := range play.Steps {
		_, _ = position.Apply(step.By, step.Action) // each was legal here before
		keys[i] = position.Key()
	}
	return keys
}
