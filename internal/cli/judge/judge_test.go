package judge

import (
	"strings"
	"testing"

	"github.com/herna-hall/herna/rules"
)

func TestServe(t *testing.T) {
	cases := [][2]string{
		{`{"game":"renju","black":["h8","i8","j9","j10"],"white":[],"id":7}`, `{"fouls":{"j8":"double-three"}}`},
		{`{"game":"gomoku","black":["h8","i8","j9","j10"]}`, `{"fouls":{}}`},
		{`{"game":"renju","moves":[]}`, `{"result":"none"}`},
		{`{"game":"gomoku","moves":["a1","b1","a2","b2","a3","b3","a4","b4","A5"]}`, `{"result":"black","end":"five"}`},
		{`{"game":"renju","moves":["h8","a1","i8","a3","j9","a5","j10","a7","j8"]}`, `{"result":"white","end":"foul","foul":"double-three"}`},
		{`{"game":"renju","moves":["a1","a2","a3","a4","a5","a6","pass","pass"]}`, `{"result":"draw","end":"passes"}`},
		{`{"game":"pente","moves":["j10","k10","s19","l10","m10"]}`, `{"result":"none","pairs":[1,0]}`},
		{`{"game":"renju","opening":"rif","moves":["h8","h9","h10","a1","a2"]}`, `{"result":"none"}`},
		{`{"game":"gomoku","opening":"swap2","moves":["h8","h9","h10","choose:black","a2"]}`, `{"result":"none"}`},
		{`{"game":"gomoku","opening":"pro","moves":["h8","a1"]}`, `{"error":"illegal-move","move":2,"cause":"outside-zone"`},
		{`{"game":"gomoku","moves":["h8","h9","h8"]}`, `{"error":"illegal-move","move":3,"cause":"occupied"`},
		{`{"game":"chess","moves":[]}`, `{"error":"bad-request","cause":"unknown-game"`},
		{`{"game":"renju","black":["h8"],"white":["h8"]}`, `{"error":"bad-request","cause":"occupied"`},
		{`{"game":"renju"}`, `{"error":"bad-request"`},
		{`not JSON`, `{"error":"bad-request"`},
		{strings.Repeat("x", 2*longestLine+1), `{"error":"bad-request","reason":"the line is longer`},
		{`{"game":"freestyle","moves":["h8"]}`, `{"result":"none"}`},
	}
	var questions []string
	for _, c := range cases {
		questions = append(questions, c[0])
	}
	var out strings.Builder
	if err := Serve(strings.NewReader("\ufeff"+strings.Join(questions, "\r\n\r\n")), &out); err != nil {
		t.Fatal(err)
	}
	answers := strings.Split(strings.TrimSpace(out.String()), "\n")
	if len(answers) != len(cases) {
		t.Fatalf("%d answers to %d questions", len(answers), len(cases))
	}
	for i, c := range cases {
		if !strings.HasPrefix(answers[i], c[1]) {
			t.Errorf("%.80s gives %s, want %s", c[0], answers[i], c[1])
		}
	}
}

func TestTextForAnArbiter(t *testing.T) {
	for moves, wanted := range map[string][]string{
		"h8 a1 i8 a3 j9 a5 j10 a7": {
			" 8  . . . . . . . X X ! . . . . .  8\n 7 (O). .", "Black to move.\n  ! j8 is forbidden (double-three)\n",
		},
		"h8 a1 i8 a3 j9 a5 j10 a7 j8":              {"X X(X).", "White wins: Black's j8 is a foul (double-three).\n  h8 i8 j8\n  j8 j9 j10\n"},
		"a1 a2 a3 a4 a5 a6 pass":                   {" 1  X . .", "White to move."},
		"h8 h9 i8 i9 j8 j9 k8 k9 l8":               {"Opening: D6.", "Black wins with 5 in a row: h8 i8 j8 k8 l8.\n"},
		"h9 a1 h10 a3 f8 a5 i8 a7 g5 a9 g6 a11 g7": {"h8 is allowed\n  false three: f8 h8 i8\n    g8 is itself a foul\n      g8 is forbidden (double-four)\n"},
	} {
		game, _ := rules.New(rules.Renju, rules.NoOpening)
		playOut(game, strings.Fields(moves))
		why, _ := Why(game, "h8")
		got := Board(game) + Ruling(game) + why
		for _, text := range wanted {
			if !strings.Contains(got, text) {
				t.Errorf("%s lacks %q:\n%s", moves, text, got)
			}
		}
	}
}
