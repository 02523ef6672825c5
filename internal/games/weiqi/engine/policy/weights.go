// Package policy knows which moves of Go look good: quickly for playouts, and with more care for the tree.
// Both judge by weights that the command train has learned.
package policy

import (
	_ "embed"
	"encoding/binary"
	"math"
	"sync"
)

// Key names a pattern, in all its rotations and reflections. It is never 0.
type Key uint32

// Slot is the place of a weight. Those of features come first, and those of patterns after them.
type Slot int32

const (
	patternSlots = 1 << 18
	// Slots is the number of all slots.
	Slots = featureSlots + patternSlots
	// MostPatterns leaves the table enough room to be quick.
	MostPatterns = patternSlots * 5 / 8
	// unit is the step in which weights are stored.
	unit = 1.0 / 16
)

// Weights has the logarithm of how much each feature and pattern speaks for a move.
type Weights struct {
	slots [Slots]struct {
		key    Key
		weight float32
	}
	Patterns int
}

// At is the weight in a slot.
func (w *Weights) At(s Slot) *float32 { return &w.slots[s].weight }

// Find gives a pattern's slot, or the free one that it would take.
func (w *Weights) Find(key Key) (s Slot, known bool) {
	for i := key >> 1; ; i++ {
		s = featureSlots + Slot(i%patternSlots)
		if held := w.slots[s].key; held == key || held == 0 {
			return s, held != 0
		}
	}
}

// Admit gives a pattern a slot. The caller keeps to MostPatterns.
func (w *Weights) Admit(key Key) Slot {
	s, known := w.Find(key)
	if !known {
		w.slots[s].key = key
		w.Patterns++
	}
	return s
}

func rounded(weight float32) int8 {
	return int8(max(-127, min(127, math.Round(float64(weight)/unit))))
}

// Encode writes a byte for each feature, and then a key and a byte for each pattern.
func (w *Weights) Encode() (file []byte) {
	for s, slot := range &w.slots {
		if slot.key != 0 {
			file = binary.LittleEndian.AppendUint32(file, uint32(slot.key))
		}
		if slot.key != 0 || Slot(s) < featureSlots {
			file = append(file, byte(rounded(slot.weight)))
		}
	}
	return file
}

func decode(file []byte) *Weights {
	w := new(Weights)
	for s, weight := range file[:featureSlots] {
		w.slots[s].weight = unit * float32(int8(weight))
	}
	for file = file[featureSlots:]; len(file) > 0; file = file[5:] {
		*w.At(w.Admit(Key(binary.LittleEndian.Uint32(file)))) = unit * float32(int8(file[4]))
	}
	return w
}

//go:embed weights.bin
var file []byte

var learned = sync.OnceValue(func() *Weights { return decode(file) })

// Each kind of feature has a range of slots.
const (
	slotElsewhere Slot = 0
	slotReply          = slotElsewhere + 1
	slotLine           = slotReply + Slot(reasons)*sizes*outcomes
	slotLast           = slotLine + 3*7*7
	slotBefore         = slotLast + 3*distances
	slotBoth           = slotBefore + 3*distances
	slotContact        = slotBoth + 8*8
	slotTactic         = slotContact + 4*5*5*2
	slotSelfAtari      = slotTactic + Slot(tactics)*sizes*2*2
	slotCrowd          = slotSelfAtari + sizes*2
	featureSlots       = slotCrowd + 8*8*2

	sizes     = 4
	distances = 20
)

// sized sorts chains into as many classes as there are sizes.
func sized(stones int) Slot { return Slot([...]uint8{0, 0, 1, 2, 2, 2, 3}[min(stones, 6)]) }

func bit(set bool) Slot {
	if set {
		return 1
	}
	return 0
}
