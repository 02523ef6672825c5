package knockout

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/herna-hall/herna/internal/events/pairing"
)

// Stage names the last rounds' matches; it is empty for earlier ones.
type Stage string

// The stages.
const (
	Final        Stage = "final"
	ThirdPlace   Stage = "third-place"
	SemiFinal    Stage = "semi-final"
	QuarterFinal Stage = "quarter-final"
)

// Rounds is how many it takes to leave one of so many players.
func Rounds(players int) int { return bits.Len(uint(max(1, players-1))) }

// Bracket holds each round's matches from the top down. The match for third place follows the final.
type Bracket [][]Match

// Draw lays out the bracket of the seeds, the highest first, with the games in the order of their pairing.
// Whoever has been paired in a round has reached it, whatever was corrected since.
// In an event that is over, a match that a correction has reopened is awarded as it stands.
func Draw(seeds []int64, rules Rules, games []Game, over bool) Bracket {
	rank := make(map[int64]int, len(seeds))
	for i, player := range seeds {
		rank[player] = i
	}
	gamesOf, latest := map[[2]int][]Game{}, 0
	for _, g := range games {
		key := [2]int{g.Round, g.Match}
		gamesOf[key], latest = append(gamesOf[key], g), max(latest, g.Round)
	}
	b := make(Bracket, Rounds(len(seeds)))
	lines := firstLines(seeds, len(b))
	for r := range b {
		for pair := range slices.Chunk(lines, 2) {
			m := Match{Round: r + 1, Number: len(b[r]) + 1, Players: pairing.Pair(pair)}
			m.Stage, m.Games = stageOf(len(b)-m.Round, m.Number), gamesOf[[2]int{m.Round, m.Number}]
			if pair[0] == 0 || pair[1] != 0 && rank[pair[1]] < rank[pair[0]] {
				m.favourite = 1
			}
			m.judge(rules)
			switch {
			case m.Round < latest:
				m.sendOn(gamesOf[[2]int{m.Round + 1, (m.Number + 1) / 2}])
			case m.Round == latest && m.Players == pairing.Pair{}:
				m.Decided = true
			case over && !m.Decided && len(m.Games) > 0:
				m.award()
			}
			b[r] = append(b[r], m)
		}
		lines = nextLines(b[r], rules)
	}
	return b
}

// firstLines keeps the seeds apart for as long as can be, and gives the byes to the highest.
func firstLines(seeds []int64, rounds int) []int64 {
	order := []int{0}
	for range rounds {
		var doubled []int
		for _, seed := range order {
			doubled = append(doubled, seed, 2*len(order)-1-seed)
		}
		order = doubled
	}
	lines := make([]int64, len(order))
	for i, seed := range order {
		if seed < len(seeds) {
			lines[i] = seeds[seed]
		}
	}
	return lines
}

func nextLines(round []Match, rules Rules) (lines []int64) {
	for _, m := range round {
		lines = append(lines, m.Winner)
	}
	if rules.ThirdPlace && round[0].Stage == SemiFinal {
		losers := []int64{round[0].Loser(), round[1].Loser()}
		if awaited := !round[0].Decided || !round[1].Decided; awaited || !slices.Contains(losers, 0) {
			lines = append(lines, losers...)
		}
	}
	return lines
}

func stageOf(roundsLeft, number int) Stage {
	switch {
	case roundsLeft == 0 && number == 2:
		return ThirdPlace
	case roundsLeft < 3:
		return [...]Stage{Final, SemiFinal, QuarterFinal}[roundsLeft]
	}
	return ""
}

// sendOn makes the winner whichever player is in the next match's games.
func (m *Match) sendOn(next []Game) {
	m.Decided, m.Winner = true, 0
	for _, player := range m.Players {
		if player != 0 && len(next) > 0 && slices.Contains(next[0].Players[:], player) {
			m.Winner = player
		}
	}
}

// Latest gives each player's furthest match, which may still lack its opponent.
func (b Bracket) Latest() map[int64]*Match {
	latest := map[int64]*Match{}
	for _, round := range b {
		for i, m := range round {
			latest[m.Players[0]], latest[m.Players[1]] = &round[i], &round[i]
		}
	}
	delete(latest, 0)
	return latest
}

// Places ranks the players by how far they have come. Those who went out together share a place.
func (b Bracket) Places() map[int64]int {
	reach := map[int64]int{}
	for player, m := range b.Latest() {
		reach[player] = 2 * m.Round
		if m.Stage == ThirdPlace {
			reach[player] -= 2
		}
		if m.Winner == player || !m.Decided && m.Stage != ThirdPlace {
			reach[player]++
		}
	}
	var order []int
	for _, far := range reach {
		order = append(order, far)
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(b, a) })
	latest, places := b.Latest(), make(map[int64]int, len(reach))
	for player, far := range reach {
		places[player] = slices.Index(order, far) + 1
		if m := latest[player]; m.Decided && (m.Winner != player || m.Stage == ThirdPlace) {
			places[player] = max(2, places[player]) // a final that both forfeit has no winner
		}
	}
	return places
}
