// Package explorer keeps the collections of games that an admin loads, and the index by which any
// position of those and of the hall's rated games is found.
//
// A row for each position would be too slow to write. So the index is a few spans, each of which has
// every position of a run of games, sorted by key and packed into pages. A question reads one page of
// each span. A span never changes: when one of its games does, it is made anew and exchanged whole.
package explorer

import (
	"hash/fnv"
	"slices"
	"strings"
	"unicode"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/store"
)

// Source is where a game comes from.
type Source int

// The sources, as they are stored.
const (
	Collected Source = iota
	Hall
)

// Game is a game of either source.
type Game struct {
	Source Source
	ID     int64
	game.Spec
	Moves        []string
	Black, White string
	Result       string // black, white, draw, or empty if it is not known by colour
	Rating       int    // the players' mean before the game, or 0
	Date, Event  string

	Code       string // of a game of the hall
	Collection string // of any other
	Next       Move   // in a Finding, what was played from the position

	accounts [2]int64 // Black's and White's, in the hall
}

// Move is a move as the Tracer numbers it, below MoveLimit.
type Move uint16

// NoMove follows a game's last position.
const NoMove Move = 0

// MoveLimit is beyond all moves.
const MoveLimit = 1 << 10

// Tracer knows the rules, which the store does not.
type Tracer interface {
	// Version changes whenever the other methods would answer differently.
	Version() uint32
	// Trace visits each position of a game in order, for as long as its moves are legal.
	Trace(spec game.Spec, moves []string, visit func(key uint64, next Move))
	// Opening numbers a game's opening rule from 1 to 15, or is 0 for one that is not known.
	Opening(game.Spec) int
}

// Index is the explorer's index in a database.
type Index struct {
	Store   *store.Store
	Tracer  Tracer
	Crowded *Crowded
}

// version is stored with each span. The constant rises with any change to the pages or to the keys of players.
func (x Index) version() int64 {
	const format = 1
	return format<<32 | int64(x.Tracer.Version())
}

// plainName is the same however a name is capitalised or punctuated, and whichever part of it comes first.
func plainName(name string) string {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N, unicode.M) })
	slices.Sort(words)
	return strings.Join(words, " ")
}

// hashOf has 63 bits, so that it is stored as a number that is not negative.
func hashOf(texts ...string) int64 {
	h := fnv.New64a()
	_, _ = h.Write([]byte(strings.Join(texts, "\x00"))) // a hash never fails
	return int64(h.Sum64() * 0x9e3779b97f4a7c15 >> 1)   //nolint:gosec // 63 bits; the product stirs the high ones
}
