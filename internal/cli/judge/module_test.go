package judge

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const beforePass = `{"game":"reversi","moves":["c4","e3","f2","c6","e6","f3","g3","b3","a2","g2","H1"`

func TestReversiIsRuledOn(t *testing.T) {
	const won = `{"discs":[16,0],"end":"count","result":"black","score":[64,0]}`
	for question, want := range map[string]string{
		`{"game":"reversi","moves":[]}`:                          `{"discs":[2,2],"result":"none"}`,
		`{"game":"reversi","opening":"balanced","moves":["f5"]}`: `{"discs":[4,1],"result":"none"}`,
		beforePass + `,"b7"]}`:                                   won,
		beforePass + `,"pass","b7"]}`:                            won,
		beforePass + `,"pass","pass"]}`:                          `{"error":"illegal-move","move":13,"cause":"cannot-pass"`,
		beforePass + `,"b7","a1"]}`:                              `{"error":"illegal-move","move":13,"cause":"game-over"`,
		`{"game":"reversi","moves":["f5","a1"]}`:                 `{"error":"illegal-move","move":2,"cause":"no-flip"`,
		`{"game":"reversi","opening":"swap2","moves":[]}`:        `{"error":"bad-request"`,
		`{"game":"reversi","black":["a1"],"moves":[]}`:           `{"error":"bad-request"`,
	} {
		var out strings.Builder
		if err := Serve(strings.NewReader(question), &out); err != nil || !strings.HasPrefix(out.String(), want) {
			t.Errorf("%s gives %s (%v), want %s", question, &out, err, want)
		}
	}
}

func TestEveryGameIsAnalysed(t *testing.T) {
	for question, want := range map[string]string{
		beforePass + `],"ms":2000}`:                                           `"margin":`,
		beforePass + `,"b7"]}`:                                                `{"error":"game-over"`,
		`{"game":"reversi","moves":[],"ms":0}`:                                `from 1 to 3600000`,
		`{"game":"pente","moves":[],"ms":20}`:                                 `{"at":"j10","proven":false}`,
		`{"game":"gomoku","moves":["h8","h8"]}`:                               `"move":2`,
		`{"game":"chess","moves":[]}`:                                         `unknown-game`,
		`{"game":"renju","opening":"rif","moves":["h8","h9","h10"],"ms":20}`:  `{"at":"choose:`,
		`{"game":"gomoku","moves":["a1","b1","a2","b2","a3","b3","a4","b4"]}`: `{"at":"a5","proven":true}`,
	} {
		var out strings.Builder
		if err := Analyse(t.Context(), strings.NewReader(question), &out); err != nil || !strings.Contains(out.String(), want) {
			t.Errorf("%s gives %s (%v), want %s", question, &out, err, want)
		}
	}
}

func TestRealGamesOfReversi(t *testing.T) {
	text, err := os.ReadFile(filepath.Join(cmp.Or(os.Getenv("HERNA_TEST_DATA"), "../../../../shared/data"), "reversi-go/reversi-games.jsonl"))
	if err != nil {
		t.Skip("no outside data: set HERNA_TEST_DATA to a folder that holds reversi-go/reversi-games.jsonl")
	}
	for line := range bytes.Lines(text) {
		var g struct {
			Moves        json.RawMessage
			Black, White int
		}
		if err := json.Unmarshal(line, &g); err != nil {
			t.Fatal(err)
		}
		result, score := "draw", []int{32, 32}
		if g.Black > g.White {
			result, score = "black", []int{64 - g.White, g.White}
		} else if g.Black < g.White {
			result, score = "white", []int{g.Black, 64 - g.Black}
		}
		got := fmt.Sprint(answer(fmt.Appendf(nil, `{"game":"reversi","moves":%s}`, g.Moves)))
		if want := fmt.Sprint(map[string]any{"discs": []int{g.Black, g.White}, "end": "count", "result": result, "score": score}); got != want {
			t.Errorf("%s gives %s, want %s", g.Moves, got, want)
		}
	}
}
