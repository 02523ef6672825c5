package record

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/herna-hall/herna/rules"
	"github.com/herna-hall/herna/rules/internal/rulestest"
)

// stonesAndPasses spells the main line, after any stones that were set up.
func stonesAndPasses(g *Game) string { return spell(g.bareMoves()) }

// checkSurvives writes games of one rule and size in every format that takes them, and reads them back given those two.
func checkSurvives(t *testing.T, games ...*Game) {
	t.Helper()
	for _, format := range []Format{SGF, Text, PSQ, Lib, Plain} {
		var file strings.Builder
		if err := Write(&file, format, games...); err != nil {
			if p, _ := errors.AsType[*Problem](err); format == SGF || format == Text || p == nil || p.Code != CodeUnsupported {
				t.Fatalf("writing %s: %v", format, err)
			}
			continue
		}
		want := games
		if format == Plain {
			if want = slices.DeleteFunc(slices.Clone(games), func(g *Game) bool { return stonesAndPasses(g) == "" }); len(want) == 0 {
				continue
			}
		}
		back, err := Read(strings.NewReader(file.String()), Options{Variant: games[0].Start.Variant, Size: games[0].size()})
		if err != nil || len(back.Problems) > 0 || format != Lib && len(back.Games) != len(want) {
			t.Fatalf("reading back %s %q: %v, %+v", format, file.String(), err, back)
		}
		for i, g := range want {
			if format == Lib && hasLine(back.Games[0], g.bareMoves()) {
				continue
			}
			if got := back.Games[min(i, len(back.Games)-1)]; format == Lib || got.size() != g.size() ||
				stonesAndPasses(got) != stonesAndPasses(g) || format == SGF && outline(got) != outline(g) {
				t.Fatalf("%s %q gives %s, want %s", format, file.String(), outline(got), outline(g))
			}
		}
	}
}

func hasLine(tree *Game, line []Node) bool {
	found := 0
	for _, node := range tree.Nodes {
		if int(node.Depth) < found {
			break
		}
		if found < len(line) && int(node.Depth) == found && node.Action == line[found].Action {
			found++
		}
	}
	return found == len(line)
}

// randomFile has games of any length, often very short, with a stone anywhere now and then.
func randomFile(random *rand.Rand, start rules.Setup) (games []*Game) {
	for range 1 + random.IntN(4) {
		g := &Game{Start: start, Black: awkward[random.IntN(len(awkward))], White: "h8 i9 j10"}
		play, _ := rules.NewFrom(start)
		for length := random.IntN([]int{3, 8, 60}[random.IntN(3)]); len(g.Nodes) < length && !play.Outcome().Over; {
			action := rulestest.RandomAction(play, random)
			if random.IntN(3) == 0 {
				action = stone(rules.Point{X: random.IntN(start.Size), Y: random.IntN(start.Size)})
			}
			if play.Apply(action) == nil {
				g.Append(action, 0)
			}
		}
		games = append(games, g)
	}
	return games
}

func TestWhatIsWrittenReadsBackAsTheSameMoves(t *testing.T) {
	rulestest.EachRule(t, func(t *testing.T, usual *rules.Game, random *rand.Rand) {
		for range 40 {
			start := rules.Setup{Variant: usual.Variant(), Opening: usual.Opening(), Size: usual.Size()}
			if start.Opening == rules.NoOpening && random.IntN(4) > 0 {
				start.Size = rules.MinSize + random.IntN(rules.MaxSize-rules.MinSize+1)
				if random.IntN(3) == 0 {
					start.Black, start.Next = []rules.Point{{X: 2, Y: random.IntN(3)}}, rules.White
				}
			}
			checkSurvives(t, randomFile(random, start)...)
		}
	})
}

// Cut anywhere, a won game gives two that together end in a five.
func TestTheHalvesOfAGameStayTwoGames(t *testing.T) {
	moves := strings.Fields("h8 a1 h9 a2 h10 a3 h11 a4 h12")
	for i := 1; i < len(moves); i++ {
		checkSurvives(t, mustRead(t, strings.Join(moves[:i], " ")+"\n\n"+strings.Join(moves[i:], " "), Options{}).Games...)
	}
}

func losses(w *Writer) string {
	var names []string
	for loss := range w.Lost() {
		names = append(names, string(loss))
	}
	return strings.Join(names, " ")
}

func TestAWriterTellsWhatItsFormatCannotHold(t *testing.T) {
	const study = "(;AB[aa]PL[W]LB[bb:x];W[hh]C[é](;B[ig])(;B[ih]))"
	for _, c := range []struct {
		text   string
		format Format
		want   string
	}{
		{"h8 i9\nh8", Plain, ""},
		{sampleSGF + study, SGF, ""},
		{sampleSGF, Text, ""},
		{study, Text, "variations labels"},
		{sampleSGF, Plain, "comments names result details times decisions rules opening"},
		{study + "(;SZ[20])", Plain, "variations comments labels size set-up empty"},
		{samplePlayOK, PSQ, "result details decisions opening"},
		{"(;PB[" + strings.Repeat("é", 200) + "])", PSQ, "long-names"},
		{sampleLib, Lib, ""},
		{sampleSGF + study, Lib, "bounds stray-labels names result details times decisions rules opening set-up letters"},
	} {
		out, err := NewWriter(&strings.Builder{}, c.format, "")
		for _, g := range mustRead(t, c.text, Options{}).Games {
			err = errors.Join(err, out.Add(g))
		}
		if err != nil || losses(out) != c.want {
			t.Errorf("%.30q as %s loses %q, want %q; %v", c.text, c.format, losses(out), c.want, err)
		}
	}
}

func TestALibraryKeepsEveryGamesComment(t *testing.T) {
	merged := written(t, Lib, mustRead(t, "h8 {one} h9\nh8 {two} i9\nh8 {one}", Options{}).Games...)
	if got := mustRead(t, merged, Options{}).Games[0].Nodes[0].Notes.Comment; got != "one\ntwo" {
		t.Errorf("got %q", got)
	}
}
