package explorer

import (
	"slices"
	"strings"
	"testing"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	index "github.com/herna-hall/herna/store/explorer"
)

func TestWhatMakesAPosition(t *testing.T) {
	h := newHall(t, store.Config{})
	h.add("a",
		gameOf("renju", "h8 i9 j8 k9 h10", "black"), gameOf("renju", "j8 k9 h8 i9 a1", "white"), gameOf("renju", "h8 g7 f8 e7 h6 a2", "draw"),
		gameOf("gomoku", "h8 h9", "black"), gameOf("gomoku", "h8 g8 i8", "white"), gameOf("gomoku", "h8 g7", ""),
		gameOf("go", "d4 pass pass q16", "black"),
		gameOf("pente", "j10 k10 a1 l10 m10 b1", "white"),
		gameOf("reversi", "f5 d6 c3", "black"), gameOf("reversi", "c4 e3 f5", "white"),
	)
	h.catchUp()
	for line, want := range map[string]string{
		"renju h8 i9 j8 k9":            "3 +1=1-1 h10:2 a1:1",
		"renju h10 g11 h8 g9":          "3 +1=1-1 f8:2 o1:1",
		"renju i9 h8 k9 j8":            "0 +0=0-0", // the colours exchanged
		"freestyle h8":                 "0 +0=0-0",
		"gomoku h8":                    "3 +1=0-1 h9:2 i9:1",
		"gomoku h8 i8":                 "2 +1=0-1 g8:1",
		"go d4":                        "1 +1=0-0 pass:1", // though it is reached twice
		"go pass d4":                   "0 +0=0-0",        // the same stone of the waiting side, but White's
		"pente j10 k10 a1 l10 m10":     "1 +0=0-1 b1:1",
		"pente j10 a2 m10 a3 a1 b1 a4": "0 +0=0-0",
		"reversi":                      "2 +1=0-1 f5:2",
		"reversi e6 f4":                "2 +1=0-1 c3:1 d3:1",
	} {
		h.want(line, unfiltered, want)
	}
}

func TestCapturesArePartOfAPosition(t *testing.T) {
	h := newHall(t, store.Config{})
	h.add("a", gameOf("go", "b1 a1 a2 d4", "black"))
	h.catchUp()
	h.want("go a2 a1 b1", unfiltered, "1 +1=0-0 d4:1")
	h.want("go a2 pass b1", unfiltered, "0 +0=0-0")
}

func TestAMoveThatAKoBarsIsNotOffered(t *testing.T) {
	h := newHall(t, store.Config{})
	h.add("a", gameOf("go", "a2 c1 b3 c3 b1 b2 pass d2 c2 q16 q4 b2", "black"))
	h.catchUp()
	h.want("go a2 c1 b3 c3 b1 b2 pass d2 c2 q16 q4", unfiltered, "1 +1=0-0 b2:1")
	h.want("go a2 c1 b3 c3 b1 b2 q4 d2 pass q16 c2", unfiltered, "1 +1=0-0")
}

func TestAForcedPassMayBeLeftOut(t *testing.T) {
	const line = "f5 f6 d3 g5 h5 h4 f7 h6"
	h := newHall(t, store.Config{})
	h.add("a", gameOf("reversi", line+" pass e7", "white"))
	h.catchUp()
	h.want("reversi "+line, unfiltered, "1 +0=0-1 e7:1")
	h.want("reversi "+line+" pass", unfiltered, "1 +0=0-1 e7:1")
	h.want("reversi "+line+" e7", unfiltered, "1 +0=0-1")
}

func TestStoredNumbersNeverChange(t *testing.T) {
	g := gameOf("pente", "j10 k10 a1 l10 m10", "")
	var keys []uint64
	var moves []index.Move
	tracer{}.Trace(g.Spec, g.Moves, func(key uint64, next index.Move) { keys, moves = append(keys, key), append(moves, next) })
	if keysVersion != 1 || keys[len(keys)-1] != 0x14c29b0f137090af || !slices.Equal(moves, []index.Move{245, 219, 2, 247, 242, 0}) {
		t.Errorf("the key is %#x and the moves are %v; raise keysVersion, and pin them anew", keys[len(keys)-1], moves)
	}
	for spec, want := range map[game.Spec]int64{{Game: "gomoku"}: 9173284680373029070, {Game: "reversi"}: 8935444551958445697} {
		start, err := games.BeginRecord(spec)
		testenv.Check(t, err)
		arrival, err := Collect(index.Game{Spec: spec, Moves: strings.Fields("f5 d6 c3")}, start.Position)
		if err != nil || arrival.Fingerprint != want {
			t.Errorf("%s has the fingerprint %d (%v), so stored collections would no longer know their twins", spec.Game, arrival.Fingerprint, err)
		}
	}
}

func TestEveryGameFitsTheIndex(t *testing.T) {
	for _, module := range games.All {
		if len(module.Openings) > 15 || module.Size > mostLines {
			t.Errorf("%s has %d opening rules and %d lines", module.Name, len(module.Openings), module.Size)
		}
	}
}
