package match

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/herna-hall/herna/internal/game"
)

// NBoard drives a program that plays Reversi. The protocol has no time for a move: with a Clock
// the depth follows from Turn, and without one the program's command or Setup must limit it.
type NBoard struct {
	*Program
	// Setup has commands for the start of each game, such as "set depth 8".
	Setup []string
}

const nboardStart = "set game (;GM[Othello]TY[8]BO[8 ---------------------------O*------*O--------------------------- *];)"

// Begin starts the program for a game.
func (n NBoard) Begin(ctx context.Context, _ *game.Play) error {
	if err := n.start(ctx); err != nil {
		return err
	}
	request := strings.Join(slices.Concat([]string{"nboard 2"}, n.Setup, []string{nboardStart, "ping 1\n"}), "\n")
	reply, err := n.ask(ctx, request, func(line string) bool {
		return line == "pong 1" || line == "? unknown command" || strings.HasPrefix(line, "UNKNOWN") // as the other two protocols say
	})
	if err == nil && reply != "pong 1" {
		return n.refusal("nboard 2", reply)
	}
	return err
}

// depthFor allows two plies more for each fourfold of the time.
func depthFor(turn time.Duration) int {
	depth := 4
	for enough := 10 * time.Millisecond; enough <= turn; enough *= 4 {
		depth += 2
	}
	return depth
}

// Decide asks for a move. A program does not make the move that it answers, so it is told of its own too.
func (n NBoard) Decide(ctx context.Context, play *game.Play) (string, error) {
	var request strings.Builder
	if n.Clock.Timed() && !slices.ContainsFunc(n.Setup, func(command string) bool { return strings.HasPrefix(command, "set depth") }) {
		fmt.Fprintln(&request, "set depth", depthFor(n.Turn))
	}
	news, standing := n.news(play)
	if !standing {
		fmt.Fprintln(&request, nboardStart)
		news = play.Moves
	}
	for _, move := range news {
		fmt.Fprintln(&request, "move", strings.ToUpper(move[:2])) // which makes PA of a pass
	}
	n.seen = slices.Clone(play.Moves)
	reply, err := n.ask(ctx, request.String()+"go\n", func(line string) bool { return strings.HasPrefix(line, "=== ") })
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("%.2s", strings.ToLower(strings.TrimSpace(reply[len("=== "):]))), nil
}

// End stops the program.
func (n NBoard) End() { n.stop("quit\n") }
