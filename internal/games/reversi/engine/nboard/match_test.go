package nboard

import (
	"context"
	"os"
	"os/exec"
	"slices"
	"testing"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games/match"
	"github.com/herna-hall/herna/internal/games/reversi"
)

// With the argument nboard, the test's program is the engine.
func TestMain(m *testing.M) {
	if !slices.Contains(os.Args, "nboard") {
		os.Exit(m.Run())
	}
	if Serve(context.Background(), os.Stdin, os.Stdout, Options{}) != nil {
		os.Exit(1)
	}
}

func atDepth(depth string) match.Player {
	return match.NBoard{Program: &match.Program{Command: []string{os.Args[0], "nboard"}}, Setup: []string{"set depth " + depth}}
}

// playThroughAPass starts with Black's forced pass, of which both programs must be told.
func playThroughAPass(t *testing.T, opponent match.Player) {
	m := match.Match{Module: reversi.Module, Openings: "d3 c3 b3 b2 f5 a3 a1 c1", Report: func(g match.Game) {
		if g.Forfeit != nil || g.Moves[8] != game.Pass {
			t.Errorf("%+v", g)
		}
	}}
	if result, err := m.Run(t.Context(), [2]match.Player{atDepth("4"), opponent}); err != nil || result.Wins == 0 {
		t.Errorf("%v, %v", result, err)
	}
}

func TestAMatchBetweenTwoProcesses(t *testing.T) { playThroughAPass(t, atDepth("1")) }

func TestAMatchAgainstGRhino(t *testing.T) {
	rhino, err := exec.LookPath("/usr/games/gtp-rhino")
	if err != nil {
		t.Skip("needs Debian's package grhino")
	}
	playThroughAPass(t, match.GTP{Program: &match.Program{Command: []string{rhino, "-l", "1", "-b", "0"}}})
}
