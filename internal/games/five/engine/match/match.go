// Package match plays two engines against each other, with package rules as the referee.
package match

import (
	"context"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/herna-hall/herna/internal/games/five/engine"
	"github.com/herna-hall/herna/rules"
)

// Player is one side of a match.
type Player interface {
	Begin(ctx context.Context, g *rules.Game) error
	Decide(ctx context.Context, g *rules.Game) (rules.Action, error)
	End()
}

// Own is Herna's engine, in this process.
type Own struct {
	Engine *engine.Engine
	Effort engine.Effort
}

// Begin does nothing.
func (Own) Begin(context.Context, *rules.Game) error { return nil }

// Decide asks the engine.
func (o Own) Decide(ctx context.Context, g *rules.Game) (rules.Action, error) {
	return o.Engine.Decide(ctx, g, o.Effort), nil
}

// End does nothing.
func (Own) End() {}

// mostMoves is where a game is called drawn, as Gomocup does in renju.
const mostMoves = 200

// Game is one game's result.
type Game struct {
	Moves []rules.Action
	// Black is the index of the player who had Black.
	Black int
	// Score is the first player's: 1, 0.5 or 0.
	Score float64
	// Forfeit says why the loser lost, if not on the board.
	Forfeit error
}

// Result sums up a match for the first player.
type Result struct {
	Wins, Draws, Losses int
	Forfeits            [2]int
	// Thought is the time that each player took in all, and Longest for one move.
	Thought, Longest [2]time.Duration
	Moves            [2]int
}

// ParseOpenings reads one opening a line, as points separated by spaces.
func ParseOpenings(text string, variant rules.Variant) ([]*rules.Game, error) {
	var openings []*rules.Game
	for i, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "").Replace(text), "\n") {
		g, err := rules.New(variant, rules.NoOpening)
		for word := range strings.FieldsSeq(line) {
			var action rules.Action
			if err == nil {
				action, err = rules.ParseAction(word, g.Size())
			}
			if err == nil {
				err = g.Apply(action)
			}
		}
		if err != nil {
			return nil, fmt.Errorf("opening on line %d: %w", i+1, err)
		}
		if len(g.Moves()) > 0 {
			openings = append(openings, g)
		}
	}
	return openings, nil
}

// Run plays each opening twice, once with each player as Black, and reports
// every game as it ends. After an error, the result covers the games finished.
func Run(ctx context.Context, players [2]Player, openings []*rules.Game, report func(Game)) (result Result, err error) {
	for i := range 2 * len(openings) {
		game, err := result.play(ctx, players, openings[i/2].Clone(), i%2)
		if err != nil {
			return result, err
		}
		switch game.Score {
		case 1:
			result.Wins++
		case 0:
			result.Losses++
		default:
			result.Draws++
		}
		report(game)
	}
	return result, nil
}

func (r *Result) play(ctx context.Context, players [2]Player, g *rules.Game, black int) (Game, error) {
	for _, p := range players {
		defer p.End()
		if err := p.Begin(ctx, g); err != nil {
			return Game{}, err
		}
	}
	seat := func(p rules.Player) int { return (int(p) + black) % 2 }
	for !g.Outcome().Over && len(g.Moves()) < mostMoves {
		mover, asked := seat(g.Prompt().Player), time.Now()
		action, err := players[mover].Decide(ctx, g)
		took := time.Since(asked)
		r.Thought[mover], r.Longest[mover], r.Moves[mover] = r.Thought[mover]+took, max(r.Longest[mover], took), r.Moves[mover]+1
		if ctx.Err() != nil {
			return Game{}, ctx.Err()
		}
		if err == nil {
			err = g.Apply(action)
		}
		if err != nil {
			r.Forfeits[mover]++
			return Game{g.Moves(), black, float64(mover), err}, nil
		}
	}
	game := Game{Moves: g.Moves(), Black: black, Score: 0.5}
	if winner := g.Outcome().Winner; winner != rules.None {
		game.Score = float64(1 - seat(g.PlayerOf(winner)))
	}
	return game, nil
}

// Score is the first player's share of the points, with Wilson's 95% interval.
// Counting games as independent wins and losses makes the interval cautious:
// draws and paired openings both lessen the true spread.
func (r Result) Score() (share, low, high float64) {
	const z = 1.96
	n := float64(r.Wins + r.Draws + r.Losses)
	if n == 0 {
		return 0.5, 0, 1
	}
	share = (float64(r.Wins) + float64(r.Draws)/2) / n
	centre, spread := share+z*z/(2*n), z*math.Sqrt(share*(1-share)/n+z*z/(4*n*n))
	return share, (centre - spread) / (1 + z*z/n), (centre + spread) / (1 + z*z/n)
}

func (r Result) String() string {
	share, low, high := r.Score()
	var text strings.Builder
	fmt.Fprintf(&text, "+%d =%d -%d: %.1f%% (95%% interval %.1f to %.1f)", r.Wins, r.Draws, r.Losses, 100*share, 100*low, 100*high)
	for i, name := range [2]string{"first", "second"} {
		mean := r.Thought[i] / time.Duration(max(r.Moves[i], 1))
		fmt.Fprintf(&text, "\n%s: %v a move, %v at most, %d forfeits", name, mean.Round(100*time.Microsecond), r.Longest[i].Round(time.Millisecond), r.Forfeits[i])
	}
	return text.String()
}
