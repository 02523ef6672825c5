package match

import (
	"context"
	"fmt"
	"strings"

	"github.com/herna-hall/herna/internal/game"
)

// Gomocup drives a program that plays five-in-a-row or pente.
type Gomocup struct {
	*Program
	Game string
}

// The protocol has no rule for pente. A program that plays it gets rule 0, and every stone in the order played.
var gomocupRules = map[string]int{"gomoku": 1, "renju": 4}

// Begin starts the program for a game.
func (g Gomocup) Begin(ctx context.Context, play *game.Play) error {
	if err := g.start(ctx); err != nil {
		return err
	}
	if _, err := g.ask(ctx, fmt.Sprintf("START %d\r\n", play.View().Size), func(line string) bool { return line == "OK" }); err != nil {
		return err
	}
	return g.send(fmt.Sprintf("INFO timeout_turn %d\r\nINFO timeout_match 100000000\r\nINFO rule %d\r\n", g.Turn.Milliseconds(), gomocupRules[g.Game]))
}

// Decide asks for a move.
func (g Gomocup) Decide(ctx context.Context, play *game.Play) (string, error) {
	moves, top := play.Moves, play.View().Size-1
	name := func(move string) string {
		x, y := game.Locate(move)
		return fmt.Sprintf("%d,%d", x, top-y)
	}
	var request string
	switch {
	case len(moves) == 0:
		request = "BEGIN"
	case g.known > 0 && moves[len(moves)-1] != game.Pass:
		request = "TURN " + name(moves[len(moves)-1])
	default:
		request = "BOARD\r\n"
		for i, move := range moves {
			if move != game.Pass {
				request += fmt.Sprintf("%s,%d\r\n", name(move), 1+(len(moves)-i)%2)
			}
		}
		request += "DONE"
	}
	g.known = len(moves) + 1
	var x, y int
	_, err := g.ask(ctx, "INFO time_left 100000000\r\n"+request+"\r\n", func(line string) bool {
		_, err := fmt.Sscanf(strings.ReplaceAll(line, " ", ""), "%d,%d\n", &x, &y)
		return err == nil
	})
	return game.Point(x, top-y), err
}

// End stops the program.
func (g Gomocup) End() { g.stop("END\r\n") }
