package record

import (
	"strings"
	"testing"
)

func TestOnlyTheLastBracketMayBeMissing(t *testing.T) {
	for text, want := range map[string]string{
		"(;B[hh];W[ig]":                         "h8 i9",
		"(;B[aa])(;B[hh]\r\n":                   "a15; h8",
		"(;GM[4];B[hh]\n(;GM[4];B[aa]\n":        "h8; a15",
		"(;SZ[15]FF[4];B[hh](;W[ig])(;W[hg])\n": "h8 i9 |1 h9",
	} {
		if file := mustRead(t, text, Options{}); outlines(file.Games) != want || !file.Unclosed {
			t.Errorf("%q gives %s, unclosed: %v", text, outlines(file.Games), file.Unclosed)
		}
	}
	for _, text := range []string{"(;B[hh];", "(;B[hh];W", "(;B[hh];W[i", `(;B[hh]C[a\]`, "(;GM[4];B[hh](;W[ig]", "(;B[hh];W[ig]\n(;B[aa])"} {
		if file, err := Read(strings.NewReader(text), Options{}); err != nil || len(file.Games) > 0 || file.Unclosed {
			t.Errorf("%q gives %+v, %v", text, file, err)
		}
	}
}
