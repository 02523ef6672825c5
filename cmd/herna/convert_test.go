package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// onRecord runs a command on a file with this content, and gives all that it prints, then its error.
func onRecord(t *testing.T, content, command string, flags ...string) string {
	t.Helper()
	name := filepath.Join(t.TempDir(), "games.txt")
	if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	out, err := os.Create(name + ".out")
	if err != nil {
		t.Fatal(err)
	}
	defer out.Close()
	stdout, stderr := os.Stdout, os.Stderr
	os.Stdout, os.Stderr = out, out
	failure := run(t.Context(), append([]string{command, name}, flags...))
	os.Stdout, os.Stderr = stdout, stderr
	printed, err := os.ReadFile(out.Name())
	if err != nil {
		t.Fatal(err)
	}
	return fmt.Sprint(string(printed), failure)
}

func TestConvertAndJudgeAFile(t *testing.T) {
	const mixed = "H8,I9\nh8 h9 h8\na1b2\n"
	const fault = "1 of 3 games could not be read in full"
	for _, c := range []struct{ content, arguments, want string }{
		{mixed, "convert --to plain", "herna: game 2 (line 2), move 3: h8 is occupied\nh8 i9\na1 b2\n" + fault},
		{mixed, "convert --partial", "h8 i9\nh8 h9\na1 b2\n" + fault},
		{mixed, "convert --to psq", "choose one with --number"},
		{mixed, "convert --to psq --number 3", "1,15,0\r\n2,14,0\r\n-1\r\n<nil>"},
		{mixed, "convert --number 4", "the file's games are 1 to 3"},
		{mixed, "convert --game chess", `"chess" is not a game`},
		{"h8 t20", "convert", "give --game pente, --size or --skip-i"},
		{"h8 t20", "convert --size 20 --to sgf", "SZ[20]\n;B[hm];W[ta])\n<nil>"},
		{"h8 j9 p1", "convert", "p1 is off the 15×15 board (for another board"},
		{"h8", "convert --size 99", "a board has 5 to 26 lines"},
		{"h8\ni9", "convert", "if they are one game, give --join\nh8\ni9\n<nil>"},
		{"D4\nh8 i9", "convert", "so short a game as d4\nh8 i9\n1 of 2 games"},
		{"H8\nI9", "convert", "(for a column of moves, give --join)"},
		{"h8\ni9", "convert --join", "h8 i9\n<nil>"},
		{"(;SZ[20]PB[ann]BR[1d](;B[aa]C[x])(;B[bb]))(;B[aa])", "convert", "a20\na15\nherna: left out, since they are not read: [\"BR\"]\n" +
			"herna: plain cannot hold variations (1 of 2 games)\nherna: plain cannot hold comments (1 of 2 games)\n" +
			"herna: plain cannot hold the players' names (1 of 2 games)\n" +
			"herna: plain cannot hold the board's size (1 of 2 games); give --size to read them back\n<nil>"},
		{"(;AB[aa:cc])(;B[aa])", "convert", "moves do not reach; use sgf\na15\n1 of 2 games could not be written as plain"},
		{"(;B[hh]C[tr\xe8s])", "convert --to sgf", "give the file's character set, as in --charset"},
		{"(;B[hh]C[tr\xe8s])", "convert --to sgf --charset latin1", "C[très])\n<nil>"},
		{"(;B[hh]C[tr\xe8s])", "convert --to lib --charset latin1", "tr\xe8s\x00<nil>"},
		{"(;B[hh]C[très])", "convert --to lib --to-charset windows-1252", "tr\xe8s\x00<nil>"},
		{"(;B[hh]C[très])", "convert --to lib", "as in --to-charset windows-1250"},
		{"h8", "convert --to sgf --to-charset gbk", "--to-charset: sgf cannot be written in gbk"},
		{"h8 j8", "convert --skip-i", "h8 i8\n<nil>"},
		{"h8 a1 i8 a3 j9 a5 j10 a7 j8", "judge", "is a foul (double-three)"},
		{"h8 a1 i8 a3 j9 a5 j10 a7 j8", "judge --game gomoku", "White to move.\n<nil>"},
		{"h8 a1 i8 a3 j9 a5 j10 a7 j8 b1", "judge", "game 1, move 10: the game is already over"},
		{"h8 h9 h10", "judge --opening rif", "the second player, who holds White, must choose.\n<nil>"},
	} {
		words := strings.Fields(c.arguments)
		if got := onRecord(t, c.content, words[0], words[1:]...); !strings.Contains(got, c.want) {
			t.Errorf("%s lacks %q:\n%s", c.arguments, c.want, got)
		}
	}
}
