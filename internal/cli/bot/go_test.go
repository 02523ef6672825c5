package bot

import (
	"slices"
	"strings"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/internal/scratch"
)

var nineLines = wire.Terms{Options: map[string][]string{"size": {"9"}}}

// botAccepted waits for that, or for a return to play.
func (m *member) botAccepted() wire.Table {
	return m.wait(func(t wire.Table) bool {
		return t.Marking != nil && len(t.Marking.Accepted) > 0 || t.Resumed || t.Status == wire.Over
	})
}

func gnuGo(m *member) {
	program, err := scratch.Program("/usr/games/gnugo")
	m.must(err)
	m.run(Config{Protocol: "gtp", Command: []string{program, "--mode", "gtp", "--level", "0", "--never-resign"}, Terms: nineLines, Allow: []string{"takeback"}})
	s := friendly("go", "none", `{"size":9,"handicap":2}`)
	s.TimeControl = game.TimeControl{Periods: 3, Period: 30}
	m.begin(s)
	m.playTo(4)
	m.takeBack()
	t := m.playTo(12)
	for t.Marking == nil && t.Status == wire.Playing {
		m.send(commandFor(t, game.Pass))
		t = m.wait(func(t wire.Table) bool { return t.Turn == m.tab.Nick() || t.Marking != nil || t.Status == wire.Over })
	}
	m.send(commandFor(m.botAccepted(), "choose:accept"))
	if t = m.wait(func(t wire.Table) bool { return t.Status == wire.Over }); t.End != game.Count {
		m.Errorf("the game ended by %s after %v", t.End, t.Moves)
	}
}

// dispute has the member call the bot's living stones dead.
func dispute(m *member) {
	m.run(Config{Protocol: "gtp", Command: m.herna("engine", "--protocol", "gtp", "--nodes", "40"), Terms: nineLines})
	m.begin(friendly("go", "none", `{"size":9,"rules":"chinese","komi":0}`)) // with a komi, White would win without a stone
	t := m.move("a1")
	for t.Marking == nil {
		m.send(commandFor(t, game.Pass))
		t = m.wait(func(t wire.Table) bool { return t.Turn == m.tab.Nick() || t.Marking != nil })
	}
	t = m.botAccepted()
	play, err := rebuild(t)
	m.must(err)
	own := map[bool]string{true: "black", false: "white"}[t.Black == m.tab.Nick()]
	for point, colour := range play.Board() {
		for t, _ = m.tab.Table(m.table); colour != own && !slices.Contains(t.Dead, point); t, _ = m.tab.Table(m.table) {
			_ = m.tab.Do(m.ctx, commandFor(t, "dead:"+point), nil) // the bot's acceptance may cross it
		}
	}
	for ; !t.Resumed && t.Status == wire.Playing; t, _ = m.tab.Table(m.table) {
		if m.tab.Do(m.ctx, commandFor(t, "choose:accept"), nil) == nil {
			m.wait(func(t wire.Table) bool { return t.Marking == nil })
		}
		m.must(m.ctx.Err())
	}
	if t = m.turn(); t.Status != wire.Playing {
		m.Errorf("the bot let the game be counted as %v", t.Score)
	}
}

// bareGTP plays a program that knows no optional command, and only passes.
func bareGTP(m *member) {
	program := newScript(m.T)
	m.run(Config{Protocol: "gtp", Command: program.command(), Terms: nineLines})
	s := friendly("go", "none", `{"size":9,"handicap":2,"komi":3.5}`)
	s.TimeControl = game.TimeControl{Periods: 3, Period: 30}
	m.begin(s)
	m.move("i5")
	m.send(commandFor(m.turn(), game.Pass))
	m.send(commandFor(m.botAccepted(), "choose:accept"))
	heard := program.read("heard")
	for _, want := range []string{"komi 3.5\n", "set_free_handicap ", "time_settings 0 30 1\n", " j5\ntime_left ", " 1\ngenmove ", "final_status_list dead"} {
		if !strings.Contains(heard, want) {
			m.Errorf("the program has not heard %q, but\n%s", want, heard)
		}
	}
	if t := m.turn(); t.End != game.Count {
		m.Errorf("the game ended by %q", t.End)
	}
}
