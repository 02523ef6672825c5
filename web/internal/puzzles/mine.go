package puzzles

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/platform/fair"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/store/puzzles"
	"github.com/herna-hall/herna/web/internal/kit"
)

const (
	// miningLease is how long a miner that was killed holds up the others. Its work gets half of that.
	miningLease = time.Minute
	// The hall rests so many times as long as it has mined, so mining takes at most a tenth of one processor.
	restFactor = 9
)

type miner struct {
	site  *kit.Site
	queue puzzles.Queue
}

// step mines one game, if there is one and no process is mining or resting.
func (m *miner) step(ctx context.Context) error {
	claim, err := m.queue.Claim(ctx, namesOf(withPuzzles(games.Any)), miningLease)
	if errors.Is(err, store.ErrNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	began := time.Now()
	err = m.mine(ctx, claim)
	// Also on the way down, so that the next process need not wait for the lease to run out.
	leaving, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	return errors.Join(err, m.queue.Release(leaving, claim, restFactor*time.Since(began)))
}

func (m *miner) mine(ctx context.Context, claim puzzles.Claim) error {
	g, err := played.FindFinished(ctx, m.site.Store, claim.Code)
	if err != nil {
		return err
	}
	idle, leave := fair.WhenIdle(fair.For(ctx, fair.Asker{Address: "puzzles"}))
	defer leave()
	idle, cancel := context.WithTimeout(idle, miningLease/2)
	defer cancel()
	found, err := puzzlesOf(idle, g)
	switch {
	case idle.Err() != nil || errors.Is(err, fair.ErrBusy):
		return nil // the engines are wanted, and the game stays in the queue
	case err != nil: // it would stop the queue for good
		m.site.Log.Warn().Err(err).Str("game", g.Code).Msg("a game could not be searched for puzzles, and is left out")
	}
	return m.queue.Save(ctx, claim, found)
}

func puzzlesOf(ctx context.Context, g played.Game) (found []puzzles.Puzzle, err error) {
	defer func() { // or one odd game would bring the hall down again at every start
		if cause := recover(); cause != nil {
			found, err = nil, fmt.Errorf("panic: %v", cause)
		}
	}()
	final, err := games.Replay(g.Spec, g.Actions...)
	if err != nil {
		return nil, err
	}
	module, _ := games.Find(g.Game) // Replay has found it
	mined, err := module.Puzzles.Mine(ctx, final.Position)
	if err != nil {
		return nil, err
	}
	for _, each := range mined {
		p := puzzles.Puzzle{Puzzle: each, Game: g.Game}
		start, err := startOf(p)
		if err != nil {
			return nil, err
		}
		mover := game.Player(g.Black)
		if colourToMove(start) != "black" {
			mover = 1 - mover
		}
		p.Players = [2]int64{g.Players[mover], g.Players[1-mover]}
		found = append(found, p)
	}
	return found, nil
}
