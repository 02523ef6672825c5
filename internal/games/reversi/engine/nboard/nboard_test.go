package nboard

import (
	"regexp"
	"strings"
	"testing"
)

const (
	start = "(;GM[Othello]PB[a B\\]x]TY[8]BO[8 -------- -------- -------- ---O*--- ---*O--- -------- -------- -------- *]"
	// After these, Black must pass.
	toAPass = start + "B[d3]W[C3//1.5]B[b3/0.5/2]W[b2]B[f5]W[a3]B[a1]W[c1];)"
	ending  = "(;BO[8 --*OOOOO" + "O*OOOOOO" + "OOOOOOOO" + "OOOOOOOO" + "********" + "********" + "********" + "******** O];)"
)

func TestSessions(t *testing.T) {
	for script, want := range map[string]string{
		"\ufeffnboard 2\r|set contempt 0|what|ping  7|learn|quit|ping 8": `set myname Herna|pong 7|learned`,
		"set depth 2|go|go":                                                            `(nodestats \d+ \S+|=== (F5;E6;D3;C4)/-?\d+\.\d\d/\S+|?){2}`,
		"set depth 2|move F5/0.0/1|hint 60":                                            `(search (D6;F6;F4) \S+ 0 2|){3}status`,
		"set game " + toAPass + "|go|move PA|set depth 1|hint 1":                       `=== PA|search (E3;F6) \S+ 0 1|status`,
		"set game " + toAPass + "|move e3|set depth 1|analyze":                         `analysis 10 \S+(|analysis \d \S+){10}`,
		"set game " + ending + "|hint 2":                                               `search B1 -14.00 0 100%|search A1 -16.00 0 100%|status`,
		"move a1|go|set game " + start + ";)|go":                                       `status Error: "a1" is not a legal move|status Error: .*set game|=== ..`,
		"move pa|set game (;TY[10]BO[10 -*O *];)|set depth x":                          `status Error: "pa" .*|status Error: TY.10. is not .*|status Error: "x" is not a depth`,
		"set game (;BO[8 -*O *];)|set game f5d6":                                       `status Error: BO .*|status Error: this is no game in GGF`,
		"set game " + strings.TrimSuffix(toAPass, ";)") + "B[PA];)|set depth 1|hint 1": `search (E3;F6) \S+ 0 1|status`,
		"set game (;BO[8 O*" + strings.Repeat("-", 62) + " *];)|go|move PA|go":         `=== PA|=== C1`,
		// With no limit, only the ping can end this search.
		"set depth 60|hint 1|ping 1": `search .. \S+ 0 \d+|status|pong 1`,
	} {
		var out strings.Builder
		err := Serve(t.Context(), strings.NewReader(strings.ReplaceAll(script, "|", "\n")), &out, Options{})
		pattern := regexp.MustCompile("^" + strings.NewReplacer("|", "\n", ";", "|").Replace(want) + "\n?$")
		if err != nil || !pattern.MatchString(out.String()) {
			t.Errorf("%s\ngave %v and\n%s", script, err, out.String())
		}
	}
}

func TestAnEndlessLineIsRefused(t *testing.T) {
	err := Serve(t.Context(), strings.NewReader(strings.Repeat("x", longestLine+1)), new(strings.Builder), Options{})
	if err == nil || !strings.Contains(err.Error(), "longer than") {
		t.Errorf("got %v", err)
	}
}
