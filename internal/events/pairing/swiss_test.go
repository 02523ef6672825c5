package pairing

import (
	"flag"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"
)

var full = flag.Bool("full", false, "run every seeded case, not a quick share of them")

func share(all, quick int) int {
	if *full {
		return all
	}
	return quick
}

func numbered(n int) []int64 {
	players := make([]int64, n)
	for i := range players {
		players[i] = int64(i + 1)
	}
	return players
}

// playRound gives random results, the lower number winning more often.
func playRound(random *rand.Rand, round int, pairs []Pair) []Game {
	games := make([]Game, len(pairs))
	for i, pair := range pairs {
		outcome := Bye
		if pair[1] != 0 {
			outcome = FirstWins
			switch luck := random.IntN(100); {
			case luck < 4:
				outcome = []Outcome{FirstAbsent, SecondAbsent, BothAbsent}[random.IntN(3)]
			case luck < 14:
				outcome = Draw
			case luck < 70 == (pair[0] > pair[1]):
				outcome = SecondWins
			}
		}
		games[i] = met(round, pair, outcome)
	}
	return games
}

// ledger checks rounds against the rules, sharing no code with the pairing.
type ledger struct {
	met                   map[Pair]bool
	halves, byes, balance map[int64]int
	rounds                map[int64]int // that each player was in; under 0, all so far
}

func newLedger() ledger {
	return ledger{map[Pair]bool{}, map[int64]int{}, map[int64]int{}, map[int64]int{}, map[int64]int{}}
}

func (l ledger) add(games []Game) {
	for _, g := range games {
		a, b := g.Players[0], g.Players[1]
		l.halves[a] += int(2 * g.Outcome.Points()[0])
		l.rounds[a]++
		l.rounds[b]++
		l.rounds[0] = g.Round
		if b == 0 {
			l.byes[a]++
			continue
		}
		l.halves[b] += int(2 * g.Outcome.Points()[1])
		l.met[Pair{a, b}], l.met[Pair{b, a}] = true, true
		if g.Outcome.Played() {
			l.balance[a]++
			l.balance[b]--
		}
	}
}

// cost weighs a pair by the first two rules; player 0 is the bye.
func (l ledger) cost(players []int64) func(a, b int64) int64 {
	lowest := l.halves[slices.MinFunc(players, func(a, b int64) int { return l.halves[a] - l.halves[b] })]
	return func(a, b int64) int64 {
		if a == 0 || b == 0 {
			gap := int64(l.halves[a+b] - lowest + 1)
			missed := int64(min(1, l.rounds[0]-l.rounds[a+b]))
			return int64(l.byes[a+b])<<32 + missed<<24 + gap*gap
		}
		if l.met[Pair{a, b}] {
			return -1
		}
		gap := int64(l.halves[a] - l.halves[b])
		return gap * gap
	}
}

func (l ledger) check(players []int64, pairs []Pair, ok bool) error {
	cost := l.cost(players)
	field := slices.Clone(players)
	if len(field)%2 == 1 {
		field = append(field, 0)
	}
	var seated []int64
	var total int64
	for _, p := range pairs {
		seated = append(seated, p[:]...)
		total += cost(p[0], p[1])
		if l.met[p] {
			return fmt.Errorf("%v is a rematch", p)
		}
		if p[1] != 0 && l.balance[p[0]] > l.balance[p[1]] {
			return fmt.Errorf("in %v the player who has opened more opens again", p)
		}
	}
	if ok && !slices.Equal(slices.Sorted(slices.Values(seated)), slices.Sorted(slices.Values(field))) {
		return fmt.Errorf("%v does not seat each of %v once", pairs, players)
	}
	if len(field) <= 12 {
		best := bruteForce(len(field), func(a, b int) int64 { return cost(field[a], field[b]) })
		if ok != (best >= 0) || ok && total != best {
			return fmt.Errorf("%v (paired: %v) costs %d, brute force %d", pairs, ok, total, best)
		}
		return nil
	}
	if !ok {
		return l.checkUnpairable(players)
	}
	return checkExchanges(pairs, cost)
}

// checkUnpairable relies on Dirac's theorem: a round exists if everybody may
// still meet half of the field.
func (l ledger) checkUnpairable(players []int64) error {
	for _, a := range players {
		met := 0
		for _, b := range players {
			if l.met[Pair{a, b}] {
				met++
			}
		}
		if 2*(met+1) > len(players) {
			return nil
		}
	}
	return fmt.Errorf("no round for %v, though one exists", players)
}

// checkExchanges looks for two boards that would do better by trading players.
func checkExchanges(pairs []Pair, cost func(a, b int64) int64) error {
	for i, p := range pairs {
		for _, q := range pairs[:i] {
			for side := range 2 {
				one, other := cost(p[0], q[side]), cost(p[1], q[1-side])
				if one >= 0 && other >= 0 && one+other < cost(p[0], p[1])+cost(q[0], q[1]) {
					return fmt.Errorf("%v and %v should trade players", p, q)
				}
			}
		}
	}
	return nil
}

func TestSeededEventsBreakNoRule(t *testing.T) {
	var endedEarly, finishers, unbalanced int
	for seed := range share(10_000, 100) {
		random := rand.New(rand.NewPCG(uint64(seed), 2))
		size := 3 + random.IntN([]int{10, 126}[seed%2])
		everybody, book := numbered(size), newLedger()
		away := map[int64]bool{}
		var history []Game
		for round := range bits.Len(uint(size)) + random.IntN(4) {
			for _, id := range everybody {
				// Some drop out, and some of those come back.
				if random.IntN(100) < 4 {
					away[id] = !away[id]
				}
			}
			players := slices.DeleteFunc(slices.Clone(everybody), func(id int64) bool { return away[id] })
			if len(players) < 2 {
				break
			}
			pairs, ok := Swiss(players, history)
			if err := book.check(players, pairs, ok); err != nil {
				t.Fatalf("seed %d, round %d: %v", seed, round+1, err)
			}
			if !ok {
				endedEarly++
				break
			}
			games := playRound(random, round+1, pairs)
			history = append(history, games...)
			book.add(games)
		}
		for _, balance := range book.balance {
			finishers++
			if abs(balance) > 2 {
				unbalanced++
			}
		}
	}
	t.Logf("%d events ran out of pairings; %d of %d players ended over two openings out of balance", endedEarly, unbalanced, finishers)
	if endedEarly == 0 || unbalanced*100 > finishers {
		t.Fatal("want some events to run out of pairings, and under 1% of players out of balance")
	}
}

func TestFirstRoundSetsUpperHalfAgainstLower(t *testing.T) {
	pairs, _ := Swiss(numbered(9), nil)
	if want := []Pair{{1, 5}, {6, 2}, {3, 7}, {8, 4}, {9}}; !slices.Equal(pairs, want) {
		t.Fatalf("got %v, want %v", pairs, want)
	}
}

func TestEqualScoresArePairedSoThatTurnsAlternate(t *testing.T) {
	history := []Game{met(1, Pair{1, 5}, Draw), met(1, Pair{6, 2}, Draw), met(1, Pair{3, 7}, Draw), met(1, Pair{8, 4}, Draw)}
	pairs, _ := Swiss(numbered(8), history)
	for _, p := range pairs {
		if !slices.Contains([]int64{5, 2, 7, 4}, p[0]) {
			t.Errorf("%d opens twice running in %v", p[0], pairs)
		}
	}
}

func TestLargestEventFitsItsCosts(t *testing.T) {
	var history []Game
	for round := range MaxRounds - 1 {
		history = append(history, met(round+1, Pair{1}, Bye))
	}
	for _, e := range swissEdges(entrants(numbered(MaxPlayers-1), history)) {
		if e.cost < 0 || e.cost > unbounded/8 {
			t.Fatalf("%+v leaves no room for the duals", e)
		}
	}
}
