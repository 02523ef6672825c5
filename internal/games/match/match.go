// Package match plays two engines against each other at any game, with the game's module as the referee.
package match

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/herna-hall/herna/internal/game"
)

// Player is one side of a match.
type Player interface {
	Begin(ctx context.Context, play *game.Play) error
	// Decide answers the prompt of the player who is next. Any error but ErrResigned forfeits the game.
	Decide(ctx context.Context, play *game.Play) (action string, err error)
	End()
}

// ErrResigned is a player's way to resign.
var ErrResigned = errors.New("resigned")

// Own is an engine in this process.
type Own func(context.Context, game.Position) string

// Begin does nothing.
func (Own) Begin(context.Context, *game.Play) error { return nil }

// Decide asks the engine.
func (o Own) Decide(ctx context.Context, play *game.Play) (string, error) {
	return o(ctx, play.Position), nil
}

// End does nothing.
func (Own) End() {}

// Match says what is played.
type Match struct {
	Module *game.Module
	// Spec is what the openings are played from, once the module has completed it.
	Spec game.Spec
	// Openings has one a line, as actions separated by spaces. Each is played twice, with the colours exchanged.
	Openings string
	// Pairs, unless zero, takes only so many of the openings, evenly spaced.
	Pairs int
	// MostMoves, unless zero, is where a game is called drawn.
	MostMoves int
	// Report, unless nil, is told of each game as it ends, one at a time.
	Report func(Game)
}

// Game is one game's result.
type Game struct {
	Moves []string
	// Opener is the index of the player who had the side that moves first.
	Opener int
	// Score is the first player's: 1, 0.5 or 0.
	Score float64
	// Forfeit says why the loser lost, if not on the board or by resigning.
	Forfeit error

	thought [2][]time.Duration
}

// Run plays as many games at a time as it is given pairs of players. After an error, the result covers the games finished.
func (m Match) Run(ctx context.Context, pairs ...[2]Player) (result Result, err error) {
	openings, err := m.openings()
	if err != nil {
		return result, err
	}
	due := make(chan int, 2*len(openings))
	for i := range cap(due) {
		due <- i
	}
	close(due)
	var counting sync.Mutex
	tables, ctx := errgroup.WithContext(ctx)
	for _, players := range pairs {
		tables.Go(func() error {
			for i := range due {
				g, err := m.Play(ctx, players, openings[i/2].After(len(openings[i/2].Steps)), i%2)
				if err != nil {
					return err
				}
				counting.Lock()
				if result.add(g); m.Report != nil {
					m.Report(g)
				}
				counting.Unlock()
			}
			return nil
		})
	}
	err = tables.Wait()
	return result, err
}

func (m Match) openings() (openings []*game.Play, err error) {
	m.Spec.Game = m.Module.Name
	if m.Spec, err = m.Module.Complete(m.Spec, nil); err != nil {
		return nil, err
	}
	start, err := m.Module.New(m.Spec)
	if err != nil {
		return nil, err
	}
	for i, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "").Replace(m.Openings), "\n") {
		play := game.Begin(start)
		if err := play.Continue(strings.Fields(strings.ToLower(line))...); err != nil {
			return nil, fmt.Errorf("opening on line %d: %w", i+1, err)
		}
		if len(play.Steps) > 0 {
			openings = append(openings, play)
		}
	}
	if len(openings) < max(1, m.Pairs) {
		return nil, fmt.Errorf("there are %d openings, and the match needs %d", len(openings), max(1, m.Pairs))
	}
	if m.Pairs <= 0 {
		return openings, nil
	}
	for i := range m.Pairs {
		openings[i] = openings[i*len(openings)/m.Pairs]
	}
	return openings[:m.Pairs], nil
}
