package board

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"sync"
)

// Both of the engine's judgements are sums of weights. The value of a
// position is the log-odds that the mover wins; the promise of a move is the
// logarithm, up to a constant, of the chance that it is the best.
//
// A point contributes a term for each of its four shapes, each pair of them,
// and its threat. Every term has a weight for the mover's shapes and one for
// the opponent's, and both again for when the mover must stop an open four.
const (
	pairTerms  = shapes * (shapes + 1) / 2
	pointTerms = shapes + pairTerms + threats
	pressures  = 3
	mostCount  = 3

	valueBase    = 0
	promiseBase  = valueBase + 4*pointTerms
	countBase    = promiseBase + 4*pointTerms
	relationBase = countBase + pressures*2*threats*(mostCount+1)
	// WeightCount is the length of a Profile.
	WeightCount = relationBase + 2*relations
)

// Profile holds the weights for one side to move, in thousandths.
type Profile [WeightCount]int32

// Weights holds a Profile for each role.
type Weights struct {
	Plain      Profile `json:"plain"`
	RenjuBlack Profile `json:"renjuBlack"`
	RenjuWhite Profile `json:"renjuWhite"`
}

// For gives the profile of c under a rule.
func (w *Weights) For(rule Rule, c Colour) *Profile {
	switch {
	case rule != Renju:
		return &w.Plain
	case c == Black:
		return &w.RenjuBlack
	}
	return &w.RenjuWhite
}

//go:embed weights.json
var tunedJSON []byte

// Tuned is the model that the engine ships with.
var Tuned = sync.OnceValue(func() *Model {
	var w Weights
	if err := json.Unmarshal(tunedJSON, &w); err != nil {
		panic(fmt.Sprintf("embedded weights: %v", err))
	}
	return NewModel(w)
})

// lane numbers the four uses of a point's terms.
func lane(threatened bool, side int) int {
	if threatened {
		return 2 + side
	}
	return side
}

// terms appends the indexes of a point's terms, counted from base. Values
// leave out what a lone stone makes, which would only measure the board's size.
func (x cross) terms(list []int, base int, counted Threat, least shape) []int {
	for d := range 4 {
		s := x.along(d)
		if s >= least {
			list = append(list, base+int(s))
		}
		for e := range d {
			if low, high := int(min(s, x.along(e))), int(max(s, x.along(e))); high >= int(least) {
				list = append(list, base+shapes+high*(high+1)/2+low)
			}
		}
	}
	if counted != Quiet {
		list = append(list, base+shapes+pairTerms+int(counted))
	}
	return list
}

func countTerm(pressure, side int, t Threat, count uint8) int {
	return countBase + ((pressure*2+side)*threats+int(t))*(mostCount+1) + int(min(count, mostCount))
}

// ValueTerms appends the index of every weight that Value sums, for the tuner.
func (b *Board) ValueTerms(list []int) []int {
	pressure := b.pressure()
	var buffer [Points]Point
	for side, c := range [2]Colour{b.turn, b.turn.Other()} {
		base := valueBase + lane(b.Threatened(), side)*pointTerms
		for _, p := range b.Empties(buffer[:0]) {
			list = b.cross(c, p).terms(list, base, b.entry(c, p).counted, two)
		}
		for t := Three; t <= OpenFour; t++ {
			list = append(list, countTerm(pressure, side, t, b.now.counts[c][t]))
		}
	}
	return list
}

// PromiseTerms appends the index of every weight that Promises sums for p.
func (b *Board) PromiseTerms(list []int, p Point) []int {
	for side, c := range [2]Colour{b.turn, b.turn.Other()} {
		list = b.cross(c, p).terms(list, promiseBase+lane(b.Threatened(), side)*pointTerms, b.entry(c, p).counted, dead)
	}
	return append(list, relationBase+int(Relate(p, b.now.previous)), relationBase+relations+int(Relate(p, b.now.move)))
}

// Untuned is where tuning starts: longer and more open shapes are worth more.
func Untuned() Weights {
	worth := [shapes]int32{0, 1, 2, 2, 4, 9, 11, 12, 12, 14, 24, 26, 22, 60, 90, 0}
	var p Profile
	for s, w := range worth {
		for l := range 4 {
			p[valueBase+l*pointTerms+s] = w * [4]int32{5, -3, 4, -3}[l]
			p[promiseBase+l*pointTerms+s] = w * [4]int32{120, 80, 80, 80}[l]
		}
	}
	return Weights{p, p, p}
}
