// Package pattern values a position by adding up a weight for what stands on each
// of 46 edges, corners, rows and diagonals, and for each player's number of moves.
package pattern

import (
	"slices"
	"strings"
	"sync"

	"github.com/herna-hall/herna/internal/games/reversi/engine/kernel"
	"github.com/herna-hall/herna/rules/reversi"
)

// shapes are read wherever a symmetry puts them. Their order is that of the kernel's banks, and of the weights' file.
var shapes = []string{
	"a1 b1 c1 d1 e1 f1 g1 h1 b2 g2",
	"a1 b1 c1 d1 e1 a2 b2 c2 d2 e2",
	"a1 b1 c1 a2 b2 c2 a3 b3 c3",
	"a2 b2 c2 d2 e2 f2 g2 h2",
	"a3 b3 c3 d3 e3 f3 g3 h3",
	"a4 b4 c4 d4 e4 f4 g4 h4",
	"a1 b2 c3 d4 e5 f6 g7 h8",
	"b1 c2 d3 e4 f5 g6 h7",
	"c1 d2 e3 f4 g5 h6",
	"d1 e2 f3 g4 h5",
	"e1 f2 g3 h4",
}

const squares = reversi.Size * reversi.Size

// layout says where each weight is. A slot is a weight's number in a Model; mirror images share one.
type layout struct {
	reader kernel.Reader
	slots  [len(kernel.Weights{})][]int32
	tempo  int32 // the first of the slots for the number of empty squares
	total  int32
}

var theLayout = sync.OnceValue(func() *layout {
	l, lane := new(layout), 0
	for _, shape := range shapes {
		placings, mirror := place(shape)
		bank := kernel.Bank(lane)
		for _, placing := range placings {
			l.read(lane, placing)
			lane++
		}
		first := len(l.slots[bank])
		for index := range power(len(placings[0])) {
			if twin := reorder(index, mirror); twin < index {
				l.slots[bank] = append(l.slots[bank], l.slots[bank][first+twin])
			} else {
				l.addSlot(bank)
			}
		}
	}
	for ; lane < kernel.Lanes; lane++ {
		l.read(lane, nil)
		for range squares {
			l.addSlot(kernel.Bank(lane))
		}
	}
	l.tempo, l.total = l.total, l.total+squares+1
	return l
})

func (l *layout) addSlot(bank int) {
	l.slots[bank] = append(l.slots[bank], l.total)
	l.total++
}

// read makes a lane's index the number, in base three, that its squares spell, counted from the bank's present end.
func (l *layout) read(lane int, placing []reversi.Square) {
	l.reader.Empty.Add(lane, len(l.slots[kernel.Bank(lane)]))
	for digit, square := range placing {
		for discs := range 256 {
			l.reader.Rows[square.Row()][discs].Add(lane, discs>>square.Column()&1*power(digit))
		}
	}
}

// place gives a shape's different places on the board, and the order of its squares in its own mirror image.
func place(shape string) (placings [][]reversi.Square, mirror []int) {
	var covered []reversi.Squares
	for symmetry := range reversi.Symmetries {
		var placing []reversi.Square
		var set reversi.Squares
		for name := range strings.FieldsSeq(shape) {
			square, _ := reversi.ParseSquare(name)
			placing, set = append(placing, symmetry.Square(square)), set|symmetry.Squares(square.Set())
		}
		if !slices.Contains(covered, set) {
			placings, covered = append(placings, placing), append(covered, set)
		}
		if set == covered[0] && (mirror == nil || !slices.Equal(placing, placings[0])) {
			mirror = mirror[:0]
			for _, square := range placing {
				mirror = append(mirror, slices.Index(placings[0], square))
			}
		}
	}
	return placings, mirror
}

func reorder(index int, order []int) (image int) {
	for _, digit := range order {
		image, index = image+index%3*power(digit), index/3
	}
	return image
}

func power(digit int) int {
	return [...]int{1, 3, 9, 27, 81, 243, 729, 2187, 6561, 19683, 59049}[digit]
}

// Slots is the number of weights at each knot of a Model.
func Slots() int { return int(theLayout().total) }

// Features are the slots whose weights add up to a position's value.
type Features [kernel.Lanes + 1]int32

// Read fills in the features of a board.
func (f *Features) Read(b reversi.Board) {
	l := theLayout()
	var indices kernel.Indices
	l.reader.Read(b, kernel.Moves(b), &indices)
	for lane, index := range indices {
		f[lane] = l.slots[kernel.Bank(lane)][index]
	}
	f[kernel.Lanes] = l.tempo + int32(b.Empty().Count())
}
