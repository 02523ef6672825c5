package record

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/testkit/gnugo"
	"github.com/herna-hall/herna/rules/weiqi"
)

func summary(text string, options Options) string {
	var games []string
	for g, err := range Read(strings.NewReader(text), options) {
		s := g.Settings
		line := fmt.Sprintln(s.Size, s.Rules, s.Komi, s.Handicap, s.Black, s.White, g.Moves, g.Black, g.Result, g.End, g.Dead, g.Unread)
		if err != nil {
			line = fmt.Sprintln(g.Moves, err)
		}
		games = append(games, strings.Join(strings.Fields(strings.ReplaceAll(line, "[]", "")), " "))
	}
	return strings.Join(games, " | ")
}

func TestFilesAsProgramsWriteThem(t *testing.T) {
	for text, want := range map[string]string{
		"(;GM[1]FF[4]RU[Japanese]SZ[9]KM[6.50]RE[W+Resign];B[ii];W[];B[tt])": "9 japanese 6.5 0 [i1 pass pass] white resign",
		"(;HA[2]KM[0,5]RU[chinese]AB[dp][pd]RE[B+3.5];W[qq])":                "19 chinese 0.5 2 [d4 p16] [q3] black count",
		"(;HA[2];AB[aa][bb];W[qq])":                                          "19 japanese 0 2 [b18 a19] [q3]",
		"(;HA[2];B[dp];B[pd];W[qq])":                                         "19 japanese 0 2 [d4 p16] [q3]",
		"(;SZ[13]HA[2];W[aa])":                                               "13 japanese 0 2 [d4 j10] [a13]",
		"(;KM[375]HA[0]RU[Chinese];B[aa])":                                   "19 chinese 7.5 0 [a19]",
		"(;SZ[9]AB[aa:bb]AW[ii];AE[bb];W[ee])":                               "9 japanese 0 0 [a8 a9 b9] [i1] [e5]",
		"(;SZ[9]RU[AGA]KM[7];B[aa]C[hm](;W[bb]TR[aa])(;W[cc]))":              "9 chinese 7 0 [a9 b8] [rules variations comments labels]",
		"(;SZ[9];B[aa];W[bb];B[];W[]TW[aa:ba])":                              "9 japanese 0 0 [a9 b8 pass pass] [a9]",
		"\ufeffA mail\r\n(;SZ[9]PB[a[3d]];B[aa])\r\n(;B[aa])":                "9 japanese 0 0 [a9] a[3d] | 19 japanese 0 0 [a19]",
		"(;CA[gb2312]PB[\xba\xda];B[aa])":                                    "19 japanese 0 0 [a19] 黑",
		"1. D4, 2. q16\r\n\r\n# another\npass":                               "19 japanese 6.5 0 [d4 q16] | 19 japanese 6.5 0 [pass]",
		"(;SZ[9];B[ab];W[ee];B[ba]\n;W[aa])":                                 "[a8 e5 b9] game 1, line 2, move 4: a white stone on a9 would have no liberty",
		"(;B[aa];B[bb])":                                                     "[a19] game 1, line 1, move 2: black plays b18, but it is white's turn",
		"(;B[aa];AW[bb])":                                                    "[a19] game 1, line 1: stones are set up in the middle of the game",
		"(;SZ[9];B[aj])":                                                     "game 1, line 1, move 1: [aj] is no point of the 9×9 board",
		"(;B[aa];W[bb]\n(;GM[1];B[cc]":                                       "19 japanese 0 0 [a19 b18] | 19 japanese 0 0 [c17]",
		"(;B[k10])":                                                          "game 1, line 1, move 1: [k10] is no point of SGF, which has two letters, such as [dp]",
		"d4\n4,4 16,16":                                                      `19 japanese 6.5 0 [d4] | game 2, line 2, move 1: "4,4" is not a point such as d4`,
		"d4 4,16 q4":                                                         `[d4] game 1, line 1, move 2: "4,16" is not a point such as d4`,
		"(;B[aa](;W[bb]":                                                     "[a19 b18] game 1, line 1: the game has no closing bracket; is the file cut short?",
		"(;SZ[15];B[aa])":                                                    "game 1, line 1: Go is played on 9, 13 or 19 lines, not 15",
		"(;GM[2])":                                                           `game 1, line 1: the game "2" is not Go`,
		"(;" + strings.Repeat("AB[aa:ss]", 30) + ")":                         "game 1, line 1: the game lists more than 10000 points",
		"(" + strings.Repeat(";B[];W[]", 1001) + ")":                         "[" + strings.Repeat("pass ", 1999) + "pass] game 1, line 1, move 2001: the game is longer than 2000 moves",
		"": "no game was found: expected SGF, or moves such as d4 q16",
	} {
		if got := summary(text, Options{}); got != want {
			t.Errorf("%.80q:\n got %.200s\nwant %.200s", text, got, want)
		}
	}
	if got := summary("J9", Options{SkipI: true, Settings: weiqi.Settings{Size: 9}}); got != "9 japanese 6.5 0 [i9]" {
		t.Error(got)
	}
}

func TestTheTreeKeepsVariationsCommentsAndMarks(t *testing.T) {
	for g, err := range Read(strings.NewReader("(;CA[latin1]SZ[9]BR[3d]C[caf\xe9 [1\\] \\\\];B[aa]LB[bb:A][cc:B](;W[bb]TR[aa])(;B[aa];AE[aa]))"), Options{}) {
		want := "(;FF[4]GM[1]CA[UTF-8]SZ[9]BR[3d]C[café [1\\] \\\\]\n;B[aa]LB[bb:A][cc:B]\n(;W[bb]TR[aa])\n(;B[aa]\n;AE[aa]))\n"
		if err != nil || g.Tree.String() != want {
			t.Errorf("%v, %v", g.Tree, err)
		}
	}
}

func TestOnlyWhatCannotBeFiveInARowIsClaimed(t *testing.T) {
	const five = ";B[aa];W[ab];B[ba];W[bb];B[ca];W[cb];B[da];W[db];B[ea])"
	const retaken = ";B[ab];W[aa];B[ba];W[jj];B[aa]"
	for head, want := range map[string]string{
		"(;GM[1]SZ[15]KM[6.5];B[hh])":               "not",
		"(;GM[4]SZ[19];B[hh])":                      "not",
		"(;GM[1]SZ[19]RU[Pente];B[jj])":             "not",
		"(;SZ[19];B[jj])":                           "not",
		"h8 i9":                                     "not",
		"(;GM[1]SZ[19];B[jj])":                      "either",
		"(;GM[1];B[hh])":                            "either",
		"(;GM[1]RU[Japanese]KM[6.5]" + five:         "either",
		"(;GM[1]RU[Japanese]KM[6.5];B[dd];W[":       "either",
		"(;SZ[19]KM[6.5]RE[W+R];B[jj];W[kk])":       "either",
		"(;KM[6.5];B[hh])(;B[hh];W[hh])":            "either",
		"(;GM[1]SZ[19]" + retaken + ")":             "either",
		"(;SZ[19]KM[6.5]" + retaken + ")":           "go",
		"(;SZ[19]KM[6.5]" + retaken + ";W[":         "go",
		"(;GM[1]KM[6.5];B[pd];W[dp])":               "go",
		"(;SZ[9]HA[2]AB[cc][gg])":                   "go",
		"(;GM[1]RE[B+2.5]" + five:                   "go",
		"(;GM[1]AP[Herna:1]RU[Chinese]KM[0]" + five: "go",
	} {
		got := "not"
		if Claims([]byte(head)) {
			got = "go"
		} else if MayBe([]byte(head)) {
			got = "either"
		}
		if got != want {
			t.Errorf("%s: %s, want %s", head, got, want)
		}
	}
}

// walls is a finished game with two stones of handicap, in which each player has lost a stone behind the other's wall.
func walls(t *testing.T, rules weiqi.Rules) Game {
	t.Helper()
	moves, err := weiqi.ParsePoints(strings.Fields("f1 e1 f2 e2 f3 e3 f4 e4 f5 e5 f6 e6 f7 e7 f8 e8 f9 e9 a1 i9 h3 c5 h7 pass pass"), 9)
	if err != nil {
		t.Fatal(err)
	}
	return Game{
		Settings: weiqi.Settings{Size: 9, Rules: rules, Komi: 0.5, Handicap: 2, Black: []weiqi.Point{{X: 2, Y: 2}, {X: 2, Y: 6}}},
		Moves:    moves, Counted: true, Dead: []weiqi.Point{{X: 0, Y: 0}, {X: 8, Y: 8}}, Black: `a]b\"`, Result: "black", End: game.Count,
	}
}

func TestWhatIsWrittenIsReadBack(t *testing.T) {
	g := walls(t, weiqi.Chinese)
	for _, write := range []Writer{SGF, Text} {
		text, _, err := write(g)
		one := fmt.Sprintf(`9 chinese 0.5 2 [c3 c7] %v a]b\" black count [a1 i9]`, g.Moves)
		if got := summary(text+text, Options{}); err != nil || got != one+" | "+one || !Claims([]byte(text)) {
			t.Errorf("%s comes back as %s (%v)", text, got, err)
		}
	}
}

// countedByGNUGo checks that GNU Go, finding the dead stones for itself, reaches the file's result.
func countedByGNUGo(t *testing.T, g Game, want string) {
	t.Helper()
	text, _, err := SGF(g)
	path := filepath.Join(t.TempDir(), "game.sgf")
	if err != nil || os.WriteFile(path, []byte(text), 0o600) != nil {
		t.Fatal("the file was not written:", err)
	}
	theirs := strings.TrimSuffix(gnugo.Ask(t, g.Settings.Rules, "loadsgf "+path, "final_score")[1], ".0")
	if theirs != want || !strings.Contains(text, "RE["+want+"]") {
		t.Errorf("GNU Go counts %s, want %s, in %s", theirs, want, text)
	}
}

func TestGNUGoLoadsTheFileAndCountsTheSame(t *testing.T) {
	countedByGNUGo(t, walls(t, weiqi.Japanese), "B+7.5")
	for rules, want := range map[weiqi.Rules]string{weiqi.Japanese: "B+7.5", weiqi.Chinese: "B+6.5"} {
		g := walls(t, rules)
		g.Settings.Black, g.Dead = nil, append(g.Dead, weiqi.Point{X: 6, Y: 6}) // on the fixed points
		countedByGNUGo(t, g, want)
	}
}
