package record

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/herna-hall/herna/rules"
	"github.com/herna-hall/herna/rules/internal/rulestest"
)

// outsideCharsets are those of the samples that name none, or the wrong one.
var outsideCharsets = map[string]string{"lib/Allrenjuopenings.lib": "gbk", "sgf/wrong-charset.sgf": "gbk"}

func readOutside(t *testing.T, name string) *File {
	t.Helper()
	data, err := os.ReadFile(rulestest.OutsideData(t, "../..", filepath.Join("records", name)))
	if err != nil {
		t.Fatal(err)
	}
	file, err := Read(strings.NewReader(string(data)), Options{Charset: outsideCharsets[name]})
	if err != nil {
		t.Fatal(err)
	}
	return file
}

// describe gives the facts by which a sample's source describes it.
func describe(file *File) string {
	if len(file.Problems) > 0 {
		return file.Problems[0].Error()
	}
	g := file.Games[0]
	var lines, comments, passes int
	var notes []string
	for i, node := range g.Nodes {
		if i == 0 || node.Depth <= g.Nodes[i-1].Depth {
			lines++
		}
		if node.Notes != nil && node.Notes.Comment != "" {
			comments++
		}
		if node.Action == pass {
			passes++
		}
		if node.Notes != nil {
			notes = append(notes, fmt.Sprint(*node.Notes))
		}
	}
	end := "-"
	if play, err := g.Replay(); err == nil {
		o := play.Outcome()
		end = fmt.Sprint(o.Winner, ":", cmp.Or(o.End, "open"), ":", len(o.Line))
	}
	return fmt.Sprintf("%s games=%d size=%d moves=%d lines=%d comments=%d passes=%d opening=%s end=%s main=%v date=%s notes=%v",
		file.Format, len(file.Games), g.Start.Size, len(g.Nodes), lines, comments, passes, g.Start.Opening, end, g.Moves(), g.Date, notes)
}

func TestOutsideRecords(t *testing.T) {
	for name, facts := range map[string][]string{
		"psq/Renju1-0_11_0_1.psq":  {"psq ", "moves=47 ", "end=black:five:5"},
		"psq/Renju1-0_10_2_2.psq":  {"moves=80 ", "end=white:five:5"},
		"psq/Renju1-0_1_4_2.psq":   {"moves=114 ", "end=white:five:6"},
		"psq/Renju1-0_2_0_0.psq":   {"moves=200 ", "end=:open"},
		"psq/Renju1-0_0_4_2.psq":   {"moves=44 ", "end=:open", "main=[h7 i8 h5 "},
		"psq/Renju1-4_7_8_1.psq":   {"moves=111 ", "end=black:five"},
		"psq/Renju2-11_3_8_2.psq":  {"move 67: k12 is occupied"},
		"psq/1x0-16_2.psq":         {"size=20 moves=16 "},
		"lib/I7.lib":               {"lib ", "moves=2076 lines=262 comments=93 "},
		"lib/null_move2.lib":       {"moves=17 lines=4 ", "passes=2 "},
		"lib/lib_documented.lib":   {"moves=13 lines=4 comments=2 ", "main=[h8 f9 h10 h9 g9 i7]"},
		"lib/lib_3_is_pass.lib":    {"main=[h8 i9 pass k8]"},
		"lib/lib_4_in_corner.lib":  {"moves=17 lines=2 ", "main=[a15 "},
		"lib/pos_comment.lib":      {"comments=2 ", "main=[h8 i8]", "This comment on 78"},
		"lib/Allrenjuopenings.lib": {"moves=39884 lines=4223 comments=953 ", "黑"},
		"sgf/zjrenju.sgf":          {"sgf ", "moves=11 ", "date=2024年04月25日"},
		"sgf/plain-gm1.sgf":        {"moves=10 "},
		"sgf/two-trees.sgf":        {"games=2 ", "lines=4 "},
		"sgf/gowrite.sgf":          {"moves=3 lines=2 ", "{i8 直} {i9 斜}"},
		"sgf/wrong-charset.sgf":    {"moves=3 ", "{i8 直}"},
		"playok/games.txt":         {"playok games=266 ", "opening=swap2"},
		"plain/moves.txt":          {"plain games=307 "},
		"pente/50000000000427.txt": {"pente.org ", "moves=26 ", "opening=tournament end=white:five:5"},
		"pente/50000000009180.txt": {"moves=43 ", "end=black:captures"},
		"pente/50000000009285.txt": {"moves=41 ", "end=black:five:6"},
		"pente/50000000017928.txt": {"moves=35 ", "end=black:five:5"},
		"pente/50000000000466.txt": {"moves=20 ", "end=:open"},
		"pente/50000000037200.txt": {"moves=27 ", "opening=none "},
	} {
		t.Run(name, func(t *testing.T) {
			file := readOutside(t, name)
			got := describe(file)
			for _, fact := range facts {
				if !strings.Contains(got, fact) {
					t.Errorf("no %q in: %.600s", fact, got)
				}
			}
			for _, g := range file.Games[:min(5, len(file.Games))] {
				checkSurvives(t, g)
			}
		})
	}
}

func TestPlayOKAgreesWithItsConvertedGames(t *testing.T) {
	games := slices.DeleteFunc(readOutside(t, "playok/games.txt").Games, func(g *Game) bool {
		return !slices.ContainsFunc(g.Nodes, func(n Node) bool { return n.Action.Kind == rules.Choose && n.Action.Choice != rules.ChooseAddTwo })
	})
	data, err := os.ReadFile(rulestest.OutsideData(t, "../..", "games-swap2.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	lines := slices.Collect(strings.Lines(string(data)))
	if len(lines) != len(games) {
		t.Fatalf("%d games with a chosen colour, want %d", len(games), len(lines))
	}
	for i, line := range lines {
		var want struct {
			Moves  []string
			Result string
		}
		if err := json.Unmarshal([]byte(line), &want); err != nil {
			t.Fatal(err)
		}
		if g := games[i]; fmt.Sprint(g.Moves()) != fmt.Sprint(want.Moves) || g.Result != want.Result {
			t.Errorf("game %d: got %v %s, want %v", i+1, g.Moves(), g.Result, want)
		}
	}
}
