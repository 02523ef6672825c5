package match

import (
	"os"
	"testing"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games/weiqi"
)

func TestProgramsThatPassAtGoAcceptTheCount(t *testing.T) {
	passer := func() Player {
		return GTP{Program: &Program{Command: []string{os.Args[0], "gtp", "black e5 white pass", "pass"}}}
	}
	m := Match{Module: weiqi.Module, Spec: game.Spec{Options: `{"size":9}`}, Openings: "e5"}
	result, err := m.Run(t.Context(), [2]Player{passer(), passer()})
	if err != nil || result.Wins != 1 || result.Losses != 1 || result.Forfeits != [2]int{} {
		t.Errorf("%v, %v", result, err)
	}
}
