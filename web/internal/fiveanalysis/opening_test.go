package fiveanalysis

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/rules"
	"github.com/herna-hall/herna/web/internal/sitetest"
)

func question(variant, opening, moves string) string {
	body, _ := json.Marshal(map[string]any{"game": variant, "opening": opening, "moves": strings.Fields(moves)})
	return string(body)
}

func decoded[Answer any](t *testing.T, answer sitetest.Answer) (into Answer) {
	t.Helper()
	sitetest.Check(t, json.Unmarshal([]byte(answer.Want(http.StatusOK).Body), &into))
	return into
}

func TestTheBoardSaysWhoDecidesWhatAndWhyNot(t *testing.T) {
	visitor := sitetest.New(t, Mount).Visitor()
	const four = "h8 h9 h10 choose:black h7 "
	for _, c := range [][4]string{
		{"gomoku", "pro", "h8 h9", "The first player (Black) places stone 3 (Black) outside the central 5×5."},
		{"gomoku", "pro", "h8 h9 j10", "move 3: the opening rule allows no stone on j10."},
		{"gomoku", "swap2", "a1 a2 a3", "The second player (White) chooses a side or adds two stones."},
		{"gomoku", "swap2", "a1 a2 a3 choose:add-two a4", "The second player (White) places stone 5 (Black) anywhere."},
		{"gomoku", "swap", "a1 pass", "move 2: the rules allow no pass here."},
		{"renju", "rif", "h8 h9 h10 choose:black", "The first player (White) places stone 4 (White) anywhere."},
		{"renju", "rif", four + "offer:g7", "The second player (Black) offers fifth moves: 2 of 2."},
		{"renju", "rif", four + "offer:g7 offer:i7", "move 5: i7 is symmetrical to an earlier offer."},
		{"renju", "rif", four + "offer:g7 offer:g8 pick:a1", "move 5: a1 was not offered."},
		{"renju", "yamaguchi", "h8 h9 h10", `{"action":"declare:12","label":"12"}]`},
		{"renju", "soosorv-8", four + "declare:3", "The second player (Black) chooses a side. 3 fifth"},
		{"renju", "taraguchi-10", "h8 choose:white h9 choose:black", "places stone 3 (Black) inside the central 5×5."},
		{"pente", "tournament", "j10 a1 k11", "move 3: the opening rule allows no stone on k11."},
		{"renju", "", "choose:black", "move 1: the opening rule asks for something else here."},
	} {
		ask(visitor, "line", question(c[0], c[1], c[2])).Want(http.StatusOK, c[3])
	}
	ask(visitor, "line", question("gomoku", "rif", "")).Want(http.StatusBadRequest)
}

// The walk knows only what the page knows: the turn.
func TestEveryOpeningCanBePlayedFromItsTurns(t *testing.T) {
	visitor := sitetest.New(t, Mount).Visitor()
	for _, variant := range rules.Variants() {
		for _, opening := range variant.Openings()[1:] {
			var line []string
			for {
				answer := decoded[lineAnswer](t, ask(visitor, "line", question(string(variant), string(opening), strings.Join(line, " "))))
				due := answer.Positions[len(answer.Positions)-1].Turn
				if answer.Illegal != "" || due == nil && len(line) < 3 || due != nil && (due.Guide == "" || strings.Contains(due.Guide, "room.")) {
					t.Fatalf("%s after %v: %q, %+v", opening, line, answer.Illegal, due)
				}
				if due == nil {
					break
				}
				line = append(line, anyAction(due, line))
			}
		}
	}
}

func anyAction(due *turn, line []string) string {
	if len(due.Answers) > 0 {
		return due.Answers[len(due.Answers)-1].Action
	}
	for i := 0; ; i++ {
		at := game.Point(i%15, i/15)
		if !slices.Contains(line, at) && !slices.Contains(due.Closed, at) && (due.Only == nil || slices.Contains(due.Only, at)) {
			return game.Action(due.Op, at)
		}
	}
}

func TestAFileKeepsItsOpeningRule(t *testing.T) {
	visitor := sitetest.New(t, Mount).Visitor()
	const study = `{"game":"gomoku","opening":"swap","moves":["h8","h9","h10","choose:black","a1"],"depths":[0,1,2,3,4],"notes":{"3":{"comment":"Swap"}}}`
	opened, saved := reopen(t, visitor, ask(visitor, "write?format=sgf", study).Want(http.StatusOK).Body, "sgf")
	if opened.Opening != rules.Swap || opened.Moves[3] != "choose:black" || opened.Notes[3].Comment != "Swap" || saved.Header.Get(lostHeader) != "" {
		t.Errorf("it reopens as %+v", opened)
	}
	passed := ask(visitor, "write?format=sgf", strings.Replace(study, "a1", "pass", 1)).Want(http.StatusOK, "XS[1]", "C[Swap]")
	if lost := passed.Header.Get(lostHeader); lost != "decisions,opening" {
		t.Errorf("with a pass it lacks %q", lost)
	}
}

func TestTheEnginesBestFewMoves(t *testing.T) {
	visitor := sitetest.New(t, Mount).Visitor()
	advise := func(variant, opening, moves string) []game.Candidate {
		return decoded[game.Advice](t, ask(visitor, "advice?round=0", question(variant, opening, moves))).Candidates
	}
	for variant, moves := range map[string]string{"gomoku": "h8 i9", "pente": "j10 k11"} {
		best := advise(variant, "", moves)
		if len(best) != 4 || !slices.IsSortedFunc(best, func(a, b game.Candidate) int { return *b.Chance - *a.Chance }) || best[0].Proven {
			t.Errorf("%s: %+v", variant, best)
		}
	}
	for _, c := range advise("gomoku", "pro", "h8 h9") {
		ask(visitor, "line", question("gomoku", "pro", "h8 h9 "+strings.Join(c.Line, " "))).Want(http.StatusOK).Without("illegal")
	}
	if best := advise("renju", "rif", "h8 h9 h10 choose:black h7 offer:g7 offer:a1"); len(best) != 2 || best[0].Line[0] != "g7" {
		t.Errorf("of two offers: %+v", best)
	}
	ask(visitor, "advice", question("gomoku", "", "h8 a1 i8 a15 j8 o1 k8 o15")).Want(http.StatusOK, `8"],"chance":100,"proven":true`, `"more":false`)
	ask(visitor, "advice", question("gomoku", "", "h8 h8")).Want(http.StatusBadRequest, "occupied")
}

func TestFifthMovesAreFoldedAsTheRuleFoldsThem(t *testing.T) {
	visitor := sitetest.New(t, Mount).Visitor()
	// A mirror through the centre, a half turn about a point between stones, and no symmetry.
	for four, twins := range map[string]bool{"h8 h9 h10 h7": true, "h8 h9 i9 i8": true, "h8 h9 j10 g6": false} {
		ranked := decoded[game.Advice](t, ask(visitor, "advice?round=0", question("renju", "", four))).Candidates
		stones := strings.Fields(four)
		offer := func(points ...string) sitetest.Answer {
			moves := fmt.Sprintf("%s declare:12 choose:white %s offer:%s", strings.Join(stones[:3], " "), stones[3], strings.Join(points, " offer:"))
			return ask(visitor, "line", question("renju", "yamaguchi", moves))
		}
		var all []string
		for _, c := range ranked {
			all = append(all, c.Line[0])
			for _, twin := range c.Twins {
				offer(c.Line[0], twin).Want(http.StatusOK, "symmetrical")
			}
		}
		offer(all...).Want(http.StatusOK, `"op":"pick"`).Without("illegal")
		if slices.ContainsFunc(ranked, func(c game.Candidate) bool { return c.Twins != nil }) != twins {
			t.Errorf("after %s: %+v", four, ranked)
		}
	}
}
