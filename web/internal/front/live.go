package front

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/challenges"
	"github.com/herna-hall/herna/store/leases"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/store/presence"
)

const (
	shownOnline = 30
	// freshFor makes any number of open front pages cost the database the same.
	freshFor = time.Second
	// chooseEvery is how long a game in play is followed before looking for a stronger one.
	chooseEvery = 15 * time.Second
)

// live is what is going on in the hall.
type live struct {
	Open     bool // some room is
	Crowd    presence.Crowd
	Seeks    []challenges.Challenge // live ones first
	Game     *played.Game           // nil for the sample
	Players  []player
	Position game.Diagram
}

type player struct {
	Nick   string
	Colour string // empty until the opening has settled it
}

// Running tells a game in play from the last one finished.
func (l *live) Running() bool { return l.Game != nil && l.Game.Ended.IsZero() }

type liveCache struct {
	mu            sync.Mutex
	last          *live
	taken, chosen time.Time
}

func (c *liveCache) get(ctx context.Context, s *store.Store) (*live, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if time.Since(c.taken) < freshFor {
		return c.last, nil
	}
	var followed string
	if c.last != nil && c.last.Running() && time.Since(c.chosen) < chooseEvery {
		followed = c.last.Game.Code
	} else {
		c.chosen = time.Now()
	}
	now, err := look(ctx, s, followed)
	if err == nil {
		c.last, c.taken = now, time.Now()
	}
	return now, err
}

func look(ctx context.Context, s *store.Store, followed string) (*live, error) {
	crowd, err := presence.CountCrowd(ctx, s, shownOnline)
	if err != nil {
		return nil, err
	}
	rooms, err := presence.LiveReferees(ctx, s, leases.TTL)
	if err != nil {
		return nil, err
	}
	now := &live{Open: len(rooms) > 0, Crowd: crowd}
	if now.Seeks, err = standingSeeks(ctx, s); err != nil {
		return nil, err
	}
	chosen, err := chooseGame(ctx, s, followed, rooms)
	if errors.Is(err, store.ErrNotFound) {
		sample, err := games.Sample()
		if err != nil {
			return nil, err
		}
		now.Position = sample.Diagram(false)
		return now, nil
	}
	if err != nil {
		return nil, err
	}
	now.Game, now.Players = &chosen, []player{{Nick: chosen.Nicks[0]}, {Nick: chosen.Nicks[1]}}
	play, err := games.Replay(chosen.Spec)
	if err != nil {
		return now, nil //nolint:nilerr // one damaged record must not take the front page down
	}
	play.Salvage(chosen.Actions)
	if black, settled := play.Colours(); settled {
		now.Players[black].Colour, now.Players[1-black].Colour = "black", "white"
	}
	now.Position = play.Diagram(false)
	return now, nil
}

// chooseGame stays with the game being followed, or else takes the strongest in play. Friendly
// games are unlisted, so it takes only rated ones; with none in play, the last one finished.
func chooseGame(ctx context.Context, s *store.Store, followed string, openRooms map[string]string) (played.Game, error) {
	if followed != "" {
		if g, err := played.Find(ctx, s, followed); err == nil && g.Rated && g.Ended.IsZero() && openRooms[g.Room] != "" {
			return g, nil
		}
	}
	strongest, err := played.Strongest(ctx, s, slices.Collect(maps.Keys(openRooms)))
	if err == nil {
		return played.Find(ctx, s, strongest)
	}
	if !errors.Is(err, store.ErrNotFound) {
		return played.Game{}, err
	}
	latest, err := played.Latest(ctx, s, "", 1)
	if err != nil || len(latest) == 0 {
		return played.Game{}, cmp.Or(err, store.ErrNotFound)
	}
	return played.Find(ctx, s, latest[0].Code)
}
