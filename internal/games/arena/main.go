// Command arena plays two engines against each other, at any of the hall's games. Run it from the repository's root.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/games/match"
	"github.com/herna-hall/herna/rating"
)

type arena struct {
	First    string        `arg:"" help:"A level of the hall's computer, such as level-6; or gomocup:, gtp: or nboard: and a program, with any arguments after spaces."`
	Second   string        `arg:"" help:"Its opponent."`
	Game     string        `default:"gomoku" help:"The game to play."`
	Options  string        `help:"The game's options, as a JSON object."`
	Openings string        `default:"internal/games/five/engine/testdata/match-openings.txt" help:"One opening a line; each is played with both colours."`
	Pairs    int           `help:"Take only so many of the openings, evenly spaced."`
	Turn     time.Duration `default:"100ms" help:"Time for a move."`
	Odds     time.Duration `help:"Further time for each of the second player's moves."`
	Setup    []string      `sep:"none" help:"A command for GTP and NBoard programs at the start of each game; may be repeated."`
	Tables   int           `default:"1" help:"Games at a time."`

	programs [2][]*match.Program
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	var a arena
	kong.Parse(&a).FatalIfErrorf(a.run(ctx))
}

func (a *arena) run(ctx context.Context) error {
	m, err := a.match()
	if err != nil {
		return err
	}
	tables := make([][2]match.Player, max(1, a.Tables))
	for i := range 2 * len(tables) {
		if tables[i/2][i%2], err = a.player(m.Module, i%2); err != nil {
			return err
		}
	}
	result, err := m.Run(ctx, tables...)
	fmt.Println(result)
	for _, programs := range a.programs {
		var cpu time.Duration
		for _, program := range programs {
			cpu += program.CPU
		}
		if cpu > 0 {
			fmt.Printf("%s: %.1f s of processor time\n", programs[0].Command[0], cpu.Seconds())
		}
	}
	return err
}

func (a *arena) match() (m match.Match, err error) {
	if m.Module, err = games.Find(a.Game); err != nil {
		return m, err
	}
	if m.Spec, err = games.Complete(game.Spec{Game: a.Game, Options: game.Options(a.Options)}, nil); err != nil {
		return m, err
	}
	if options, _ := m.Spec.Options.Chosen(); options["komi"] != nil {
		a.Setup = append(a.Setup, fmt.Sprint("komi ", options["komi"]))
	}
	if m.MostMoves = 1000; m.Module.Family == rating.Five {
		m.MostMoves = 200 // as Gomocup has it in renju
	}
	m.Report = func(g match.Game) {
		fmt.Printf("%.1f as %s %v\n", g.Score, [2]string{"opener", "other"}[g.Opener], g.Moves)
		if g.Forfeit != nil {
			fmt.Println("forfeit:", g.Forfeit)
		}
	}
	openings, err := os.ReadFile(a.Openings)
	m.Openings, m.Pairs = string(openings), a.Pairs
	return m, err
}

func (a *arena) player(module *game.Module, side int) (match.Player, error) {
	name, turn := [2]string{a.First, a.Second}[side], a.Turn+time.Duration(side)*a.Odds
	for level := 1; level <= game.Levels && module.Engine != nil; level++ {
		if name == fmt.Sprint("level-", level) {
			return match.Own(func(ctx context.Context, p game.Position) string {
				action, _ := module.Engine.Suggest(ctx, p, game.Effort{Level: level, Time: turn}) // it fails only once the match is interrupted
				return action
			}), nil
		}
	}
	protocol, command, _ := strings.Cut(name, ":")
	program := &match.Program{Command: strings.Fields(command), Turn: turn}
	a.programs[side] = append(a.programs[side], program)
	switch protocol {
	case "gomocup":
		return match.Gomocup{Program: program, Game: a.Game}, nil
	case "gtp":
		return match.GTP{Program: program, Setup: a.Setup}, nil
	case "nboard":
		return match.NBoard{Program: program, Setup: a.Setup}, nil
	}
	return nil, fmt.Errorf("%q is neither a level, such as level-6, nor gomocup:, gtp: or nboard: and a command", name)
}
