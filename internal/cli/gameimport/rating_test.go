package gameimport

import (
	"testing"

	"github.com/herna-hall/herna/internal/game"
)

func TestRatingsAndRanks(t *testing.T) {
	for text, want := range map[string]int{
		"1850": 1850, " 1850.62 ": 1850, "1500?": 1500, "1k": 2000, "12 kyu": 900, "30k": 100, "18级": 300, "1d": 2100, "3 Dan": 2300, "5d*": 2500,
		"1p": 2700, "9P": 2940, "九段": 2900, "": 0, "?": 0, "0": 0, "-5": 0, "4001": 0, "10d": 0, "Meijin": 0, "99999999999999999999k": 0,
	} {
		if got := ratingOf(text); got != want {
			t.Errorf("%q gives %d, want %d", text, got, want)
		}
	}
}

func TestAGameHasTheRatingOfItsFile(t *testing.T) {
	for _, c := range []struct {
		game, file  string
		given, want int
	}{
		{"gomoku", "[Site \"PlayOK\"]\n[BlackElo \"2000\"]\n[WhiteElo \"1600\"]\n\n1. h8 i9 2. j8 white 3. -- h12 1-0\n", 0, 1800},
		{"pente", "[Site \"Pente.org\"]\n[Player 1 Rating \"1600\"]\n[Player 2 Rating \"1800\"]\n\n1. K10 K9 0-1\n", 0, 1700},
		{"renju", "(;GM[4]SZ[15]RU[renju]BR[2100]WR[2300];B[hh])", 0, 2200},
		{"renju", "(;GM[4]SZ[15]RU[renju]BR[2100]WR[2300];B[hh])", 1500, 1500},
		{"renju", "(;GM[4]SZ[15]RU[renju]BR[2100];B[hh])", 0, 0},
		{"go", "(;GM[1]SZ[19]BR[1k]WR[2d];B[pd])", 0, 2100},
		{"reversi", "(;GM[Othello]RB[2197.72]RW[1803.1]TY[8]B[f5];)", 0, 2000},
		{"reversi", "[BlackElo \"1000\"]\n[WhiteElo \"1200\"]\nf5 d6 c3\n", 0, 1100},
	} {
		s := newStore(t)
		said := load(t, s, Options{Game: c.game, Rating: c.given}, "f", c.file)
		if got := resultsAt(t, s, game.Spec{Game: c.game}, ""); got.Total != 1 || got.Rating != c.want {
			t.Errorf("%s gives %+v, want the rating %d, after:\n%s", c.file, got, c.want, said)
		}
	}
}
