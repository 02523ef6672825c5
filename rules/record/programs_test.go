package record

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/herna-hall/herna/rules"
	"github.com/herna-hall/herna/rules/internal/rulestest"
)

var renLibMove = regexp.MustCompile(`^[BW]\[([a-z]{2})\]`)

// asRenLibReads takes moves for as long as each node begins with one that is not empty.
func asRenLibReads(sgf string, size int) (moves []rules.Action) {
	for _, node := range strings.Split(sgf, ";")[2:] {
		match := renLibMove.FindStringSubmatch(node)
		if match == nil {
			break
		}
		if at, _ := sgfPoint(match[1], size); match[1] == "tt" {
			moves = append(moves, pass)
		} else {
			moves = append(moves, stone(at))
		}
	}
	return moves
}

func TestRenLibReadsEveryMoveOfOurSGF(t *testing.T) {
	rulestest.EachRule(t, func(t *testing.T, start *rules.Game, random *rand.Rand) {
		for range 5 {
			g := &Game{Start: rules.Setup{Variant: start.Variant(), Opening: start.Opening()}}
			for _, action := range rulestest.RandomGame(t, start, random).Actions() {
				g.Append(action, 0)
			}
			if sgf := written(t, SGF, g); !slices.Equal(asRenLibReads(sgf, g.size()), g.Moves()) {
				t.Fatalf("of %s it reads %v", sgf, asRenLibReads(sgf, g.size()))
			}
		}
	})
}

func TestPiskvorkTakesOurNamesForPeople(t *testing.T) {
	for _, name := range []string{"", "ann", "1", "2", "?", "homo-x", "C:\\pbrain-x.exe", "8,8", "-1", "Piskvorky 9x9"} {
		g := &Game{Start: rules.Setup{Variant: rules.Gomoku}, Black: name, White: name}
		g.Append(stone(rules.Point{}), 0)
		psq := written(t, PSQ, g)
		lines, back := strings.Split(psq, "\r\n"), mustRead(t, psq, Options{}).Games[0]
		if !strings.HasPrefix(lines[2], "homo-") || !strings.HasPrefix(lines[3], "homo-") || back.Black != name || back.White != name {
			t.Errorf("%q reads back as %q and %q", psq, back.Black, back.White)
		}
	}
	for text, want := range map[string]string{
		"Piskvorky 15x15, 0:5, 1\n8,8,0\nhomo-1\npisq7.exe\n0":  "pisq7.exe/",
		"Piskvorky 15x15, 0:0, 0\n8,8,0\n?1,2\n?\n-1\n0,Renju":  "1,2/",
		"Piskvorky 15x15, 0:0, 0\n8,8,0\n-1\nThanks,\nsee you.": "/",
	} {
		if g := mustRead(t, text, Options{}).Games[0]; g.Black+"/"+g.White != want {
			t.Errorf("%q names %q and %q", text, g.Black, g.White)
		}
	}
}

func TestGameInformationOutsideTheRoot(t *testing.T) {
	file := mustRead(t, `(;GM[4];SZ[19]RU[pente];PB[ann]BR[2d]B[jj]
		(;W[kj]PW[bob]PB[eve]DT[2024]RE[W+R]GC[Final])(;W[ki]PW[cy]RE[B+]))`, Options{})
	g := file.Games[0]
	got := fmt.Sprintf("%s %s %s %s %s %s %s %q %q %s", g.Start.Variant, outline(g), g.Black, g.White, g.Date, g.Result, g.End,
		g.Nodes[1].Notes.Comment, g.Nodes[2].Notes.Comment, file.Unread)
	if want := `pente j10 k10 |1 k11 ann bob 2024 white resign "PB: eve\nFinal" "PW: cy\nRE: B+" [BR]`; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
