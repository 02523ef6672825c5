package explorer

import (
	"cmp"
	"encoding/binary"
	"errors"
	"slices"
	"strconv"
)

const (
	pageEntries  = 384 // on average, which makes about 5 kB
	pagesPerSpan = 4096
	keyShift     = 8 // a page keeps the high 56 bits of a key
)

var errDamaged = errors.New("a page of the explorer's index is damaged; run herna import reindex")

// facts are what a question needs to know of a game in a position: from the low bits up, the next
// move in 10, the result in 2, the opening rule in 4 and the rating in 16.
type facts uint32

var results = []string{"", "black", "draw", "white"}

func factsOf(g *Game, opening int) facts {
	return facts(max(0, slices.Index(results, g.Result))<<10 | opening&15<<12 | min(max(g.Rating, 0), 0xffff)<<16) //nolint:gosec // 32 bits
}

func (f facts) move() Move   { return Move(f % MoveLimit) }
func (f facts) result() int  { return int(f >> 10 & 3) }
func (f facts) opening() int { return int(f >> 12 & 15) }
func (f facts) rating() int  { return int(f >> 16) }

// entry says that a game, counted from its span's start, reaches a position.
type entry struct {
	key   uint64
	game  uint32
	facts facts
}

// A player's games are entered as if the player were a position, and the colour its next move.
const asBlack, asWhite Move = 1, 2

func keyOfName(name string) uint64 { return uint64(hashOf("name", plainName(name))) << 1 } //nolint:gosec // not negative

func keyOfAccount(id int64) uint64 { return uint64(hashOf("account", strconv.FormatInt(id, 10))) << 1 } //nolint:gosec // likewise

// slot places a key among a span's pages, which share the keys out evenly: its page is slot × pages >> 16.
func slot(key uint64) int { return int(key >> 48) }

// enter adds a game's entries. A position that comes again keeps the move of its first time.
func (x Index) enter(entries []entry, g *Game, number uint32) []entry {
	from, known := len(entries), factsOf(g, x.Tracer.Opening(g.Spec))
	var met [1 << 12]bool // by a key's low bits, which spares most positions the search
	add := func(key uint64, next Move) {
		key >>= keyShift
		alike := &met[key%uint64(len(met))]
		if *alike && slices.ContainsFunc(entries[from:], func(e entry) bool { return e.key == key }) {
			return
		}
		*alike = true
		entries = append(entries, entry{key, number, known | facts(next)})
	}
	x.Tracer.Trace(g.Spec, g.Moves, add)
	for i, name := range []string{g.Black, g.White} {
		if colour := []Move{asBlack, asWhite}[i]; g.Source == Hall {
			add(keyOfAccount(g.accounts[i]), colour)
		} else if name != "" {
			add(keyOfName(name), colour)
		}
	}
	return entries
}

// pack gives a span's pages. A page has, for each of its keys in order, the step from the key before, the length of
// its run, and the run. That has each game from the last to the first: the step down to it from top, and its facts.
func pack(entries []entry, top uint32) [][]byte {
	slices.SortFunc(entries, func(a, b entry) int {
		if a.key == b.key {
			return cmp.Compare(b.game, a.game)
		}
		return cmp.Compare(a.key, b.key)
	})
	pages := make([][]byte, min((len(entries)+pageEntries-1)/pageEntries, pagesPerSpan))
	var run []byte
	var before uint64
	for i := 0; i < len(entries); {
		key, above := entries[i].key, top
		for run = run[:0]; i < len(entries) && entries[i].key == key; i++ {
			run = binary.AppendUvarint(run, uint64(above-entries[i].game))
			run, above = binary.LittleEndian.AppendUint32(run, uint32(entries[i].facts)), entries[i].game
		}
		page := &pages[slot(key<<keyShift)*len(pages)>>16]
		if *page == nil {
			*page, before = make([]byte, 0, 16*pageEntries), 0
		}
		*page = binary.AppendUvarint(binary.AppendUvarint(*page, key-before), uint64(len(run)))
		*page, before = append(*page, run...), key
	}
	return pages
}

// runOf finds a key in a page, or gives nil.
func runOf(page []byte, key uint64) ([]byte, error) {
	for at := uint64(0); len(page) > 0; {
		step, n := binary.Uvarint(page)
		length, m := binary.Uvarint(page[max(n, 0):])
		if n <= 0 || m <= 0 || length > uint64(len(page[n+m:])) {
			return nil, errDamaged
		}
		if at, page = at+step, page[n+m:]; at == key>>keyShift {
			return page[:length], nil
		}
		page = page[length:]
	}
	return nil, nil
}

// run reads the games of one key in one span, the last first.
type run struct {
	span   int64
	source Source
	packed []byte
	read   int   // bytes of those
	id     int64 // of the game that was read; at first, the last of the span
	facts  facts
}

func (r *run) next() bool {
	rest := r.packed[r.read:]
	step, n := binary.Uvarint(rest)
	if n <= 0 || len(rest) < n+4 {
		return false
	}
	r.id -= int64(step) //nolint:gosec // within a span
	r.facts, r.read = facts(binary.LittleEndian.Uint32(rest[n:])), r.read+n+4
	return true
}
