package reversi

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/herna-hall/herna/rules/internal/rulestest"
)

func replay(names ...string) (*Game, int, error) {
	moves := make([]Square, len(names))
	for i, name := range names {
		var err error
		if moves[i], err = ParseSquare(name); err != nil {
			return nil, i, err
		}
	}
	return Replay(moves)
}

const (
	wipeOut    = "d3 c3 b3 d2 e1 d6 d7 e3 f4"
	forcesPass = "d3 c3 b3 b2 f5 a3 a1 c1"
)

func TestRefusals(t *testing.T) {
	for moves, code := range map[string]string{
		"F5 f5": CodeOccupied, "d4": CodeOccupied, "f4": CodeNoFlip, "a1": CodeNoFlip, "pass": CodeCannotPass,
		"i1": CodeOffBoard, "a9": CodeOffBoard, "a10": CodeOffBoard, "a0": CodeBadPoint, "a+1": CodeBadPoint, "55": CodeBadPoint, "f": CodeBadPoint,
		wipeOut + " a1": CodeGameOver, forcesPass + " pass pass": CodeCannotPass,
	} {
		names := strings.Fields(moves)
		_, refused, err := replay(names...)
		if refusal, ok := errors.AsType[*Error](err); !ok || refusal.Code != code || refused != len(names)-1 {
			t.Errorf("%s: move %d, %v; want %s", moves, refused, err, code)
		}
	}
}

func TestAForcedPassIsMadeAndMayBeWritten(t *testing.T) {
	for _, moves := range []string{forcesPass, forcesPass + " pass"} {
		g, _, err := replay(strings.Fields(moves)...)
		if err != nil || g.Turn() != White || !g.Passed() || len(g.Moves()) != 9 || g.Moves()[7].String() != "c1" {
			t.Fatalf("%s: %v, %v", moves, g.Moves(), err)
		}
		set, err := Setup(g.Discs(Black), g.Discs(White), Black)
		if err != nil || set.Board() != g.Board() || !set.Passed() {
			t.Errorf("set up: %v, %v", set, err)
		}
	}
}

func TestEmptySquaresGoToTheWinner(t *testing.T) {
	g, _, err := replay(strings.Fields(wipeOut)...)
	if black, white := g.Score(); err != nil || g.Winner() != Black || g.Passed() || g.Discs(Black).Count() != 13 || black != 64 || white != 0 {
		t.Errorf("%d to %d, %v", black, white, err)
	}
	g, err = Setup(SquareAt(0, 0).Set(), SquareAt(7, 7).Set(), White)
	if black, white := g.Score(); err != nil || !g.Over() || g.Winner() != None || black != 32 || white != 32 {
		t.Errorf("a draw: %d to %d, %v", black, white, err)
	}
}

func TestOutsideGamesEndWithTheirCounts(t *testing.T) {
	text, err := os.ReadFile(rulestest.OutsideData(t, "../..", "reversi-go/reversi-games.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	for line := range bytes.Lines(text) {
		var want struct {
			Moves        []string
			Black, White int
		}
		if err := json.Unmarshal(line, &want); err != nil {
			t.Fatal(err)
		}
		g, _, err := replay(want.Moves...)
		if err != nil {
			t.Fatalf("%v: %v", want.Moves, err)
		}
		if !g.Over() || g.Discs(Black).Count() != want.Black || g.Discs(White).Count() != want.White ||
			(g.Winner() == Black) != (want.Black > want.White) || (g.Winner() == White) != (want.White > want.Black) {
			t.Errorf("%v: %v wins with %x", want.Moves, g.Winner(), g.Board())
		}
	}
}
