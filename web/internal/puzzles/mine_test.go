package puzzles

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/games/pool"
	"github.com/herna-hall/herna/internal/platform/fair"
	"github.com/herna-hall/herna/internal/testkit/storetest"
	"github.com/herna-hall/herna/store/leases"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/store/puzzles"
	"github.com/herna-hall/herna/web/internal/kit"
	"github.com/herna-hall/herna/web/internal/sitetest"
)

func hallWithMiner(t *testing.T) (*sitetest.Hall, *miner) {
	var m *miner
	return sitetest.New(t, Mount, func(s *kit.Site) { m = &miner{site: s, queue: puzzles.Queue{Store: s.Store}} }), m
}

func gameOf(code, name string, moves []string, black, white *sitetest.Browser) played.Game {
	g := storetest.Won(code, black.Account, white.Account)
	g.Rated, g.Actions = false, nil
	// A table logs no forced pass.
	storetest.SetLog(&g, game.Spec{Game: name, Opening: "none"}, strings.ReplaceAll(strings.Join(moves, " "), " pass", ""))
	return g
}

// fruitful is a friendly game that gives a puzzle. It is a shipped one played out, so mine it before those are installed.
func fruitful(t *testing.T, module *game.Module, black, white *sitetest.Browser) played.Game {
	shipped, err := module.Puzzles.Shipped()
	sitetest.Check(t, err)
	for _, p := range shipped {
		solution, err := module.Puzzles.Solve(t.Context(), p, nil)
		sitetest.Check(t, err)
		g := gameOf("friendly", module.Name, slices.Concat(p.Moves, solution.Line), black, white)
		if found, err := puzzlesOf(t.Context(), g); err == nil && len(found) > 0 {
			return g
		}
	}
	t.Fatalf("no game of %s gives a puzzle", module.Name)
	return played.Game{}
}

func TestAFriendlyGameGivesItsPlayersAPuzzle(t *testing.T) {
	for _, module := range withPuzzles(games.Any) {
		h, m := hallWithMiner(t)
		ann, bob, eva := h.Member("Ann"), h.Member("Bob"), h.Member("Eva")
		storetest.Finish(t, h.Store, fruitful(t, module, ann, bob))
		sitetest.Check(t, m.step(t.Context()))

		a := read(t, bob.Call("POST", api+"next", `{"own":true}`).Without("friendly")).Puzzle
		if a == nil || a.Game != module.Name || a.Rated {
			t.Fatalf("Bob's own puzzle of %s is %+v", module.Name, a)
		}
		stored, err := puzzles.Find(t.Context(), h.Store, a.ID, ann.Account.ID)
		if mover := map[string]*sitetest.Browser{"black": ann, "white": bob}[a.Colour]; err != nil || stored.Players[0] != mover.Account.ID {
			t.Errorf("%s is to move, and the players are %v, %v", a.Colour, stored.Players, err)
		}
		for _, outsider := range []*sitetest.Browser{eva, h.Visitor()} {
			outsider.Get("/puzzles/" + a.ID).Want(404)
			outsider.Get(api + a.ID).Want(404)
			send(outsider, a.ID, "solution", 0, "").Want(404)
		}

		// The same position in a rated game that goes on.
		rated := gameOf("rated", module.Name, a.Moves, eva, h.Member("Ida"))
		rated.Rated = true
		start(t, h, rated)
		ann.Get(api+a.ID).Want(403, "position-in-play")
		send(bob, a.ID, "solution", a.Step, "").Want(403, "position-in-play")
		eva.Call("POST", api+"next", "").Want(403, "playing-rated")
		storetest.Finish(t, h.Store, rated)
		send(bob, a.ID, "solution", a.Step, "").Want(200, fmt.Sprintf(`"source":"/games/friendly?move=%d"`, len(a.Moves)), `"state":"given-up"`)
	}
}

func start(t *testing.T, h *sitetest.Hall, g played.Game) {
	lease, err := leases.Acquire(t.Context(), h.Store, leases.Request{Room: "main", TTL: time.Minute})
	sitetest.Check(t, err)
	batch := leases.Batch{Started: []played.Game{g}}
	for _, line := range g.Actions {
		batch.Actions = append(batch.Actions, leases.LoggedAction{Game: g.Code, Line: line})
	}
	_, err = lease.Commit(t.Context(), &batch)
	sitetest.Check(t, err)
}

// stubMiner is a game's puzzles with other mining.
type stubMiner struct {
	game.Puzzles
	mine func(context.Context) error
}

func (s stubMiner) Mine(ctx context.Context, _ game.Position) ([]game.Puzzle, error) {
	return nil, s.mine(ctx)
}

func TestAGameIsTakenUpAgainAfterMakingWayButNotAfterAFault(t *testing.T) {
	h, m := hallWithMiner(t)
	module := withPuzzles(games.Any)[0]
	e, original := exampleOf(t, module), module.Puzzles
	defer func() { module.Puzzles = original }()
	storetest.Finish(t, h.Store, gameOf("one", module.Name, slices.Concat(e.Moves, e.Line), h.Member("Ann"), h.Member("Bob")))
	mineWith := func(mine func(context.Context) error) (ran bool) {
		module.Puzzles = stubMiner{original, func(ctx context.Context) error { ran = true; return mine(ctx) }}
		sitetest.Check(t, m.step(t.Context()))
		sitetest.Check(t, h.Store.Exec(t.Context(), `DELETE FROM job_leases`)) // its rest
		return ran
	}

	engines, replied := pool.New(pool.NewProcessors(1), func() *int { return new(int) }), make(chan error, 1)
	mineWith(func(ctx context.Context) error {
		_ = engines.With(ctx, func(*int) {
			go func() { replied <- engines.With(t.Context(), func(*int) {}) }() // the computer's move
			<-ctx.Done()
		})
		if cause := context.Cause(ctx); !errors.Is(cause, fair.ErrWanted) {
			t.Errorf("the mining ended with %v", cause)
		}
		return ctx.Err()
	})
	sitetest.Check(t, <-replied)
	broken := func(context.Context) error { panic("a fault") }
	if first, second := mineWith(broken), mineWith(broken); !first || second {
		t.Errorf("mined after making way: %v; after a fault: %v", first, second)
	}
}
