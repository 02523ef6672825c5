package match

import (
	"bufio"
	"context"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games/five"
)

// With the argument gtp, the test's program answers each genmove from the arguments
// after the first, and refuses any play that the first does not list.
func TestMain(m *testing.M) {
	if len(os.Args) < 3 || os.Args[1] != "gtp" {
		os.Exit(m.Run())
	}
	answers := os.Args[3:]
	for in := bufio.NewScanner(os.Stdin); in.Scan() && in.Text() != "quit"; {
		switch name, rest, _ := strings.Cut(in.Text(), " "); {
		case name == "genmove":
			fmt.Print("= ", answers[0], "\n\n")
			answers = answers[1:]
		case name == "time_settings", name == "play" && !strings.Contains(os.Args[2], rest):
			fmt.Print("? no\n\n")
		default:
			fmt.Print("=\n\n")
		}
	}
}

// along plays the first empty point of a row.
func along(row int) Own {
	return func(_ context.Context, p game.Position) string {
		for column := 0; ; column++ {
			next, _ := p.OnClock()
			if _, err := p.Clone().Apply(next, game.Point(column, row)); err == nil {
				return game.Point(column, row)
			}
		}
	}
}

func TestEachOpeningIsPlayedWithBothColours(t *testing.T) {
	var games []string
	m := Match{Module: five.Gomoku, Openings: "\ufeffH8 h9\r\nk8\n\nm8\rn8\n", Pairs: 2}
	m.Report = func(g Game) { games = append(games, fmt.Sprint(g.Moves[0], " ", g.Opener, g.Score)) }
	pair := [2]Player{along(0), along(2)}
	result, err := m.Run(t.Context(), pair, pair)
	slices.Sort(games)
	if want := []string{"h8 0 1", "h8 1 0", "m8 0 0", "m8 1 1"}; err != nil || !slices.Equal(games, want) || result.Wins != 2 || result.Moves != [2]int{18, 18} {
		t.Errorf("%q, %+v, %v", games, result, err)
	}
}

func TestAnIllegalMoveForfeits(t *testing.T) {
	cheat := Own(func(context.Context, game.Position) string { return "h8" })
	result, err := Match{Module: five.Gomoku, Openings: "h8"}.Run(t.Context(), [2]Player{cheat, along(0)})
	if err != nil || result.Losses != 2 || result.Forfeits != [2]int{2, 0} {
		t.Errorf("%v, %v", result, err)
	}
}

func TestABadOpeningIsNamed(t *testing.T) {
	if _, err := (Match{Module: five.Gomoku, Openings: "h8\nh8 h8"}).Run(t.Context()); err == nil || !strings.Contains(err.Error(), "line 2") {
		t.Errorf("got %v", err)
	}
}

func TestGTPSkipsColumnIAndMayResign(t *testing.T) {
	position, _ := five.Gomoku.New(game.Spec{Opening: "none"})
	play := game.Begin(position)
	if err := play.Continue("h8", "i8"); err != nil {
		t.Fatal(err)
	}
	program := GTP{Program: &Program{Command: []string{os.Args[0], "gtp", "black h8, white j8, white a1, white b1", "K9", "H9", "resign"}}}
	g, err := Match{}.Play(t.Context(), [2]Player{program, along(0)}, play, 0)
	if err != nil || g.Forfeit != nil || g.Score != 0 || strings.Join(g.Moves, " ") != "h8 i8 j9 a1 h9 b1" {
		t.Errorf("%+v, %v", g, err)
	}
}

func TestTheIntervalIsWilsons(t *testing.T) {
	share, low, high := Result{Wins: 75, Draws: 10, Losses: 15}.Score()
	if share != 0.8 || math.Abs(low-0.7112) > 1e-4 || math.Abs(high-0.8666) > 1e-4 {
		t.Errorf("%v, from %v to %v", share, low, high)
	}
}
