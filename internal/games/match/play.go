package match

import (
	"context"
	"errors"
	"time"

	"github.com/herna-hall/herna/internal/game"
)

// Play finishes one game. opener is the index of the player who has the side that moved first.
func (m Match) Play(ctx context.Context, players [2]Player, play *game.Play, opener int) (Game, error) {
	for _, p := range players {
		defer p.End()
		if err := p.Begin(ctx, play); err != nil {
			return Game{}, err
		}
	}
	g, seat := Game{Opener: opener, Score: 0.5}, func(p game.Player) int { return (int(p) + opener) % 2 }
	for play.Outcome().End == "" && (m.MostMoves == 0 || len(play.Moves) < m.MostMoves) {
		if play.Prompt(game.Hall) != nil {
			if _, err := play.Apply(game.Hall, m.Module.ForHall(ctx, play.Position)); err != nil {
				return Game{}, err
			}
			continue
		}
		next, _ := play.OnClock()
		mover, asked := seat(next), time.Now()
		action, err := players[mover].Decide(ctx, play)
		g.thought[mover] = append(g.thought[mover], time.Since(asked))
		if ctx.Err() != nil {
			return Game{}, ctx.Err()
		}
		if err == nil {
			err = play.Continue(action)
		}
		if err != nil {
			if g.Score = float64(mover); !errors.Is(err, ErrResigned) {
				g.Forfeit = err
			}
			break
		}
	}
	switch black, _ := play.Colours(); play.Outcome().Result {
	case "black":
		g.Score = float64(1 - seat(black))
	case "white":
		g.Score = float64(seat(black))
	}
	g.Moves = play.Moves
	return g, nil
}

// colourOf gives the colour that makes the move at an index, which may be the next. Colours alternate, passes included.
func colourOf(play *game.Play, move int) string {
	next, _ := play.OnClock()
	if black, _ := play.Colours(); (next == black) == ((len(play.Moves)-move)%2 == 0) {
		return "black"
	}
	return "white"
}
