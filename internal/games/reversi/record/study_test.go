package record

import (
	"fmt"
	"strings"
	"testing"
)

func studyOf(t *testing.T, text string) Game {
	t.Helper()
	for g, err := range Read(strings.NewReader(text), "") {
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		return g
	}
	return Game{}
}

func TestAStudyKeepsItsVariationsAndComments(t *testing.T) {
	const passing = ";B[c4];W[e3];B[f2];W[c6];B[e6];W[f3];B[g3];W[b3];B[a2];W[g2];B[h1]"
	for text, want := range map[string]string{
		"C[start];B[f5](;W[d6]C[a\\]b\nc](;B[c3])(;B[c5]C[five]))(;W[f6](;B[e6])(;B[d3]))": "[f5 d6 c3] [[f5 d6 c5] [f5 f6 e6] [f5 f6 d3]] map[:start f5d6:a]b\nc f5d6c5:five]",
		"(;B[f5])(" + passing + "C[no move];W[];B[b7])":                                    "[f5] [[c4 e3 f2 c6 e6 f3 g3 b3 a2 g2 h1 pass b7]] map[c4e3f2c6e6f3g3b3a2g2h1pass:no move]",
		"AB[aa][ah]AW[ba][bh]C[two ways](;B[ca])(;B[ch])":                                  "[c1 pass] [[c8 pass]] map[:two ways]",
	} {
		g := studyOf(t, "(;GM[2]"+text+")")
		written, _, _ := SGF(g)
		for _, g := range []Game{g, studyOf(t, written)} {
			if got := fmt.Sprint(namesOf(g.Moves), g.Variations, g.Comments); got != want || g.Unread != nil {
				t.Errorf("%s, written as %s, gives %s and leaves out %v", text, written, got, g.Unread)
			}
		}
	}
}

func TestWhatAStudyLosesIsTold(t *testing.T) {
	g := studyOf(t, "(;GM[2];B[f5](;W[d6]TR[aa])(;W[f6];B[a1]C[a slip]))")
	if got := fmt.Sprint(g.Variations, g.Unread); got != "[[f5 f6]] [labels comments variations]" {
		t.Error(got)
	}
}

func TestATranscriptIsToldFromFiveInARow(t *testing.T) {
	for text, want := range map[string]bool{
		"f5d6c3": true, "1. F5 D6 2. C3 D3": true, "A title\n[Black \"ann\"]\nf5f6e6f4\n\nd3": true,
		"f5d6c3a1c4f4f6f3e6e7d7g6": true, "f5f6e6f4c3d7f3d6g4c5c6c7b5z9": true,
		"f5 d6": false, "h8 i9 j10": false, "f5 f6 e6 e5 d7": false, "f5 f6 e6\n\nh8 i9": false, "": false,
		"[Game \"gomoku\"]\nf5 f6 e6": false, "f5 g5 f6 g6 f7 g7 f8 g8 f4 f3 e5 d5": false, "(;SZ[15];B[f5];W[f6];B[e6])": false,
	} {
		if Claims([]byte(text)) != want {
			t.Errorf("%q: claimed is not %v", text, want)
		}
	}
}
