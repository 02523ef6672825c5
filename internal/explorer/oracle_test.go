package explorer

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	index "github.com/herna-hall/herna/store/explorer"
)

// turned makes quarter turns and a mirror, apart from the code under test.
func turned(name string, way, size int) string {
	if name == game.Pass {
		return name
	}
	x, y := game.Locate(name)
	for range way % 4 {
		x, y = y, size-1-x
	}
	if way >= 4 {
		x = size - 1 - x
	}
	return game.Point(x, y)
}

// picture spells a position out whole, turned one way.
func picture(play *game.Play, way int) string {
	var words []string
	size := play.View().Size
	for at, colour := range play.Board() {
		words = append(words, turned(at, way, size)+colour[:1])
	}
	slices.Sort(words)
	_, tally := play.View().Tally()
	return fmt.Sprint(words, len(play.Moves)%2, tally)
}

// crowded plays at random on few points, so that games transpose, capture and pass.
func crowded(t *testing.T, spec game.Spec, random *rand.Rand) *game.Play {
	play, err := games.BeginRecord(spec)
	testenv.Check(t, err)
	size := play.View().Size
	for tries := 8 + random.IntN(50); (tries > 0 || len(play.Moves) == 0) && play.Outcome().End == ""; tries-- {
		next, _ := play.OnClock()
		reach := 3 + len(play.Moves)/7
		move := game.Point((size-reach+1)/2+random.IntN(reach), (size-reach+1)/2+random.IntN(reach))
		if prompt := play.Prompt(next); len(prompt.Only) > 0 {
			move = prompt.Only[random.IntN(len(prompt.Only))]
			tries += random.IntN(2)
		} else if prompt.Pass && random.IntN(8) == 0 {
			move = game.Pass
		}
		_, _ = play.Apply(next, move) // an illegal one is just a try
	}
	return play
}

type reached struct {
	game         int
	result, next string
}

func TestAnswersAreThoseOfAPlainSearch(t *testing.T) {
	specs := []game.Spec{{Game: "go", Options: `{"size":9}`}, {Game: "go", Options: `{"size":9,"handicap":3}`}}
	for _, module := range games.All {
		specs = append(specs, game.Spec{Game: module.Name})
	}
	h, random := newHall(t, store.Config{}), rand.New(rand.NewPCG(1, 2))
	h.SpanEntries = 900
	plays, seen := map[game.Spec][]*game.Play{}, map[game.Spec]map[string][]reached{}
	for number := range 40 * len(specs) {
		spec := specs[number%len(specs)]
		play, result := crowded(t, spec, random), []string{"black", "white", "draw", ""}[random.IntN(4)]
		h.add("all", index.Game{Spec: spec, Moves: play.Moves, Result: result, Black: fmt.Sprint(number)})
		if plays[spec] = append(plays[spec], play); seen[spec] == nil {
			seen[spec] = map[string][]reached{}
		}
		for step := range len(play.Steps) + 1 {
			then := play.After(step)
			for way := range 8 {
				r := reached{game: number, result: result}
				if step < len(play.Steps) {
					r.next = turned(play.Steps[step].Action, way, play.View().Size)
				}
				text := picture(then, way)
				seen[spec][text] = append(seen[spec][text], r)
			}
		}
		if number%7 == 0 {
			h.catchUp()
		}
	}
	h.catchUp()
	for _, spec := range specs {
		for _, play := range plays[spec] {
			for _, step := range []int{random.IntN(5), random.IntN(len(play.Steps)), len(play.Steps)} {
				line := play.After(min(step, len(play.Steps)))
				if other := turnedLine(spec, line, random.IntN(8)); other != nil {
					line = other
				}
				compare(t, line, h.ask(spec, line.Moves, unfiltered), seen[spec][picture(line, 0)])
			}
		}
	}
}

// turnedLine is nil if the game's start does not allow it.
func turnedLine(spec game.Spec, line *game.Play, way int) *game.Play {
	other, _ := games.BeginRecord(spec)
	for _, step := range line.Steps {
		if other.Continue(turned(step.Action, way, line.View().Size)) != nil {
			return nil
		}
	}
	return other
}

func compare(t *testing.T, line *game.Play, got Answer, all []reached) {
	t.Helper()
	var want Results
	counted, moves := map[int]bool{}, map[string]int{}
	for _, r := range all {
		if counted[r.game] {
			continue
		}
		counted[r.game] = true
		want.Total++
		if tally := map[string]*int{"black": &want.Black, "draw": &want.Draw, "white": &want.White}[r.result]; tally != nil {
			*tally++
		}
		if r.next != "" && game.Begin(line.Position).Continue(r.next) == nil {
			moves[equals(line, r.next)]++
		}
	}
	listed := map[string]int{}
	for _, move := range got.Moves {
		listed[strings.Join(slices.Sorted(slices.Values(append(move.Same, move.At))), " ")] += move.Total
	}
	if got.Results != want || !maps.Equal(listed, moves) || len(got.Moves) != len(moves) {
		t.Fatalf("after %v: got %+v and %v, want %+v and %v", line.Moves, got.Results, listed, want, moves)
	}
}

// equals lists the moves that a position's own symmetries make of one.
func equals(line *game.Play, move string) string {
	var same []string
	for way := range 8 {
		if picture(line, way) == picture(line, 0) {
			same = append(same, turned(move, way, line.View().Size))
		}
	}
	slices.Sort(same)
	return strings.Join(slices.Compact(same), " ")
}
