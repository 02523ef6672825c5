package match

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/herna-hall/herna/internal/game"
)

// GTP drives a program that plays Go or Reversi by the Go Text Protocol.
type GTP struct {
	*Program
	// Setup has commands for the start of each game, such as "komi 7.5".
	Setup []string
}

var errRefused = errors.New("refused")

func (g GTP) command(ctx context.Context, words ...string) (string, error) {
	command := strings.Join(words, " ")
	reply, err := g.ask(ctx, command+"\n", func(line string) bool { return strings.IndexAny(line, "=?") == 0 })
	if err != nil {
		return "", err
	}
	if reply[0] == '?' {
		return "", fmt.Errorf("%s %w %q: %s", g.Command[0], errRefused, command, reply)
	}
	return strings.TrimSpace(reply[1:]), nil
}

// Begin starts the program for a game. Stones that are there from the start, if all black, are a handicap.
func (g GTP) Begin(ctx context.Context, play *game.Play) error {
	if err := g.start(ctx); err != nil {
		return err
	}
	commands := append([]string{fmt.Sprint("boardsize ", play.View().Size), "clear_board"}, g.Setup...)
	stones := map[string][]string{}
	for point, colour := range play.View().Start.All() {
		stones[colour] = append(stones[colour], vertex(point))
	}
	if stones["black"] != nil && stones["white"] == nil {
		commands = append(commands, "set_free_handicap "+strings.Join(stones["black"], " "))
	}
	for _, command := range commands {
		if _, err := g.command(ctx, command); err != nil {
			return err
		}
	}
	// The command is optional, and counts in whole seconds.
	if _, err := g.command(ctx, fmt.Sprintf("time_settings 0 %.0f 1", math.Ceil(g.Turn.Seconds()))); !errors.Is(err, errRefused) {
		return err
	}
	return nil
}

// Decide asks for a move. Where the game asks for anything else, the program accepts the hall's count.
func (g GTP) Decide(ctx context.Context, play *game.Play) (string, error) {
	if next, _ := play.OnClock(); play.Prompt(next).Op != game.OpMove {
		return game.Action(game.OpChoose, game.Accept), nil
	}
	for i := g.known; i < len(play.Moves); i++ {
		// A Reversi program may have made a forced pass by itself.
		_, err := g.command(ctx, "play", colourOf(play, i), vertex(play.Moves[i]))
		if err != nil && (play.Moves[i] != game.Pass || !errors.Is(err, errRefused)) {
			return "", err
		}
	}
	g.known = len(play.Moves) + 1
	reply, err := g.command(ctx, "genmove", colourOf(play, len(play.Moves)))
	switch reply = strings.ToLower(reply); {
	case reply == "resign":
		return "", ErrResigned
	case reply != game.Pass && reply >= "j":
		return string(reply[0]-1) + reply[1:], err
	}
	return reply, err
}

// vertex names a move as GTP does, whose columns skip i.
func vertex(move string) string {
	if move != game.Pass && move >= "i" {
		return string(move[0]+1) + move[1:]
	}
	return move
}

// End stops the program.
func (g GTP) End() { g.stop("quit\n") }
