package record

import (
	"testing"

	"github.com/herna-hall/herna/rules"
)

func TestLinesAreNeverJoinedUnasked(t *testing.T) {
	const won = "h8 a1 h9 a2 h10 a3 h11 a4 h12"
	for _, c := range []struct {
		text, want string
		mayWrap    int
	}{
		{"h8 a1 h9 a2 h10\na3 h11 a4 h12", "h8 a1 h9 a2 h10; a3 h11 a4 h12", 1},
		{"h8\ni9\n\nh8", "h8; i9; h8", 1},
		{"Final\nh8 a1 h9 a2\nh10 a3", "h8 a1 h9 a2; h10 a3", 2},
		{"c3 c4\n" + won, "c3 c4; " + won, 1},
		{won + "\nc3 c4", won + "; c3 c4", 0},
		{"h8 i9\nh8 h9", "h8 i9; h8 h9", 0},
		{"h8 i9\n\nc3 c4", "h8 i9; c3 c4", 0},
	} {
		if file := mustRead(t, c.text, Options{}); outlines(file.Games) != c.want || file.MayWrap != c.mayWrap {
			t.Errorf("%q: got %s and line %d, want %s and line %d", c.text, outlines(file.Games), file.MayWrap, c.want, c.mayWrap)
		}
	}
}

func TestOptionsSayWhatPlainMovesDoNot(t *testing.T) {
	const two = "h8 i9 j10; h8 h9 h10"
	for _, c := range []struct {
		text    string
		options Options
		want    string
	}{
		{"h8 i9\nj10 1-0\nh8\nh9 h10", Options{Join: true}, two},
		{"Round 1\nH8\nI9\nJ10\n\nh8\nh9\nh10", Options{Join: true}, two},
		{"第1局\nh8\ni9\nj10\n第2局\nh8\nh9\nh10", Options{Join: true}, two},
		{"h8 j9 p1\nh8 k8", Options{SkipI: true}, "h8 i9 o1; h8 j8"},
		{"h8 j9 p1", Options{Size: 20}, "h8 j9 p1"},
		{"hhig", Options{Size: 20}, "h13 i14"},
		{"j10 k10 s19 l10 m10 k10", Options{Variant: rules.Pente}, "j10 k10 s19 l10 m10 k10"},
		{"1. K10 L10 2. T19 M10", Options{Variant: rules.Pente, SkipI: true}, "j10 k10 s19 l10"},
	} {
		if file := mustRead(t, c.text, c.options); outlines(file.Games) != c.want || file.MayWrap != 0 {
			t.Errorf("%q: got %s and line %d, want %s", c.text, outlines(file.Games), file.MayWrap, c.want)
		}
	}
}
