package policy

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"sync"

	"github.com/herna-hall/herna/internal/games/weiqi/engine/board"
)

// A playout answers more faithfully than the people from whom it learned: they leave
// a threat alone because they have read it out, and it cannot read.
const (
	leaving = 0.2
	urgency = 2.5
)

// odds has the weights of playouts in the form that is quickest to use. Those of shapes are indices into scale, with 0 for never.
type odds struct {
	near    [1 << 16][2][8]uint8
	far     [2][1 << 16]uint8
	scale   [256]float32
	replies [slotLine]float32
}

var learnedOdds = sync.OnceValue(makeOdds)

func makeOdds() *odds {
	w, o := learned(), new(odds)
	for i := 1; i < len(o.scale); i++ {
		o.scale[i] = float32(math.Exp(float64(i-128) * unit))
	}
	for s := range o.replies {
		o.replies[s] = float32(urgency * math.Exp(float64(*w.At(Slot(s)))))
	}
	o.replies[Elsewhere] *= float32(leaving / urgency)
	scaled := func(key Key) uint8 {
		s, _ := w.Find(key)
		return uint8(int(rounded(*w.At(s))) + 128)
	}
	for code := range Codes {
		for side, mover := range []board.Colour{board.Black, board.White} {
			if code.Eye(mover) {
				continue
			}
			o.far[side][code] = scaled(FarKey(code, mover))
			for step := range board.Steps {
				if code.At(step) == mover.Other() {
					o.near[code][side][step] = scaled(NearKey(code, mover, step))
				}
			}
		}
	}
	return o
}

// Player plays games out.
type Player struct {
	odds    *odds
	random  rand.PCG
	replies Replies
	// The moves in the draw, and their odds.
	moves  [48]board.Point
	shares [48]float32
}

// NewPlayer makes a player.
func NewPlayer() *Player { return &Player{odds: learnedOdds()} }

// Seed decides the playouts that follow.
func (pl *Player) Seed(seed uint64) { pl.random.Seed(seed, 0) }

// Finish plays until both pass, and appends the moves.
func (pl *Player) Finish(b *board.Board, moves []board.Point) []board.Point {
	for left, passes := 3*b.Size*b.Size, 0; left > 0 && passes < 2; left-- {
		p := board.Pass
		if b.Last != board.Pass {
			p = pl.reply(b)
		}
		if p == board.Pass {
			p = pl.elsewhere(b)
		}
		if passes++; p != board.Pass || b.Ko != board.Pass {
			passes = 0
		}
		b.Play(p)
		moves = append(moves, p)
	}
	return moves
}

// draw picks an index by its share of the total. It is count if what the shares leave over is picked.
func (pl *Player) draw(count int, total float32) int {
	lot := float32(pl.random.Uint64()>>40) * (1.0 / (1 << 24)) * total
	for i, share := range pl.shares[:count] {
		if lot -= share; lot < 0 {
			return i
		}
	}
	return count
}

// reply draws among the shapes around the last move and the tactical answers to it. It gives Pass to play elsewhere.
func (pl *Player) reply(b *board.Board) board.Point {
	o, count, side := pl.odds, 0, (b.Turn-1)&1
	total := o.replies[Elsewhere]
	for free := b.Code(b.Last).Holding(board.Empty); free != 0; free &= free - 1 {
		step := bits.TrailingZeros16(free) >> 1
		p := b.Last.Step(step)
		share := o.scale[o.near[b.Code(p)][side][(step^1)&7]]
		pl.moves[count], pl.shares[count], total, count = p, share, total+share, count+1
	}
	shapes := count
	for _, reply := range pl.replies.To(b) {
		share := o.replies[reply.Slot]
		pl.moves[count], pl.shares[count], total, count = reply.Move, share, total+share, count+1
	}
	for {
		i := pl.draw(count, total)
		if i == count {
			return board.Pass
		}
		if i >= shapes || pl.sound(b, pl.moves[i], false) {
			return pl.moves[i]
		}
		total, pl.shares[i] = total-pl.shares[i], 0
	}
}

// elsewhere draws by shape among a few points taken at random, which costs far less than weighing all.
func (pl *Player) elsewhere(b *board.Board) board.Point {
	const sample = 4
	empties, far := b.Empties(), &pl.odds.far[(b.Turn-1)&1]
	lots := pl.random.Uint64()
	var total float32
	for i := range sample {
		p := empties[int(uint16(lots>>(16*i)))*len(empties)>>16]
		pl.moves[i], pl.shares[i] = p, pl.odds.scale[far[b.Code(p)]]
		total += pl.shares[i]
	}
	if i := pl.draw(sample, total); i < sample && pl.sound(b, pl.moves[i], false) {
		return pl.moves[i]
	}
	start := int(uint16(pl.random.Uint64())) * len(empties) >> 16
	for _, part := range [...][]board.Point{empties[start:], empties[:start]} {
		for _, p := range part {
			if far[b.Code(p)] != 0 && pl.sound(b, p, true) {
				return p
			}
		}
	}
	return board.Pass
}

// sound tells whether a move is legal and throws nothing away. One stone is thrown in now and then, or for want of better.
func (pl *Player) sound(b *board.Board, p board.Point, wanting bool) bool {
	code := b.Code(p)
	if free := code.Holding(board.Empty) & board.Sides; free&(free-1) != 0 {
		return true
	}
	switch after := b.LibertiesAfter(p, b.Turn); {
	case after == 0 || p == b.Ko:
		return false
	case after > 1:
		return true
	case code.Holding(b.Turn)&board.Sides == 0:
		return wanting || pl.random.Uint64()%4 == 0
	}
	return b.Nakade(p, b.Turn)
}
