package weiqi_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/herna-hall/herna/rules/weiqi"
)

func TestCounting(t *testing.T) {
	halves := strings.Repeat("...XO.... ", 8)
	// Under the corner that a case draws, White has 16 points on the left and Black 15 on the right.
	rest := " OOOOOX... " + strings.Repeat("....OX... ", 4)
	for name, c := range map[string]struct {
		picture           string
		handicap          int
		japanese, chinese string // the scores, and the eyes in seki
	}{
		"dead stones":    {picture: ".o.XO.xx. " + halves, japanese: "28 38.5 []", chinese: "36 45.5 []"},
		"handicap":       {picture: "...XO.... " + halves, handicap: 4, japanese: "27 36.5 []", chinese: "36 49.5 []"},
		"neutral points": {picture: strings.Repeat("..X.O.... ", 9), japanese: "18 36.5 []", chinese: "27 45.5 []"},
		"an empty board": {japanese: "0 0.5 []", chinese: "0 0.5 []"},
		"seki with an eye each": {
			picture:  ".X.O.OX.. XXOOOOX.. OOXXXXX.. .OOOOX..." + rest,
			japanese: "24 17.5 [a9 e9]", chinese: "41 39.5 []",
		},
		"a seki's bigger eye": {
			picture:  "..X.O.OX. XXXOOOOX. OOOXXXXX. .OOOOX..." + rest,
			japanese: "21 17.5 [a9 b9 f9]", chinese: "40 40.5 []",
		},
		"small living groups beside a neutral point": {
			picture:  ".X.X.O.O. XXXXXOOOO OOOOOXXXX ....OX..." + rest,
			japanese: "20 22.5 []", chinese: "37 43.5 []",
		},
	} {
		for rules, want := range map[weiqi.Rules]string{weiqi.Japanese: c.japanese, weiqi.Chinese: c.chinese} {
			g, dead := drawn(t, weiqi.Settings{Rules: rules, Komi: 0.5, Handicap: c.handicap}, c.picture)
			count, err := g.Count(dead)
			if got := fmt.Sprint(count.Black.Score, count.White.Score, count.Seki); err != nil || got != want {
				t.Errorf("%s, %s: %s (%v), want %s", name, rules, got, err, want)
			}
		}
	}
}

func TestToNameAStoneIsToNameItsChain(t *testing.T) {
	g, _ := drawn(t, weiqi.Settings{Rules: weiqi.Japanese}, "OO.X")
	if count, err := g.Count(points(t, "a9")); err != nil || fmt.Sprint(count.Dead, count) != "[a9 b9] B+82" {
		t.Error(count.Dead, count, err)
	}
	if _, err := g.Count(points(t, "c9")); refusal(err).Code != weiqi.CodeNoStone {
		t.Error(err)
	}
}
