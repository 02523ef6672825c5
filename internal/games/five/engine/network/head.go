package network

// Fixed points of the later layers, as powers of two.
const (
	maximumShift = 3
	mixBits      = 9
	mixedBits    = mixBits + 5 + 4 // with Unit and PoolGain
	hiddenBits   = 8
	valueBits    = 10
	queryBits    = 12

	layerShift = mixedBits - hiddenBits
	queryShift = hiddenBits + queryBits - 5

	// ValueUnit is a value of 1, in log-odds.
	ValueUnit = 1 << (hiddenBits + valueBits)
	// PromiseUnit is the difference in promise that makes a move e times likelier.
	PromiseUnit  = Unit * Unit / QueryGain / (1 << promiseShift)
	promiseShift = 9
)

// head holds the later layers for one side to move, with Black's channels first.
// Inputs are paired, as the instruction that multiplies them wants.
type head struct {
	mix       [Inputs / 2]fan
	deep      [Hidden / 2]fan
	query     [2][Hidden / 2]fan
	value     layers
	deepBias  sums
	queryBias [2]sums
	bias      [Pressures][PairCounts][PairCounts]sums
	valueBias [2 * Pressures]int32 // half unused, which aligns the next head
}

type (
	// fan is the weights from a pair of inputs to a layer. Each half of a query counts as one.
	fan    [Hidden][2]int16
	sums   [Hidden]int32
	layers [2][Hidden]int16
)

func (h *head) load(s *Side, mover int) {
	for j := range Hidden {
		for i := range Inputs {
			h.mix[i/2][j][i%2] = int16(fixed(s.Mix[i^mover*View][j], 1<<mixBits))
		}
		for k := range Hidden {
			h.deep[j/2][k][j%2] = int16(fixed(s.Deep[j][k], 1<<layerShift))
		}
		for c := range Channels {
			h.query[c/Width][j/2][c%Width][j%2] = int16(fixed(s.Query[j][c^mover*View], 1<<queryBits))
		}
		for layer := range h.value {
			h.value[layer][j] = int16(fixed(s.Value[layer*Hidden+j], 1<<valueBits))
		}
		h.deepBias[j] = fixed(s.DeepBias[j], 1<<mixedBits) + 1<<(layerShift-1)
		for i := range Pressures * PairCounts * PairCounts {
			pressure, own, other := i/PairCounts/PairCounts, i/PairCounts%PairCounts, i%PairCounts
			bias := s.Pressure[pressure][j] + s.Pairs[0][own][j] + s.Pairs[1][other][j]
			h.bias[pressure][own][other][j] = fixed(bias, 1<<mixedBits) + 1<<(layerShift-1)
		}
	}
	for c := range Channels {
		h.queryBias[c/Width][c%Width] = fixed(s.QueryBias[c^mover*View], 1<<(hiddenBits+queryBits)) + 1<<(queryShift-1)
	}
	for pressure := range Pressures {
		h.valueBias[pressure] = fixed(s.ValueBias[pressure], ValueUnit)
	}
}
