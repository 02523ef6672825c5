package main

import (
	"strings"
	"testing"
)

func TestConvertAndJudgeGo(t *testing.T) {
	const study, bare = "(;GM[1]SZ[9]HA[2]KM[0.5]AB[cg][gc];W[ee]C[hm]TR[cg](;B[aa])(;B[bb]))", "(;GM[1]SZ[19];B[jj];W[kk])"
	for _, c := range []struct{ content, arguments, want string }{
		{study, "convert --to sgf", "(;FF[4]GM[1]CA[UTF-8]SZ[9]HA[2]KM[0.5]AB[cg][gc]\n;W[ee]C[hm]TR[cg]\n(;B[aa])\n(;B[bb]))\n<nil>"},
		{study, "convert", "left out: the handicap and other set-up stones"},
		{study, "convert", "left out: variations (1 of 1 games)\ne5 a9\n<nil>"},
		{study, "convert --to psq", "psq cannot hold games of go"},
		{bare, "convert --to sgf", "--game go or --game gomoku settles it\n(;FF[4]GM[4]"},
		{bare, "convert --to sgf --game go", "(;FF[4]GM[1]"},
		{"J9 pass", "convert --game go --size 9 --skip-i --to sgf", "SZ[9]AP[Herna:1]RU[Japanese]KM[6.5]\n;B[ia];W[])"},
		{"(;SZ[9]KM[6.5];B[ee];W[aa];B[];W[]TB[aa])", "judge", "Black (X) wins 81–6.5."},
		{"(;SZ[9]KM[6.5]RE[W+2.5];B[ee])", "convert --to text", `[Result "W+2.5"]`},
	} {
		words := strings.Fields(c.arguments)
		if got := onRecord(t, c.content, words[0], words[1:]...); !strings.Contains(got, c.want) {
			t.Errorf("%s lacks %q:\n%s", c.arguments, c.want, got)
		}
	}
	for _, c := range [][]string{{study, "--to", "sgf"}, {bare, "--game", "gomoku"}, {"(;GM[1]SZ[15];B[hh])"}} {
		if got := onRecord(t, c[0], "convert", c[1:]...); strings.Contains(got, "left out") || strings.Contains(got, "settles") {
			t.Errorf("%v has a needless remark:\n%s", c, got)
		}
	}
}
