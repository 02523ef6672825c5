package match

import (
	"context"
	"fmt"
	"strings"

	"github.com/herna-hall/herna/internal/game"
)

// NBoard drives a program that plays Reversi. The protocol has no time for a move, so its command or Setup must limit it.
type NBoard struct {
	*Program
	// Setup has commands for the start of each game, such as "set depth 8".
	Setup []string
}

const nboardStart = "(;GM[Othello]TY[8]BO[8 ---------------------------O*------*O--------------------------- *];)"

// Begin starts the program for a game.
func (n NBoard) Begin(ctx context.Context, _ *game.Play) error {
	if err := n.start(ctx); err != nil {
		return err
	}
	request := strings.Join(append(append([]string{"nboard 2"}, n.Setup...), "set game "+nboardStart, "ping 1\n"), "\n")
	_, err := n.ask(ctx, request, func(line string) bool { return line == "pong 1" })
	return err
}

// Decide asks for a move. A program does not make the move that it answers, so it is told of its own too.
func (n NBoard) Decide(ctx context.Context, play *game.Play) (string, error) {
	var request strings.Builder
	for _, move := range play.Moves[n.known:] {
		fmt.Fprintln(&request, "move", strings.ToUpper(move[:2])) // which makes PA of a pass
	}
	n.known = len(play.Moves)
	reply, err := n.ask(ctx, request.String()+"go\n", func(line string) bool { return strings.HasPrefix(line, "=== ") })
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("%.2s", strings.ToLower(strings.TrimSpace(reply[len("=== "):]))), nil
}

// End stops the program.
func (n NBoard) End() { n.stop("quit\n") }
