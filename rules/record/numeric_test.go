package record

import (
	"strings"
	"testing"

	"github.com/herna-hall/herna/rules"
)

func TestPointsAsNumbersAreNeverSkipped(t *testing.T) {
	for _, line := range []string{
		"8,8 8,9", "8,8", "8, 8; 8, 9", "(8,8) (8,9)", "[[7,7],[7,8]]", "B(8,8) W(8,9)", "1. 8,8 2. 8,9 1-0", "Game two: 8,8 8,9",
		"8-8 8-9 9-9", "8 8 8 9 9 9", "112 113 97 98 82", "7,7,0\n7,8,1200\n8,8,30", "h8 8,9 j10", "h8 i9 10,10",
	} {
		file, err := Read(strings.NewReader("h8 i9\n"+line+"\nh8 h9"), Options{})
		if err != nil {
			t.Fatal(err)
		}
		if p := file.Problems; len(p) != 1 || p[0].Line != 2 || p[0].Code != rules.CodeBadPoint || outlines(file.Games) != "h8 i9; h8 h9" || file.MayWrap != 0 {
			t.Errorf("%q gives %s and %v", line, outlines(file.Games), p)
		}
	}
	for _, text := range []string{
		"(;B[hh])\n8,8 8,9\n(;B[aa])", "(;B[hh]\nThen 8,9 9,9\n)", "[Game \"renju\"]\n8,8 8,9", "[Game \"renju\"]\nh8 1-0\n8,8 8,9", "8,8 8,9\n[Game \"renju\"]\nh8",
	} {
		if file, err := Read(strings.NewReader(text), Options{}); err != nil || len(file.Problems) != 1 {
			t.Errorf("%q gives %+v, %v", text, file, err)
		}
	}
}
