package match

import (
	"context"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/herna-hall/herna/internal/game"
)

// GTP drives a program that plays Go or Reversi by the Go Text Protocol.
type GTP struct {
	*Program
	// Options are the game's, of which the program is told the komi and the rules.
	Options game.Options
	// Setup has commands for the start of each game, such as "level 5".
	Setup []string
}

var (
	errRefused = errors.New("refused")
	// gtpReply also takes a Gomocup program's refusal, which would else be waited out.
	gtpReply = regexp.MustCompile(`^([=?]($|\s|\w)|UNKNOWN)`)
)

func (p *Program) refusal(command, reply string) error {
	return fmt.Errorf("%s %w %q: %.200q", p.Command[0], errRefused, command, reply)
}

func (g GTP) command(ctx context.Context, words ...string) (string, error) {
	command := strings.Join(words, " ")
	reply, err := g.ask(ctx, command+"\n", gtpReply.MatchString)
	if err != nil {
		return "", err
	}
	if reply[0] != '=' {
		return "", g.refusal(command, reply)
	}
	return strings.ToLower(strings.TrimSpace(reply[1:])), nil
}

// optional sends a command that a program need not know.
func (g GTP) optional(ctx context.Context, format string, args ...any) error {
	if _, err := g.command(ctx, fmt.Sprintf(format, args...)); !errors.Is(err, errRefused) {
		return err
	}
	return nil
}

// Begin starts the program for a game.
func (g GTP) Begin(ctx context.Context, play *game.Play) error {
	if err := g.start(ctx); err != nil {
		return err
	}
	return g.setUp(ctx, play)
}

// setUp sets the board as it was at the start. Stones that are there, if all black, are a handicap.
func (g GTP) setUp(ctx context.Context, play *game.Play) error {
	g.seen = nil
	options, _ := g.Options.Chosen() // they have been checked
	commands := []string{fmt.Sprint("boardsize ", play.View().Size), "clear_board"}
	if komi := options["komi"]; komi != nil {
		commands = append(commands, fmt.Sprint("komi ", komi))
	}
	commands = append(commands, g.Setup...)
	stones := map[string][]string{}
	for point, colour := range play.View().Start.All() {
		stones[colour] = append(stones[colour], game.Goban.Shown(point))
	}
	if stones["black"] != nil && stones["white"] == nil {
		commands = append(commands, "set_free_handicap "+strings.Join(stones["black"], " "))
	}
	if rules := options["rules"]; rules != nil {
		if err := g.optional(ctx, "kgs-rules %v", rules); err != nil {
			return err
		}
	}
	for _, command := range commands {
		if _, err := g.command(ctx, command); err != nil {
			return err
		}
	}
	if !g.Clock.Timed() {
		return g.optional(ctx, "time_settings 0 %.0f 1", math.Ceil(g.Turn.Seconds())) // it counts in whole seconds
	}
	// Byo-yomi is told as a period for each stone, so the program spends none.
	return g.optional(ctx, "time_settings %.0f %d %d", g.Clock.Base().Seconds(), g.Clock.Period, min(g.Clock.Periods, 1))
}

// catchUp brings the program's board to the game's.
func (g GTP) catchUp(ctx context.Context, play *game.Play) error {
	if _, standing := g.news(play); !standing {
		if err := g.setUp(ctx, play); err != nil {
			return err
		}
	}
	for i := len(g.seen); i < len(play.Moves); i++ {
		// A Reversi program may have made a forced pass by itself.
		_, err := g.command(ctx, "play", colourOf(play, i), game.Goban.Shown(play.Moves[i]))
		if err != nil && (play.Moves[i] != game.Pass || !errors.Is(err, errRefused)) {
			return err
		}
	}
	g.seen = slices.Clone(play.Moves)
	return nil
}

// Decide asks for a move. Where the game asks for anything else, the program accepts the hall's count.
func (g GTP) Decide(ctx context.Context, play *game.Play) (string, error) {
	if next, _ := play.OnClock(); play.Prompt(next).Op != game.OpMove {
		return game.Action(game.OpChoose, game.Accept), nil
	}
	colour := colourOf(play, len(play.Moves))
	if err := g.catchUp(ctx, play); err != nil {
		return "", err
	}
	if err := g.tellTime(ctx, colour); err != nil {
		return "", err
	}
	reply, err := g.generate(ctx, play, colour)
	if err != nil {
		return "", err
	} else if reply == game.Resign {
		return "", ErrResigned
	}
	move := game.Goban.Meant(reply)
	g.seen = append(g.seen, move)
	return move, nil
}

func (g GTP) tellTime(ctx context.Context, colour string) error {
	if !g.Clock.Timed() {
		return nil
	}
	left, _ := g.Clock.Face(g.Left)
	stones := 0
	if g.Clock.InByoyomi(g.Left) {
		stones = 1
	}
	return g.optional(ctx, "time_left %s %d %d", colour, max(1, int(left.Seconds())), stones)
}

// End stops the program.
func (g GTP) End() { g.stop("quit\n") }
