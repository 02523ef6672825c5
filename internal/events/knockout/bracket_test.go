package knockout

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/herna-hall/herna/internal/events/pairing"
)

// field numbers the players by their seeds.
func field(players int) (seeds []int64) {
	for i := range players {
		seeds = append(seeds, int64(i+1))
	}
	return seeds
}

// play runs a whole knockout, and returns its games.
func play(seeds []int64, rules Rules, result func(pairing.Pair) pairing.Outcome) (games []Game) {
	for round := range Rounds(len(seeds)) {
		for before := -1; before < len(games); {
			before = len(games)
			for _, m := range Draw(seeds, rules, games, false)[round] {
				players, needed := m.Next()
				if !needed || players[0] == 0 {
					continue
				}
				outcome := pairing.Bye
				if players[1] != 0 {
					outcome = result(players)
				}
				games = append(games, Game{Game: pairing.Game{Round: m.Round, Players: players, Outcome: outcome}, Match: m.Number})
			}
		}
	}
	return games
}

func favourite(p pairing.Pair) pairing.Outcome {
	if p[0] < p[1] {
		return pairing.FirstWins
	}
	return pairing.SecondWins
}

func TestFavouritesMeetAsLateAsCanBe(t *testing.T) {
	for players := 2; players <= 70; players++ {
		rules := Rules{Games: 1, ThirdPlace: true}
		b := Draw(field(players), rules, play(field(players), rules, favourite), true)
		for r, round := range b {
			for _, m := range round[:1<<(len(b)-r-1)] {
				mirror := int64(1<<(len(b)-r)) + 1 - m.Winner
				if mirror > int64(players) {
					mirror = 0
				}
				if m.Loser() != mirror {
					t.Fatalf("of %d players, round %d has %v", players, m.Round, m.Players)
				}
			}
		}
		for player, place := range b.Places() {
			want := int(player)
			if player > 4 {
				want = 1<<(Rounds(int(player))-1) + 1
			}
			if place != want {
				t.Fatalf("of %d players, seed %d has place %d, want %d", players, player, place, want)
			}
		}
	}
}

func TestAMatchEndsAsSoonAsItIsWon(t *testing.T) {
	// The results are the first seed's: W, D or L, and F for their forfeit.
	for _, c := range []struct {
		games, playoffs int
		results         string
		winner          int64
	}{
		{1, 0, "L", 2}, {2, 2, "WD", 1}, {4, 2, "WWD", 1}, {3, 0, "LL", 2},
		{2, 2, "WLLD", 2}, {2, 2, "WLWLDDL", 2}, {2, 0, "DDW", 1}, {2, 4, "DDWWW", 1},
		{4, 2, "WWF", 2}, {1, 0, strings.Repeat("D", 1+SuddenDeaths), 1},
	} {
		rules, played := Rules{Games: c.games, Playoffs: c.playoffs}, 0
		games := play(field(2), rules, func(p pairing.Pair) pairing.Outcome {
			if played == len(c.results) {
				t.Fatalf("%+v goes on", c)
			}
			outcome := map[byte]pairing.Outcome{'W': pairing.FirstWins, 'D': pairing.Draw, 'L': pairing.SecondWins, 'F': pairing.FirstAbsent}[c.results[played]]
			if played++; p[0] == 2 {
				return outcome.Reversed()
			}
			return outcome
		})
		if m := Draw(field(2), rules, games, false)[0][0]; m.Winner != c.winner || played != len(c.results) {
			t.Errorf("%+v: %d won after %d games", c, m.Winner, played)
		}
	}
}

func TestRandomKnockoutsKeepTheRules(t *testing.T) {
	for seed := range uint64(400) {
		dice := rand.New(rand.NewPCG(seed, 0))
		seeds, rules := field(2+dice.IntN(40)), Rules{Games: 1 + dice.IntN(4), Playoffs: dice.IntN(3), ThirdPlace: dice.IntN(2) == 0}
		outcomes := pairing.Rulings[:[]int{3, 5, 6}[seed%3]]
		games := play(seeds, rules, func(pairing.Pair) pairing.Outcome { return outcomes[dice.IntN(len(outcomes))] })
		b := Draw(seeds, rules, games, true)
		if err := check(b, len(seeds), !slices.Contains(outcomes, pairing.BothAbsent)); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}

		// No correction of an earlier round changes who met whom afterwards.
		for i, g := range games {
			if g.Round < games[len(games)-1].Round && g.Outcome != pairing.Bye {
				games[i].Outcome = pairing.Rulings[dice.IntN(len(pairing.Rulings))]
			}
		}
		for r, round := range Draw(seeds, rules, games, true) {
			if !slices.EqualFunc(round, b[r], func(a, b Match) bool { return a.Players == b.Players && a.Winner == b.Winner }) {
				t.Fatalf("seed %d: corrections changed round %d", seed, r+1)
			}
		}
	}
}

func check(b Bracket, players int, somebodyWins bool) error {
	out := map[int64]bool{}
	for _, round := range b {
		seen := map[int64]bool{}
		for _, m := range round {
			for _, p := range m.Players {
				if p != 0 && (seen[p] || out[p] != (m.Stage == ThirdPlace)) {
					return fmt.Errorf("%d does not belong in %+v", p, m)
				}
				seen[p], out[p] = true, p != m.Winner
			}
			for i, g := range m.Games {
				if g.Outcome != pairing.Bye && (g.Players[0] < g.Players[1]) != (i%2 == 0) {
					return fmt.Errorf("the wrong player opens game %d of %+v", i+1, m)
				}
			}
			if m.Counted != len(m.Games) || len(m.Games) > 0 && !m.Decided {
				return fmt.Errorf("too many or too few games in %+v", m)
			}
		}
	}
	places, first := b.Places(), 0
	for _, place := range places {
		if place == 1 {
			first++
		}
	}
	champion := b[len(b)-1][0].Winner
	if len(places) != players || somebodyWins && champion == 0 || champion != 0 && (first != 1 || places[champion] != 1) || champion == 0 && first != 0 {
		return fmt.Errorf("the places are %v, and %d won", places, champion)
	}
	return nil
}
