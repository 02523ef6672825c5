package search

import (
	"math/bits"

	"github.com/herna-hall/herna/internal/games/five/engine/board"
)

type bound uint8

const (
	atMost bound = 1 << iota
	atLeast
	exactly = atMost | atLeast
)

// record is what an earlier search learnt of a position.
type record struct {
	check uint32
	score int16
	depth int16
	move  board.Point
	bound bound
	age   uint8
}

// settles reports whether the record's score answers a search between alpha and beta.
func (r *record) settles(score, alpha, beta int) bool {
	return r.bound&atLeast != 0 && score >= beta || r.bound&atMost != 0 && score <= alpha
}

// answers reports whether the record's score may stand for a node's.
func (r *record) answers(score, depth, alpha, beta int) bool {
	decided := score >= max(beta, Winning) || score <= min(alpha, -Winning) // and so true at any depth
	return r.settles(score, alpha, beta) && (decided || beta-alpha == 1 && int(r.depth) >= depth)
}

const bucketBytes = 24

// table is the transposition table.
type table struct {
	buckets [][2]record
	glances []glance
	salt    uint64 // changing it empties the table at no cost
	age     uint8
}

func newTable(bytes int) table {
	n := max(bytes/(bucketBytes+glanceBytes), 1024)
	return table{buckets: make([][2]record, n), glances: make([]glance, n)}
}

func (t *table) locate(hash uint64) (*[2]record, uint32) {
	hash ^= t.salt
	index, _ := bits.Mul64(hash, uint64(len(t.buckets)))
	return &t.buckets[index], uint32(hash)
}

// probe gives the position's record, whose bound is zero if there is none,
// and its score as seen from ply.
func (t *table) probe(hash uint64, ply int) (record, int) {
	bucket, check := t.locate(hash)
	for i := range bucket {
		if r := &bucket[i]; r.check == check && r.bound != 0 {
			return *r, shiftWin(int(r.score), -ply)
		}
	}
	return record{move: board.Pass}, 0
}

func (t *table) store(hash uint64, ply, depth, score int, b bound, move board.Point) {
	bucket, check := t.locate(hash)
	r := &bucket[1]
	if first := &bucket[0]; first.check == check || r.check != check && (first.age != t.age || int(first.depth) <= depth) {
		r = first
	}
	if r.check == check && r.bound != 0 {
		if int(r.depth) > depth+2*onePly && b != exactly && !Decided(score) {
			return
		}
		if move == board.Pass {
			move = r.move
		}
	}
	*r = record{check, int16(shiftWin(score, ply)), int16(depth), move, b, t.age}
}

// shiftWin turns a win's distance from the root into its distance from a node, or back.
func shiftWin(score, plies int) int {
	switch {
	case score >= Winning:
		return score + plies
	case score <= -Winning:
		return score - plies
	}
	return score
}

func boundOf(score, alpha, beta int) bound {
	switch {
	case score >= beta:
		return atLeast
	case score > alpha:
		return exactly
	}
	return atMost
}
