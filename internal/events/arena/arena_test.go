package arena

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/events/pairing"
)

func game(first, second int64, outcome pairing.Outcome) pairing.Game {
	return pairing.Game{Round: 1, Players: pairing.Pair{first, second}, Outcome: outcome}
}

func TestWhoMeetsWhom(t *testing.T) {
	met, playing := game(1, 2, pairing.FirstWins), game(3, 4, pairing.Pending)
	for name, c := range map[string]struct {
		waiting []Waiting
		history []pairing.Game
		want    []pairing.Pair
	}{
		"two alone go on, in turns":       {[]Waiting{{1, 0}, {2, 0}}, []pairing.Game{met}, []pairing.Pair{{2, 1}}},
		"two wait for the next table":     {[]Waiting{{1, 0}, {2, 0}}, []pairing.Game{met, playing}, nil},
		"but not for long":                {[]Waiting{{1, Patience}, {2, Patience}}, []pairing.Game{met, playing}, []pairing.Pair{{2, 1}}},
		"the odd one out is served first": {[]Waiting{{1, 0}, {2, 0}, {5, time.Minute}}, []pairing.Game{met}, []pairing.Pair{{2, 5}}},
		"winners meet winners": {
			[]Waiting{{1, 0}, {2, 0}, {3, 0}, {4, 0}}, []pairing.Game{met, game(3, 4, pairing.SecondWins)}, []pairing.Pair{{4, 1}, {2, 3}},
		},
		"nobody plays without end": {[]Waiting{{1, 0}, {2, 0}}, slices.Repeat([]pairing.Game{met}, MaxGames), nil},
	} {
		if got := Pair(c.waiting, c.history); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestRandomEveningsKeepTheRules(t *testing.T) {
	for seed := range uint64(100) {
		dice := rand.New(rand.NewPCG(seed, 0))
		players := 2 + dice.Int64N(30)
		var history []pairing.Game
		busy, since, last := map[int64]bool{}, map[int64]int{}, map[int64]int64{}
		for second := range 200 {
			for i, g := range history {
				if g.Outcome == pairing.Pending && dice.IntN(10) == 0 {
					history[i].Outcome = pairing.Rulings[dice.IntN(3)]
					for _, id := range g.Players {
						busy[id], since[id] = false, second
					}
				}
			}
			var waiting []Waiting
			for id := int64(1); id <= players; id++ {
				if !busy[id] && dice.IntN(8) > 0 {
					waiting = append(waiting, Waiting{id, time.Duration(second-since[id]) * time.Second})
				}
			}
			pairs := Pair(waiting, history)
			if len(waiting) > 2 && len(pairs) != len(waiting)/2 {
				t.Fatalf("seed %d: %v gave only %v", seed, waiting, pairs)
			}
			for _, p := range pairs {
				rematch := last[p[0]] == p[1] && last[p[1]] == p[0]
				if rematch && len(waiting) > 2 {
					t.Fatalf("seed %d: %v meet again, though %v wait", seed, p, waiting)
				}
				for side, id := range p {
					if busy[id] || !slices.ContainsFunc(waiting, func(w Waiting) bool { return w.Player == id }) {
						t.Fatalf("seed %d: %d is not free for %v", seed, id, pairs)
					}
					busy[id], last[id] = true, p[1-side]
				}
				history = append(history, game(p[0], p[1], pairing.Pending))
			}
		}
	}
}
