package judge

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func goAnswer(t *testing.T, fields string) string {
	t.Helper()
	var out strings.Builder
	if err := Serve(strings.NewReader(`{"game":"go",`+fields), &out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestQuestionsOfGo(t *testing.T) {
	for fields, want := range map[string]string{
		`"moves":["s19","pass","pass","a1"]}`:                                  `"result":"none"`,
		`"size":9,"moves":["e5"],"dead":[]}`:                                   `"result":"black","score":[80,6.5]`,
		`"size":9,"moves":["e5","a1"],"dead":["E5"]}`:                          `"result":"white","score":[0,87.5]`,
		`"size":9,"rules":"chinese","setup":["a1","a2"],"moves":[],"dead":[]}`: `"score":[81,2.5]`,
		`"size":9,"komi":-3,"setup":["a1"],"moves":["e5"],"dead":["a1"]}`:      `"score":[0,78]`,
		`"size":9,"handicap":2,"moves":["c3"]}`:                                `"move":1,"cause":"occupied"`,
		`"moves":["a2","e5","b1","a1"]}`:                                       `{"error":"illegal-move","move":4,"cause":"suicide"`,
		`"moves":["a2"],"dead":["b2"]}`:                                        `b2 has no stone that could be dead`,
		`"size":9,"setup":["k1"],"moves":[]}`:                                  `k1 is off the 9×9 board`,
		`"size":15,"moves":[]}`:                                                `no such size`,
	} {
		if got := goAnswer(t, fields); !strings.Contains(got, want) {
			t.Errorf("%s: %s, want %s", fields, got, want)
		}
	}
}

func TestRealGamesOfGoAreCounted(t *testing.T) {
	text, err := os.ReadFile(filepath.Join(cmp.Or(os.Getenv("HERNA_TEST_DATA"), "../../../../shared/data"), "reversi-go", "go-games.jsonl"))
	if err != nil {
		t.Skip("no outside data: set HERNA_TEST_DATA")
	}
	for line := range strings.Lines(string(text)) {
		var got struct{ Score [2]float64 }
		answer := goAnswer(t, line[1:])
		err := json.Unmarshal([]byte(answer), &got)
		lead, want := got.Score[0]-got.Score[1], `"0"`
		if lead != 0 {
			want = fmt.Sprintf(`"%s+%g"`, map[bool]string{true: "B", false: "W"}[lead > 0], max(lead, -lead))
		}
		if err != nil || !strings.Contains(line, `"result":`+want) {
			t.Errorf("%s for a game that ends %s", answer, line[len(line)-20:])
		}
	}
}
