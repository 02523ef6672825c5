package explorer

import (
	"fmt"
	"strings"
	"testing"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/scratch"
	"github.com/herna-hall/herna/internal/testkit/storetest"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	index "github.com/herna-hall/herna/store/explorer"
)

// hall is a store with an indexer that is run by hand.
type hall struct {
	t *testing.T
	*index.Indexer
}

func newHall(t *testing.T, config store.Config) hall {
	if config.DSN == "" && config.Dir == "" {
		config.Dir = t.TempDir()
	}
	return hall{t, index.NewIndexer(IndexIn(storetest.Open(t, config)))}
}

func onEachDatabase(t *testing.T, test func(hall)) {
	for _, kind := range []scratch.DatabaseKind{"sqlite", scratch.MariaDB, scratch.MySQL} {
		t.Run(string(kind), func(t *testing.T) {
			var config store.Config
			if kind != "sqlite" {
				config.DSN = testenv.NewDatabase(t, kind)
			}
			test(newHall(t, config))
		})
	}
}

func (h hall) catchUp() {
	h.t.Helper()
	testenv.Check(h.t, h.CatchUp(h.t.Context(), index.Collected))
	testenv.Check(h.t, h.CatchUp(h.t.Context(), index.Hall))
}

// add collects games, and tells how many were no twins.
func (h hall) add(collection string, all ...index.Game) int {
	h.t.Helper()
	var arrivals []index.Arrival
	for _, g := range all {
		start, err := games.BeginRecord(g.Spec)
		testenv.Check(h.t, err)
		arrival, err := Collect(g, start.Position)
		testenv.Check(h.t, err)
		arrivals = append(arrivals, arrival)
	}
	added, err := h.Add(h.t.Context(), collection, arrivals)
	testenv.Check(h.t, err)
	return added
}

func gameOf(name, moves, result string) index.Game {
	return index.Game{Spec: game.Spec{Game: name}, Moves: strings.Fields(moves), Result: result}
}

func (h hall) ask(spec game.Spec, moves []string, q index.Question) Answer {
	h.t.Helper()
	line, err := Follow(spec, moves)
	testenv.Check(h.t, err)
	answer, err := line.Ask(h.t.Context(), h.Index, q)
	testenv.Check(h.t, err)
	return answer
}

// want compares an answer, written as "3 +2=0-1 i9:2 h9:1" for its total, results and moves. The line begins with the game.
func (h hall) want(line string, q index.Question, want string) {
	h.t.Helper()
	words := strings.Fields(line)
	a := h.ask(game.Spec{Game: words[0]}, words[1:], q)
	parts := []string{fmt.Sprintf("%d +%d=%d-%d", a.Total, a.Black, a.Draw, a.White)}
	for _, move := range a.Moves {
		parts = append(parts, fmt.Sprintf("%s:%d", move.At, move.Total))
	}
	if got := strings.Join(parts, " "); got != want {
		h.t.Errorf("%s with %+v: got %q, want %q", line, q, got, want)
	}
}

// wantListed compares the players of the games at gomoku's start.
func (h hall) wantListed(q index.Question, want string) {
	h.t.Helper()
	var got []string
	for _, g := range h.ask(game.Spec{Game: "gomoku"}, nil, q).Games {
		got = append(got, g.Black+"-"+g.White)
	}
	if strings.Join(got, " ") != want {
		h.t.Errorf("listed %v, want %s", got, want)
	}
}

func (h hall) count(from string) (rows int) {
	h.t.Helper()
	testenv.Check(h.t, h.Store.Reader.QueryRowContext(h.t.Context(), `SELECT COUNT(*) FROM `+from).Scan(&rows))
	return rows
}

var (
	unfiltered index.Question
	firstTen   = index.Question{Span: store.Span{Limit: 10}}
)
