package pairing

import (
	"math/bits"
	"math/rand/v2"
	"testing"
)

// bruteForce tries every perfect matching. A cost below zero bars the pair,
// and a result below zero says that there is none.
func bruteForce(n int, cost func(a, b int) int64) int64 {
	best := make([]int64, 1<<n)
	for set := 1; set < len(best); set++ {
		best[set] = -1
		a := bits.TrailingZeros(uint(set))
		for b := a + 1; b < n && bits.OnesCount(uint(set))%2 == 0; b++ {
			if set&(1<<b) == 0 {
				continue
			}
			rest, c := best[set&^(1<<a|1<<b)], cost(a, b)
			if rest >= 0 && c >= 0 && (best[set] < 0 || rest+c < best[set]) {
				best[set] = rest + c
			}
		}
	}
	return best[len(best)-1]
}

func TestMatchingEqualsBruteForce(t *testing.T) {
	impossible := 0
	cases := share(200_000, 3000)
	for seed := range cases {
		random := rand.New(rand.NewPCG(uint64(seed), 1))
		n := 2 + 2*random.IntN(6)
		density, dearest := 0.2+random.Float64(), []int64{2, 6, 40, 1 << 40}[seed%4]
		var edges []edge
		var costs [12][12]int64
		for a := range n {
			for b := a + 1; b < n; b++ {
				costs[a][b] = -1
				if random.Float64() < density {
					costs[a][b] = random.Int64N(dearest)
					edges = append(edges, edge{a, b, costs[a][b]})
				}
			}
		}
		want := bruteForce(n, func(a, b int) int64 { return costs[a][b] })
		mates, ok := cheapestMatching(n, edges)
		if ok != (want >= 0) {
			t.Fatalf("seed %d: found a matching: %v, but brute force gives %d", seed, ok, want)
		}
		if !ok {
			impossible++
			continue
		}
		var got int64
		for a, b := range mates {
			if mates[b] != a || a == b || costs[min(a, b)][max(a, b)] < 0 {
				t.Fatalf("seed %d: %v is no matching of %v", seed, mates, edges)
			}
			if a < b {
				got += costs[a][b]
			}
		}
		if got != want {
			t.Fatalf("seed %d: cost %d, want %d", seed, got, want)
		}
	}
	if impossible == 0 || impossible == cases {
		t.Fatalf("%d of %d graphs had no matching; the test needs both kinds", impossible, cases)
	}
}
