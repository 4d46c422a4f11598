package bench

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"tacit/problems"
)

// MaxContributions is the largest m·n·2^(k+1) of a ρMNK landscape: 320 MB of tables,
// which admits the largest of Shavarani et al.
const MaxContributions = 40_000_000

// landscape is a ρMNK landscape (Verel, Liefooghe, Jourdan and Dhaenens, 2013).
type landscape struct {
	benchmark
	n, k int
	// For each objective, links holds k+1 positions for each bit, and tables
	// that bit's contribution for each of their 2^(k+1) states.
	links  [][]int32
	tables [][]float64
}

func newLandscape(m, n, k int, rho float64, goal problems.Goal) (*landscape, error) {
	err := cmp.Or(
		checkObjectives(m),
		checkRange("n, the number of bits,", n, 1, MaxVariables),
		checkRange("k, the number of links of each bit,", k, 0, n-1),
	)
	if err != nil {
		return nil, err
	}
	if math.Ldexp(float64(m*n), k+1) > MaxContributions {
		return nil, fmt.Errorf("m=%d, n=%d and k=%d need more than %d table entries; lower k", m, n, k, MaxContributions)
	}
	title := fmt.Sprintf("ρMNK with %d objectives, N=%d, K=%d, ρ=%g", m, n, k, rho)
	return &landscape{
		benchmark: newBenchmark(title, m, goal, n, bit),
		n:         n, k: k,
		links: make([][]int32, m), tables: make([][]float64, m),
	}, nil
}

// RMNK generates a landscape of n bits, each linked to k others, whose m
// objectives have the correlation rho. They are minimised, as in Shavarani et al.
func RMNK(m, n, k int, rho float64, seed uint64) (problems.Problem, error) {
	l, err := newLandscape(m, n, k, rho, problems.Min)
	if err != nil {
		return nil, err
	}
	// Normals with this correlation turn into uniforms with the correlation rho.
	normal := min(2*math.Sin(math.Pi*rho/6), 1)
	if least := 6 / math.Pi * math.Asin(-0.5/float64(m-1)); !(rho >= least-1e-12 && rho <= 1) {
		return nil, fmt.Errorf("with %d objectives, rho must be from %g to 1, not %g", m, math.Ceil(least*1e4-1e-6)/1e4, rho)
	}
	rng := rand.New(rand.NewPCG(seed, 0x726d6e6b))
	// All objectives share their links, or the correlation would be lost.
	links := randomLinks(rng, n, k)
	for j := range m {
		l.links[j], l.tables[j] = links, make([]float64, n<<(k+1))
	}
	apart, together := math.Sqrt(1-normal), math.Sqrt(max(1+float64(m-1)*normal, 0))
	draws := make([]float64, m)
	for entry := range l.tables[0] {
		mean := 0.0
		for j := range draws {
			draws[j] = rng.NormFloat64()
			mean += draws[j] / float64(m)
		}
		for j, draw := range draws {
			l.tables[j][entry] = math.Erfc(-(apart*(draw-mean)+together*mean)/math.Sqrt2) / 2
		}
	}
	return l, nil
}

// randomLinks links each bit to itself and to k others.
func randomLinks(rng *rand.Rand, n, k int) []int32 {
	links := make([]int32, 0, n*(k+1))
	for i := range n {
		start := len(links)
		for links = append(links, int32(i)); len(links) <= start+k; {
			if other := int32(rng.IntN(n)); !slices.Contains(links[start:], other) {
				links = append(links, other)
			}
		}
	}
	return links
}

// Evaluate implements problems.Problem.
func (l *landscape) Evaluate(_ context.Context, x []float64, want []int, values []float64) (float64, error) {
	var small [128]int32
	entries := append(small[:0], make([]int32, l.n)...)
	var known []int32
	for _, j := range want {
		// Objectives that share their links look up the same entries.
		if links := l.links[j]; known == nil || &known[0] != &links[0] {
			known = links
			for i := range entries {
				entry := int32(i) << (l.k + 1)
				for place, link := range links[i*(l.k+1) : (i+1)*(l.k+1)] {
					entry |= int32(x[link]) << (place & 31)
				}
				entries[i] = entry
			}
		}
		sum, table := 0.0, l.tables[j]
		for _, entry := range entries {
			sum += table[entry]
		}
		values[j] = sum / float64(l.n)
	}
	return 0, nil
}
