package bayes

import (
	"math"

	"gonum.org/v1/gonum/stat"
)

// Scale turns losses into scores: standard deviations from a typical solution.
// It is fixed before the first ranking, so a hypothesis keeps its meaning.
type Scale struct {
	Centre, Spread []float64
	// Low and High bound the scores. They are nil unless there are gaps to fill.
	Low, High []float64
}

// NewScale measures m objectives over typical solutions.
func NewScale(m int, typical [][]float64) Scale {
	s := Scale{make([]float64, m), make([]float64, m), make([]float64, m), make([]float64, m)}
	known, gaps := make([]float64, 0, len(typical)), false
	for j := range m {
		known = known[:0]
		low, high := math.Inf(1), math.Inf(-1)
		for _, row := range typical {
			if v := row[j]; !math.IsNaN(v) {
				known, low, high = append(known, v), min(low, v), max(high, v)
			}
		}
		gaps = gaps || len(known) < len(typical)
		switch {
		case low < high:
			s.Centre[j], s.Spread[j] = stat.PopMeanStdDev(known, nil)
			s.Low[j], s.High[j] = (low-s.Centre[j])/s.Spread[j], (high-s.Centre[j])/s.Spread[j]
		case low == high && low != 0:
			// Constant so far, but the search may yet move it.
			s.Centre[j], s.Spread[j] = low, math.Abs(low)/10
		default:
			s.Spread[j] = 1
		}
	}
	if !gaps {
		s.Low, s.High = nil, nil
	}
	return s
}

func (s *Scale) empty() scores {
	return scores{columns: make([][]float64, len(s.Centre)), low: s.Low, high: s.High}
}

func (s *Scale) append(to *scores, losses []float64) {
	for j, v := range losses {
		to.columns[j] = append(to.columns[j], (v-s.Centre[j])/s.Spread[j])
	}
}
