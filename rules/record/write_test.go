package record

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/rules"
	"github.com/herna-hall/herna/rules/internal/rulestest"
)

func TestWrittenForms(t *testing.T) {
	g := mustRead(t, sampleSGF, Options{}).Games[0]
	short := mustRead(t, "h8/1.5s a15", Options{Variant: rules.Renju}).Games[0]
	short.Black, short.White = "1,2", "bob"
	for _, c := range []struct{ got, want string }{
		{written(t, Text, g), sampleText},
		{written(t, SGF, mustRead(t, sampleText, Options{}).Games...), sampleSGF},
		{written(t, SGF, mustRead(t, sampleSGFOfNodes, Options{}).Games...), sampleSGF},
		{written(t, Plain, g, short), "h8 h9 j10 i9 g9 g8 pass\nh8 a15\n"},
		{written(t, PSQ, short), "Piskvorky 15x15, 0:0, 0\r\n8,8,1500\r\n1,1,0\r\nhomo-1,2\r\nhomo-bob\r\n-1\r\n0,Renju\r\n"},
		{written(t, Lib, mustRead(t, sampleLib, Options{}).Games...), sampleLib},
		{written(t, Lib, mustRead(t, "h8 h9\nh8 i9\nh8 h9", Options{}).Games...), libHeader + "\x00\x00\x78\x00\x68\xc0\x69\x40"},
		{written(t, Plain, mustRead(t, "(;AB[aa][ab]AW[ba];W[hh])", Options{}).Games...), "a15 b15 a14 h8\n"},
	} {
		if c.got != c.want {
			t.Errorf("got\n%q, want\n%q", c.got, c.want)
		}
	}
}

func TestWriteRefusesWhatAFormatCannotHold(t *testing.T) {
	for text, format := range map[string]Format{
		"h8 pass": PSQ, "h8 h9\na1 a2": PSQ, samplePenteOrg: Lib, "(;B[aa])(;AB[aa][bb][cc])": Plain,
		"(;RU[pente]AB[aa]AW[bb])": PSQ, "(;RU[gomoku]AB[aa:ae]AW[ca:cd][hh])": Lib,
	} {
		var out strings.Builder
		err := Write(&out, format, mustRead(t, text, Options{}).Games...)
		if p, ok := errors.AsType[*Problem](err); !ok || p.Code != CodeUnsupported || out.Len() > 0 {
			t.Errorf("%q as %s: got %v and %q", text, format, err, out.String())
		}
	}
}

// awkward is text that would end a value, a comment or a line if it were not escaped.
var awkward = []string{`a]b\`, `"}{"`, "[Game \"pente\"]", "(;B[aa])", "Žofie 五", "Piskvorky 9x9", "8,8", "> [b]ｈ８[/b]", "```"}

func TestWritingThenReadingGivesTheSameGame(t *testing.T) {
	rulestest.EachRule(t, func(t *testing.T, start *rules.Game, random *rand.Rand) {
		word := func() string { return awkward[random.IntN(len(awkward))] }
		for range 10 {
			play := rulestest.RandomGame(t, start, random)
			g := &Game{
				Start: rules.Setup{Variant: play.Variant(), Opening: play.Opening(), Size: play.Size()},
				Black: word(), White: word(), Title: word(), Result: play.Outcome().Winner.String(), End: play.Outcome().End,
			}
			for i, a := range play.Actions() {
				g.Append(a, time.Duration(random.IntN(100_000))*time.Millisecond)
				if random.IntN(10) == 0 {
					g.notesAt(i).Comment = word() + "\n" + word() + "\n"
				}
			}
			for _, format := range []Format{Text, SGF} {
				if back := mustRead(t, written(t, format, g), Options{}).Games[0]; !reflect.DeepEqual(back, g) {
					t.Fatalf("%s gives\n%s\nwant\n%s", format, written(t, Text, back), written(t, Text, g))
				}
			}
			checkSurvives(t, g)
		}
	})
}

// randomTree walks up and down a game, leaving notes as it goes.
func randomTree(random *rand.Rand, nodes int) *Game {
	g := &Game{Start: rules.Setup{Size: usualSize}}
	play, _ := rules.New(rules.Freestyle, rules.NoOpening)
	path := []int{-1}
	type edge struct {
		parent int
		action rules.Action
	}
	seen := map[edge]bool{}
	for len(g.Nodes) < nodes {
		if play.Outcome().Over || len(path) > 5 && random.IntN(2) == 0 {
			play.Undo()
			path = path[:len(path)-1]
			continue
		}
		next := edge{path[len(path)-1], rulestest.RandomAction(play, random)}
		if seen[next] || play.Apply(next.action) != nil {
			play.Undo()
			path = path[:max(1, len(path)-1)]
			continue
		}
		seen[next] = true
		g.Nodes = append(g.Nodes, Node{Action: next.action, Depth: int32(len(path) - 1), Marked: random.IntN(9) == 0})
		path = append(path, len(g.Nodes)-1)
		if random.IntN(20) == 0 {
			g.notesAt(len(g.Nodes) - 1).Comment = "one\n" + awkward[random.IntN(len(awkward))]
			notes := g.notesAt(next.parent)
			notes.Labels = append(notes.Labels, Label{next.action.At, "a:]"})
		}
	}
	return g
}

func TestTreesSurviveSGFAndLib(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 30 {
		g := randomTree(random, 200)
		for _, format := range []Format{SGF, Lib} {
			if back := mustRead(t, written(t, format, g), Options{}).Games[0]; !reflect.DeepEqual(back, g) {
				t.Fatalf("%s gives\n%s\nwant\n%s", format, written(t, SGF, back), written(t, SGF, g))
			}
		}
	}
}

// BenchmarkRead shows that time and memory grow in step with the file.
func BenchmarkRead(b *testing.B) {
	for _, nodes := range []int{200_000, 2_000_000} {
		g := randomTree(rand.New(rand.NewPCG(3, 4)), nodes)
		for _, format := range []Format{Lib, SGF} {
			var file strings.Builder
			if err := Write(&file, format, g); err != nil {
				b.Fatal(err)
			}
			b.Run(fmt.Sprint(format, "/", nodes), func(b *testing.B) {
				b.SetBytes(int64(file.Len()))
				b.ReportAllocs()
				for b.Loop() {
					if _, err := Read(strings.NewReader(file.String()), Options{}); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
