package bot

import (
	"strings"
	"testing"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/internal/scratch"
	"github.com/herna-hall/herna/internal/testkit/testenv"
)

// pente plays a program that knows no other board, from both sides.
func pente(m *member) {
	program := newScript(m.T)
	program.commit("pente only")
	m.run(Config{Command: program.command(), Terms: wire.Terms{Games: []string{"pente"}}})
	m.begin(friendly("pente", "tournament", ""))
	m.playOn(6)
	m.rematch()
	m.playTo(6)
	program.commit("crash")
	t := m.move("s1")
	if t.Status != wire.Playing {
		m.Fatalf("the game ended by %s", t.End)
	}
	if heard := program.read("heard"); !strings.Contains(heard, "\nBOARD\n9,9,") || !strings.HasSuffix(heard, "18,18,2\nDONE\n") {
		m.Errorf("after %v the program heard\n%s", t.Moves, heard)
	}
}

// dialect plays a program that writes CRLF, lower case, spaces, and points in its chatter.
func dialect(m *member) {
	program := newScript(m.T)
	program.commit("dialect")
	m.run(Config{Command: program.command()})
	if starts := strings.Count(program.read("pids"), "\n"); starts != 1 {
		m.Errorf("three games on one board were checked by %d starts", starts)
	}
	m.begin(plainGomoku)
	m.move("a1")
	if t := m.move("c1"); t.Moves[len(t.Moves)-1] != game.Point(2*((len(t.Moves)-1)/2), 14) {
		m.Errorf("the game is %v", t.Moves)
	}
}

func rhino(m *member) {
	program, err := scratch.Program("/usr/games/gtp-rhino")
	m.must(err)
	m.run(Config{Protocol: "gtp", Command: []string{program, "-l", "1", "-b", "0"}, Terms: wire.Terms{Games: []string{"reversi"}}, Allow: []string{"takeback"}})
	m.begin(friendly("reversi", "balanced", ""))
	m.playTo(14)
	m.takeBack()
	m.playOn(200)
}

func TestABotPlaysThroughARestartOfProsody(t *testing.T) {
	server := testenv.NewXMPP(t, scratch.XMPPOptions{Kind: scratch.Prosody})
	m := newMember(t, testenv.NewHerna(t, scratch.HernaOptions{Flags: server.AccountFlags()})) // and so by BOSH
	m.run(Config{Command: newScript(t).command()})
	m.begin(plainGomoku)
	m.move("a1")
	server.Kill()
	m.must(server.Start(m.ctx))
	if t := m.move("c1"); t.Status != wire.Playing {
		m.Errorf("the game ended by %s", t.End)
	}
	m.awaitBot(true)
}
