package puzzles

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/puzzles"
	"github.com/herna-hall/herna/web/internal/kit"
)

// stock sees to it that the hall has the shipped puzzles, and one for today.
type stock struct {
	site *kit.Site

	mu        sync.Mutex
	installed bool
}

// withPuzzles lists the games that have any, of those that a hall offers.
func withPuzzles(offers func(string) bool) []*game.Module {
	return slices.DeleteFunc(games.Among(offers), func(m *game.Module) bool { return m.Puzzles == nil })
}

func namesOf(modules []*game.Module) (names []string) {
	for _, module := range modules {
		names = append(names, module.Name)
	}
	return names
}

func (s *stock) offered() []*game.Module { return withPuzzles(s.site.Hall().Offers) }

// install works once in a process. The job does it at the start, and a request that comes sooner waits for that.
func (s *stock) install(ctx context.Context) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.installed {
		return nil
	}
	shipped := map[string][]game.Puzzle{}
	for _, module := range withPuzzles(games.Any) {
		set, err := module.Puzzles.Shipped()
		if err != nil {
			return fmt.Errorf("the puzzles of %s: %w", module.Name, err)
		}
		shipped[module.Name] = set
	}
	err := puzzles.Install(ctx, s.site.Store, shipped)
	s.installed = err == nil
	return err
}

func (s *stock) daily(ctx context.Context, at time.Time) (puzzles.Puzzle, error) {
	if err := s.install(ctx); err != nil {
		return puzzles.Puzzle{}, err
	}
	return puzzles.ChooseDaily(ctx, s.site.Store, at, namesOf(s.offered()))
}

// prepare also chooses tomorrow's puzzle just before midnight, since the front page only reads.
func (s *stock) prepare(ctx context.Context) error {
	for _, ahead := range []time.Duration{0, 2 * time.Minute} {
		if _, err := s.daily(ctx, s.site.Store.Now().Add(ahead)); err != nil && !errors.Is(err, store.ErrNotFound) {
			return err
		}
	}
	return nil
}

func (s *stock) purge(ctx context.Context) error { return puzzles.Purge(ctx, s.site.Store) }
