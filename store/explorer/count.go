package explorer

import (
	"cmp"
	"slices"
)

// count sums up the games of a position as they are read, the latest first.
type count struct {
	moves [MoveLimit]struct {
		results        [4]int32
		rated, ratings int
	}
	wanted int      // how many to list
	best   []ranked // holds the highest rated so far
	floor  int      // a later game that is listed has a higher rating
}

type ranked struct {
	source Source
	id     int64
	facts  facts
}

func newCount(wanted int) *count { return &count{wanted: wanted, floor: -1} }

// add counts the games that pass the filters. Among has the games of the player asked for, the latest first.
func (c *count) add(r run, q Question, among []int64) {
	for r.next() {
		for len(among) > 0 && among[0] > r.id {
			among = among[1:]
		}
		if q.Player != "" && (len(among) == 0 || among[0] != r.id) {
			continue
		}
		rating := r.facts.rating()
		if rating < q.Rating || q.Opening != 0 && r.facts.opening() != q.Opening {
			continue
		}
		move := &c.moves[r.facts.move()]
		move.results[r.facts.result()]++
		move.rated, move.ratings = move.rated+min(rating, 1), move.ratings+rating
		if rating > c.floor && c.wanted > 0 {
			if c.best = append(c.best, ranked{r.source, r.id, r.facts}); len(c.best) == 2*c.wanted {
				c.best = c.bestFrom(0)
				c.floor = c.best[c.wanted-1].facts.rating()
			}
		}
	}
}

func (c *count) bestFrom(offset int) []ranked {
	slices.SortStableFunc(c.best, func(a, b ranked) int { return cmp.Compare(b.facts.rating(), a.facts.rating()) })
	return c.best[min(offset, len(c.best)):min(c.wanted, len(c.best))]
}

func (c *count) tallies() (all Tally, moves map[Move]Tally) {
	moves = map[Move]Tally{}
	for move := range Move(MoveLimit) {
		m := &c.moves[move]
		add := func(t Tally) Tally {
			t.Black, t.Draw, t.White = t.Black+int(m.results[1]), t.Draw+int(m.results[2]), t.White+int(m.results[3])
			t.Total += int(m.results[0] + m.results[1] + m.results[2] + m.results[3])
			t.rated, t.ratings = t.rated+m.rated, t.ratings+m.ratings
			return t
		}
		if own := add(Tally{}); own.Total > 0 {
			if all = add(all); move != NoMove {
				moves[move] = own
			}
		}
	}
	return all, moves
}
