package main

import (
	"strings"
	"testing"
)

func TestConvertAndJudgeReversi(t *testing.T) {
	const sgf, mixed = "(;GM[2]PB[ann];B[fe](;W[df])(;W[ff]))", "F5D6\nf5a1\nd3\n"
	for _, c := range []struct{ content, arguments, want string }{
		{sgf, "convert", "herna: left out: the players' names (1 of 1 games)\nherna: left out: variations (1 of 1 games)\nf5 d6\n<nil>"},
		{sgf, "convert --to ggf", "---O*--- ---*O--- -------- -------- -------- *]B[f5]W[d6];)\n<nil>"},
		{sgf, "convert --to psq", "psq cannot hold games of reversi"},
		{mixed, "convert --to ggf", "give --game"},
		{mixed, "convert --game reversi --to transcript", "move 2: a white disc on a1 would turn none\nf5d6\nd3\n1 of 3 games could not be read in full"},
		{mixed, "convert --game reversi --partial", "f5 d6\nf5\nd3\n"},
		{mixed, "convert --game reversi --number 3 --to sgf", "AB[ed][de]AW[dd][ee]PL[B]\n;B[dc])\n<nil>"},
		{mixed, "convert --game reversi --number 4", "the file's games are 1 to 3"},
		{"(;GM[2]AB[aa]AW[ba];B[ca])", "convert", "cannot hold a set-up position\n1 of 1 games could not be written"},
		{"(;GM[2]PB[Ren\xe9];B[fe])", "convert --to sgf", "--charset"},
		{"(;GM[2]PB[Ren\xe9];B[fe])", "convert --to sgf --charset latin1", "PB[René]"},
		{"c4e3f2c6e6f3g3b3a2g2h1b7", "convert --game reversi --to sgf", "RE[B+64]"},
		{"c4e3f2c6e6f3g3b3a2g2h1b7", "judge --game reversi", "Moves: 13. Black has 16 discs, White 0.\nBlack (X) wins 64–0.\n<nil>"},
		{"f5d6c3", "judge", "Black has 5 discs, White 2."},
		{"f5d6c3", "judge --game gomoku", "Rules: gomoku"},
		{sgf, "convert --to sgf", ";B[fe](;W[df])(;W[ff]))\n<nil>"},
		{sgf, "judge", " 5 . . + O X X . .\n 6 . . +(O). . . .\n"},
	} {
		words := strings.Fields(c.arguments)
		if got := onRecord(t, c.content, words[0], words[1:]...); !strings.Contains(got, c.want) {
			t.Errorf("%s lacks %q:\n%s", c.arguments, c.want, got)
		}
	}
}
