package front

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/herna-hall/herna/internal/games/gamelog"
	"github.com/herna-hall/herna/rules"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/web/internal/diagram"
)

const (
	shownOnline = 30
	candidates  = 10
	// freshFor makes any number of open front pages cost the database the same.
	freshFor = time.Second
)

// sample is shown by a hall that has no rated game yet.
const sample = "h8 i9 j8 i8 i7 g9 h9 h10 j6 k5 j7 j9 k7 h7 l7 m7 l8 i5 m9 n10"

// live is what is going on in the hall.
type live struct {
	Crowd    store.Crowd
	Game     *store.Game // nil for the sample
	Players  []player
	Position diagram.Diagram
}

type player struct {
	Nick   string
	Colour string // empty until the opening has settled it
}

// Running tells a game in play from the last one finished.
func (l *live) Running() bool { return l.Game != nil && l.Game.Ended.IsZero() }

type liveCache struct {
	mu    sync.Mutex
	last  *live
	taken time.Time
}

func (c *liveCache) get(ctx context.Context, s *store.Store) (*live, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if time.Since(c.taken) < freshFor {
		return c.last, nil
	}
	var followed string
	if c.last != nil && c.last.Running() {
		followed = c.last.Game.Code
	}
	now, err := look(ctx, s, followed)
	if err == nil {
		c.last, c.taken = now, time.Now()
	}
	return now, err
}

func look(ctx context.Context, s *store.Store, followed string) (*live, error) {
	crowd, err := s.Crowd(ctx, shownOnline)
	if err != nil {
		return nil, err
	}
	game, err := chooseGame(ctx, s, followed)
	if errors.Is(err, store.ErrNotFound) {
		position, err := samplePosition()
		if err != nil {
			return nil, err
		}
		return &live{Crowd: crowd, Position: diagram.Of(position, false)}, nil
	}
	if err != nil {
		return nil, err
	}
	now := &live{Crowd: crowd, Game: &game, Players: []player{{Nick: game.Nicks[0]}, {Nick: game.Nicks[1]}}}
	now.Position.Size = rules.Variant(game.Game).Size()
	position, _, err := gamelog.Replay(&game)
	if err != nil {
		return now, nil //nolint:nilerr // one damaged record must not take the front page down
	}
	if position.Settled() {
		black := position.PlayerOf(rules.Black)
		now.Players[black].Colour, now.Players[1-black].Colour = "black", "white"
	}
	now.Position = diagram.Of(position, false)
	return now, nil
}

// chooseGame stays with the game being followed until it ends. Friendly games are
// unlisted, so it takes only rated ones; with none in play, the last one finished.
func chooseGame(ctx context.Context, s *store.Store, followed string) (store.Game, error) {
	if followed != "" {
		if game, err := s.Game(ctx, followed); err == nil && game.Ended.IsZero() {
			return game, nil
		}
	}
	games, err := s.RunningGames(ctx, candidates)
	if err != nil {
		return store.Game{}, err
	}
	if games = slices.DeleteFunc(games, func(g store.Game) bool { return !g.Rated }); len(games) == 0 {
		if games, err = s.LatestGames(ctx, "", 1); err != nil {
			return store.Game{}, err
		}
	}
	if len(games) == 0 {
		return store.Game{}, store.ErrNotFound
	}
	return s.Game(ctx, games[len(games)-1].Code) // the furthest along of the newest
}

func samplePosition() (*rules.Game, error) {
	game, err := rules.New(rules.Gomoku, rules.NoOpening)
	if err != nil {
		return nil, err
	}
	for move := range strings.FieldsSeq(sample) {
		action, err := rules.ParseAction(move, game.Size())
		if err == nil {
			err = game.Apply(action)
		}
		if err != nil {
			return nil, err
		}
	}
	return game, nil
}
