package record

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

const (
	withPass = "c4e3f2c6e6f3g3b3a2g2h1b7"
	usual    = "BO[8 -------- -------- -------- ---O*--- ---*O--- -------- -------- -------- *]"
)

// read gives each game's moves, with its fault after them.
func read(file string) string {
	var all []string
	for g, err := range Read(strings.NewReader(file), "") {
		text := Spell(g.Moves, "")
		if err != nil {
			text += " ! " + err.Error()
		}
		all = append(all, text)
	}
	return strings.Join(all, " | ")
}

func wthor(games byte, moves ...byte) string {
	entry := append([]byte{7, 0, 1, 1, 9, 0, 20, 22}, moves...)
	return string(slices.Concat([]byte{20, 26, 12, 31, games, 0, 0, 0, 0, 0, 0xea, 7, 8, 0, 22, 0}, entry, make([]byte, wthorGame-len(entry))))
}

func TestFilesAsPeopleHaveThem(t *testing.T) {
	for file, want := range map[string]string{
		"F5d6C3":                           "f5d6c3",
		"\ufeff1. f5 d6\r\n2. c3 d3\r\n":   "f5d6c3d3",
		"1.f5 2.d6 3.c3 33-31":             "f5d6c3",
		"ｆ５，ｄ６":                            "f5d6",
		"f5-d6, c3;\td3":                   "f5d6c3d3",
		"\xff\xfef\x005\x00d\x006\x00":     "f5d6",
		"Paris open\n-----\n\nf5d6 # ours": "f5d6",
		"f5\nd6\nc3\nd3\nc4":               "f5d6c3d3c4",
		"f5d6\nf5f6\n\nc4":                 "f5d6 | f5f6 | c4",
		"f5d6c3\n\nd3c5":                   "f5d6c3 | d3c5",
		withPass + "\nd3":                  withPass + " | d3",
		"c4e3f2c6e6f3g3b3a2g2h1--b7":       withPass,
		"c4e3f2c6e6f3g3b3a2g2h1 PA b7":     withPass,
		"c4e3f2c6e6f3g3b3a2g2h1\npass\nb7": withPass,
		"f5d6c3\nd3c5f6":                   "f5d6c3 ! game 1, line 2: the line could begin a game, or go on with this one; put an empty line before it, or join it to the line above | d3c5f6",
		"1. f5d6c3\n4. d3c5f6":             "f5d6c3d3c5f6",
		"f5d6c3\nd3c3c4":                   "f5d6c3 | d3c3c4",
		"f5 pass":                          "f5 ! game 1, line 1, move 2: white has a move, and so may not pass",
		"f5a1c3\nd3":                       "f5 ! game 1, line 1, move 2: a white disc on a1 would turn none | d3",
		"f5 d6 c 3":                        `f5d6 ! game 1, line 1: "c 3" is not a move such as f5; put # before a title or a remark`,
		"f5 d66":                           `f5 ! game 1, line 1, move 2: d66 is off the 8×8 board`,
		withPass + "a1":                    withPass + " ! game 1, line 1, move 13: the game is over",
		"":                                 " ! no game was found: a transcript looks like f5d6c3",

		"[Event \"a1\"]\n[Result \"9-55\"]\n1. F5 D6\n\n[Event \"x\"]\n1. D3": "f5d6 | d3",
		"[Game \"renju\"]\nh8 i9\n\n[Game \"reversi\"]\nf5":                   ` ! game 1, line 1: "renju" is not Reversi | f5`,

		"1 (;GM[Othello]TY[8]" + usual + "B[F5/1.5/3]W[d6//2];)\n2 (;GM[Othello]B[d3];)": "f5d6 | d3",
		"(;GM[Othello]TY[8a]B[f5];)":                   " ! game 1, line 1: TY[8a] is not the usual game on 8×8",
		"(;GM[2]C[a\\]b)];B[fe](;W[d6])(;W[ff]))":      "f5d6",
		"(;GM[2]AB[ed][de]AW[dd][ee];W[fd];B[fe])":     "f4f5",
		"(;GM[2];B[fe];B[df])":                         "f5 ! game 1, line 1, move 2: black plays d6, but it is white's turn",
		"(;GM[2];B[fe]\n;W[d":                          "f5 ! game 1, line 2: the game is cut short, or a bracket is missing",
		"(;GM[2];B[fe]\n(;GM[2];B[dc](;W[cc])(;W[ec])": "f5 | d3c3",
		"(;GM[Othello]B[f5]W[d6];":                     "f5d6",
		"(;GM[2];B[fe];":                               "f5 ! game 1, line 1: the game is cut short, or a bracket is missing",
		"(;GM[2];B[fe]C[a\\]":                          "f5 ! game 1, line 1: the game is cut short, or a bracket is missing",
		"f5d6\n6,5 4,6\nd3c3":                          `f5d6 |  ! game 2, line 2: "6,5 4,6" is not a move such as f5; put # before a title or a remark | d3c3`,
		"f5d6\n56 64 33 34 43":                         `f5d6 |  ! game 2, line 2: "56 64 33 34 43" is not a move such as f5; put # before a title or a remark`,
		"2024-05-01 12:30\nf5d6\n33-31":                "f5d6",
		"(;GM[4];B[hh])(;GM[2];B[fe])":                 " ! game 1, line 1: GM[4] is not Reversi | f5",

		wthor(1, 56, 64, 33): "f5d6c3",
		wthor(2, 56):         "f5 |  ! game 2: the file is cut short",
	} {
		if got := read(file); got != want {
			t.Errorf("%q reads as %q, want %q", file, got, want)
		}
	}
}

func first(t *testing.T, file string) Game {
	t.Helper()
	for g, err := range Read(strings.NewReader(file), "") {
		if err != nil {
			t.Fatalf("%q: %v", file, err)
		}
		return g
	}
	panic("Read yields at least a fault")
}

func TestDetailsComeBack(t *testing.T) {
	g := first(t, withPass)
	g.Black, g.White, g.Date, g.Result, g.End = `a]\"b`, "Žofie", "2026-12-31", "white", "time"
	for name, write := range map[string]Writer{"text": Text, "GGF": GGF, "SGF": SGF} {
		text, _, err := write(g)
		back := first(t, text)
		if back.Start, back.Lead = g.Start, 0; err != nil || fmt.Sprint(back) != fmt.Sprint(g) || !Claims([]byte(text)) {
			t.Errorf("%v comes back from %s as %v (%v)", g, name, back, err)
		}
	}
	if g := first(t, wthor(1, 56)); fmt.Sprint(g.Date, g.Event, g.Black, g.White, g.Result) != "2026#7#257#9white" {
		t.Errorf("WTHOR gives %+v", g)
	}
}

func TestAStatedScoreIsKept(t *testing.T) {
	for file, want := range map[string]string{
		"(;GM[2]RE[W+10];B[fe])": "RE[-10]", "(;GM[2]RE[B+R];B[fe])": "RE[+64:r]", "(;GM[Othello]RE[+6.00:t]B[f5];)": "RE[+6:t]",
		"[Result \"33-31\"]\nf5": "RE[+2]", wthor(1, 56): "RE[-24]",
	} {
		if text, _, _ := GGF(first(t, file)); !strings.Contains(text, want) {
			t.Errorf("%q becomes %s, want %s", file, text, want)
		}
	}
}

func TestASetUpPositionIsKeptOrRefused(t *testing.T) {
	g := first(t, "(;GM[2]AB[ba]AW[aa];W[ca])")
	if _, _, err := Transcript(g); err == nil {
		t.Error("a transcript took it")
	}
	for _, write := range []Writer{GGF, SGF} {
		text, _, _ := write(g)
		if back := first(t, text); back.Start.Board() != g.Start.Board() || Spell(back.Moves, "") != "c1" {
			t.Errorf("%s reads as %v", text, back)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, file := range []string{withPass, "(;GM[2]AB[aa:cc]AW[dd];B[ee])", "(;GM[Othello]" + usual + "B[f5];)", wthor(1, 56)} {
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, file string) {
		for g := range Read(strings.NewReader(file), "") {
			if g.Start == nil {
				continue
			}
			if text, _, _ := SGF(g); !slices.Equal(first(t, text).Moves, g.Moves) {
				t.Errorf("%q has %v, and is written as %s", file, g.Moves, text)
			}
		}
	})
}
