package match

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/herna-hall/herna/internal/game"
)

// Gomocup drives a program that plays five-in-a-row or pente.
type Gomocup struct {
	*Program
	Game string
	// Setup has commands for the start of each game, such as "INFO max_memory 83886080".
	Setup []string
	// Swap2 says that the game has that opening, and that the program knows SWAP2BOARD.
	Swap2 bool
}

// The protocol has no rule for pente. A program that plays it gets rule 0, and every stone in the order played.
var gomocupRules = map[string]int{"gomoku": 1, "renju": 4}

const (
	endless      = 100_000 * time.Second
	gomocupPoint = `(\d{1,2}) *, *(\d{1,2})`
)

var (
	anyPoint = regexp.MustCompile(gomocupPoint)
	onePoint = regexp.MustCompile(`^` + gomocupPoint + `$`)
)

// refuses tells a line by which a program of this protocol, or of GTP, turns a command down.
func refuses(line string) bool {
	return strings.HasPrefix(line, "ERROR") || strings.HasPrefix(line, "UNKNOWN") || strings.HasPrefix(line, "? ")
}

// Begin starts the program for a game.
func (g Gomocup) Begin(ctx context.Context, play *game.Play) error {
	if err := g.start(ctx); err != nil {
		return err
	}
	command := fmt.Sprint("START ", play.View().Size)
	reply, err := g.ask(ctx, command+"\r\n", func(line string) bool { return strings.EqualFold(line, "OK") || refuses(line) })
	if err != nil {
		return err
	} else if refuses(reply) {
		return g.refusal(command, reply)
	}
	match := endless
	if g.Clock.Timed() {
		match = g.Clock.Full()
	}
	g.send(fmt.Sprintf("INFO timeout_turn %d\r\nINFO timeout_match %d\r\nINFO rule %d\r\n", g.Turn.Milliseconds(), match.Milliseconds(), gomocupRules[g.Game]))
	for _, command := range g.Setup {
		g.send(command + "\r\n")
	}
	return nil
}

// times goes before each question.
func (g Gomocup) times() string {
	if !g.Clock.Timed() {
		return fmt.Sprintf("INFO time_left %d\r\n", endless.Milliseconds())
	}
	return fmt.Sprintf("INFO timeout_turn %d\r\nINFO time_left %d\r\n", g.Turn.Milliseconds(), g.Left.Milliseconds())
}

// Decide asks for the best stone anywhere, or for a turn of Swap2.
func (g Gomocup) Decide(ctx context.Context, play *game.Play) (string, error) {
	next, _ := play.OnClock()
	prompt := play.Prompt(next)
	if action, found := g.planned(play, prompt); found {
		return action, nil
	}
	switch _, settled := play.Colours(); {
	case !settled && g.Swap2 && (len(play.Moves) == 0 || prompt.Op == game.OpChoose):
		return g.swap2(ctx, play)
	case !settled || prompt.Op != game.OpMove || prompt.Colour != "" || prompt.Zone != nil:
		return "", ErrBeyondProtocol
	}
	return g.move(ctx, play)
}

func (g Gomocup) move(ctx context.Context, play *game.Play) (string, error) {
	news, standing := g.news(play)
	var request string
	switch {
	case standing && len(g.seen) > 0 && len(news) == 1 && news[0] != game.Pass:
		request = "TURN " + coordinates(play, news[0])
	case len(g.seen) > 0: // RESTART and TAKEBACK are optional, and BOARD does not clear every program's stones
		if g.End(); ctx.Err() != nil {
			return "", ctx.Err()
		}
		if err := g.Begin(ctx, play); err != nil {
			return "", err
		}
		fallthrough
	default:
		request = wholeBoard(play)
	}
	reply, err := g.ask(ctx, g.times()+request+"\r\n", func(line string) bool {
		if point, suggested := strings.CutPrefix(strings.ToUpper(line), "SUGGEST "); suggested {
			g.send("PLAY " + point + "\r\n")
		}
		return onePoint.MatchString(line)
	})
	if err != nil {
		return "", err
	}
	move := pointsIn(play, reply)[0]
	g.seen = append(slices.Clone(play.Moves), move)
	return move, nil
}

func wholeBoard(play *game.Play) string {
	if len(play.Moves) == 0 {
		return "BEGIN"
	}
	var request strings.Builder
	for i, move := range play.Moves {
		if move != game.Pass {
			fmt.Fprintf(&request, "%s,%d\r\n", coordinates(play, move), 1+(len(play.Moves)-i)%2)
		}
	}
	return "BOARD\r\n" + request.String() + "DONE"
}

func coordinates(play *game.Play, point string) string {
	x, y := game.Locate(point)
	return fmt.Sprintf("%d,%d", x, play.View().Size-1-y)
}

func pointsIn(play *game.Play, reply string) (points []string) {
	for _, found := range anyPoint.FindAllStringSubmatch(reply, -1) {
		x, _ := strconv.Atoi(found[1]) // the pattern allows only digits
		y, _ := strconv.Atoi(found[2])
		if size := play.View().Size; max(x, y) < size {
			found[0] = game.Point(x, size-1-y)
		}
		points = append(points, found[0]) // one off the board stays as it was said, for the rules to refuse
	}
	return points
}

// End stops the program.
func (g Gomocup) End() { g.stop("END\r\n") }
