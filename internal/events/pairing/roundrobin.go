package pairing

// RoundRobinRounds is how many rounds it takes for everybody to meet once.
func RoundRobinRounds(players int) int { return players - 1 + players%2 }

// RoundRobin pairs a round, counted from 1, by the Berger tables: everybody
// meets once, and opens as often as not, give or take one. Later rounds repeat
// the cycle with the sides exchanged. In an odd field one player has a bye,
// which comes last.
func RoundRobin(players []int64, round int) []Pair {
	if len(players) < 2 {
		return nil
	}
	circle := RoundRobinRounds(len(players))
	cycle, r := (round-1)/circle, (round-1)%circle
	pivot := r * (circle + 1) / 2 % circle
	var pairs []Pair
	add := func(first, second int, exchanged bool) {
		if exchanged != (cycle%2 == 1) {
			first, second = second, first
		}
		pairs = append(pairs, Pair{players[first], players[second]})
	}
	if len(players) > circle {
		add(pivot, circle, r%2 == 1)
	}
	for k := 1; k <= circle/2; k++ {
		add((pivot+k)%circle, (pivot-k+circle)%circle, false)
	}
	if len(players) == circle {
		pairs = append(pairs, Pair{players[pivot]})
	}
	return pairs
}
