package gameimport

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/herna-hall/herna/internal/explorer"
	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/testkit/storetest"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	index "github.com/herna-hall/herna/store/explorer"
)

func newStore(t *testing.T) *store.Store { return storetest.Open(t, store.Config{Dir: t.TempDir()}) }

// load gives all that an import says.
func load(t *testing.T, s *store.Store, options Options, name, content string) string {
	t.Helper()
	var said strings.Builder
	options.Collection = "c"
	run := New(s, options, &said)
	testenv.Check(t, run.Load(t.Context(), File{strings.NewReader(content), name, int64(len(content))}))
	testenv.Check(t, run.Finish(t.Context()))
	testenv.Check(t, run.Close(t.Context()))
	summary := run.Summary("c")
	return fmt.Sprint(said.String(), summary, " ", run.Err())
}

func wantSaid(t *testing.T, said string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(said, part) {
			t.Errorf("%q is missing from:\n%s", part, said)
		}
	}
}

func TestEveryFileThatMayBeCutShortIsTold(t *testing.T) {
	var said strings.Builder
	run := New(newStore(t), Options{Collection: "c"}, &said)
	for i := range mostAlike + 2 {
		text := [...]string{"(;GM[4]SZ[15]RU[Renju];B[hh];W[hi]", "(;GM[2]SZ[8];B[f5];W[d6]", "(;GM[1]SZ[9];B[cc];W[gg]"}[i%3]
		testenv.Check(t, run.Load(t.Context(), File{Reader: strings.NewReader(text + text), Name: fmt.Sprint(i, ".sgf")}))
	}
	testenv.Check(t, run.Close(t.Context()))
	run.Summary("c")
	for _, start := range []string{" 0.sgf: ", " 1.sgf: ", " 2.sgf: ", " 9.sgf: ", "and 2 more: "} {
		wantSaid(t, said.String(), start+game.UnclosedNote)
	}
}

func resultsAt(t *testing.T, s *store.Store, spec game.Spec, moves string) explorer.Results {
	t.Helper()
	line, err := explorer.Follow(spec, strings.Fields(moves))
	testenv.Check(t, err)
	answer, err := line.Ask(t.Context(), explorer.IndexIn(s), index.Question{})
	testenv.Check(t, err)
	return answer.Results
}

func TestEveryFormatOfEveryGameHasTheSameGame(t *testing.T) {
	s := newStore(t)
	for _, module := range games.All {
		spec, err := module.Complete(game.Spec{Game: module.Name}, nil)
		testenv.Check(t, err)
		play, err := games.BeginRecord(spec)
		testenv.Check(t, err)
		moves := "j10 k11 l10 d4 e6 f3"
		if module.Size < 10 {
			moves = "f5 d6 c3 d3 c4 f4"
		}
		testenv.Check(t, play.Continue(strings.Fields(moves)...))
		for _, format := range module.Formats {
			var file bytes.Buffer
			if _, err := format.Write(&file, game.Record{Spec: spec, Play: play, Nicks: [2]string{"Ann", "Bob"}}); err != nil {
				continue // a library has no room for pente
			}
			wantSaid(t, load(t, s, Options{Game: module.Name}, "a"+format.Suffix, file.String()), "Games read: 1;", "not taken: 0. <nil>")
		}
		if got := resultsAt(t, s, spec, moves); got.Total != 1 {
			t.Errorf("%s has %d games", module.Name, got.Total)
		}
	}
}

func TestTwinsAndFaultsAreReported(t *testing.T) {
	const file = "h8 a1 i8 a2 j8 a3 k8 a4 l8\nh8 o1 g8 o2 f8 o3 e8 o4 d8\nh8 i9 j8 k9 h8 i7\nh8 i9 j7 k9 a1\n"
	s, gomoku := newStore(t), Options{Game: "gomoku"}
	wantSaid(t, load(t, s, gomoku, "f.txt", file), "f.txt: game 3, line 3, move 5: h8 is occupied (not taken)",
		`Games read: 4; added to "c": 2; twins skipped: 1; not taken: 1. 1 of 4 games could not be taken`)
	gomoku.Partial = true
	wantSaid(t, load(t, s, gomoku, "f.txt", file), `added to "c": 1; twins skipped: 3; not taken: 0; cut short at a fault: 1. <nil>`)
	if got := resultsAt(t, s, game.Spec{Game: "gomoku"}, "h8"); got != (explorer.Results{Total: 3, Black: 1}) {
		t.Errorf("got %+v", got)
	}
}

func TestWhatTheExplorerHasNoPlaceFor(t *testing.T) {
	s := newStore(t)
	const rif = "<?xml version=\"1.0\"?>\n<database version=\"1\"><games><game id=\"1\"><move>h8 i9 j8</move></game></games></database>"
	for _, c := range []struct {
		options             Options
		name, content, want string
	}{
		{Options{}, "a", strings.Repeat("h8 i9 j8 k9 a1 1-0\n", 12), "and 2 more: neither the file nor its moves tell which game it is; give --game"},
		{Options{Game: "freestyle"}, "a", "Piskvorky 20x20, 11:11, 0\n10,10,0\n11,11,0\n-1\n", "no board of 20 lines"},
		{Options{}, "a", "(;GM[4]SZ[15]RU[renju]AB[aa];W[hh])", "set-up position"},
		{Options{}, "a", "(;GM[4]SZ[15]RU[renju]PB[Ann])", "no moves"},
		{Options{Game: "go"}, "a", "(;GM[1]SZ[19]HA[2]AB[aa][bb];W[hh])", "set-up position"},
		{Options{Game: "go"}, "a", "(;GM[1]SZ[11];B[cc])", "not 11"},
		{Options{Game: "chess"}, "a", "h8", "is not a game"},
		{Options{Game: "renju"}, "a", "", "found no game"},
		{Options{Game: "renju"}, "a.RIF", "h8 i9 j8", "licence"},
		{Options{Game: "go"}, "a.txt", rif, "licence"},
		{Options{Game: "renju"}, "a.txt", "\xff\xfe" + strings.Join(strings.Split(rif, ""), "\x00") + "\x00", "licence"},
	} {
		wantSaid(t, load(t, s, c.options, c.name, c.content), c.want, `added to "c": 0`, "could not be")
	}
	if left, err := index.Collections(t.Context(), s); len(left) > 0 || err != nil {
		t.Errorf("it made %v (%v)", left, err)
	}
}

func TestAHandicapMayBeTurned(t *testing.T) {
	s := newStore(t)
	wantSaid(t, load(t, s, Options{Game: "go"}, "a", "(;GM[1]SZ[19]HA[2]AB[dd][pp];W[pd])(;GM[1]SZ[19]HA[2]AB[pd][dp];W[dd])"), `"c": 1; twins skipped: 1`)
	if got := resultsAt(t, s, game.Spec{Game: "go", Options: `{"handicap":2}`}, "d16"); got.Total != 1 {
		t.Errorf("got %+v", got)
	}
}
