package features

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// MRMR returns the baseline: a subset of each size, each one feature larger than
// the last. The feature added has the most mutual information with the class,
// less its mean with those before it (Peng, Long and Ding, 2005). It reads the
// training rows alone.
func (p *Problem) MRMR() [][]float64 {
	n := len(p.training)
	levels := make([][]uint8, n)
	relevance, redundancy := make([]float64, n), make([]float64, n)
	for f, column := range p.training {
		levels[f] = discretise(column)
		relevance[f] = mutualInformation(levels[f], p.labels)
	}
	subsets := make([][]float64, n)
	x := make([]float64, n)
	for size := range subsets {
		next, best := 0, math.Inf(-1)
		for f := range x {
			if score := relevance[f] - ratio(redundancy[f], float64(size)); x[f] == 0 && score > best {
				next, best = f, score
			}
		}
		x[next] = 1
		subsets[size] = slices.Clone(x)
		for f := range x {
			if x[f] == 0 {
				redundancy[f] += mutualInformation(levels[f], levels[next])
			}
		}
	}
	return subsets
}

// discretise gives each value one of three levels: as it is if the column has no
// more, and otherwise cut a standard deviation either side of the mean.
func discretise(column []float64) []uint8 {
	distinct := slices.Compact(slices.Sorted(slices.Values(column)))
	mean, deviation := stat.PopMeanStdDev(column, nil)
	levels := make([]uint8, len(column))
	for i, v := range column {
		switch {
		case len(distinct) <= 3:
			levels[i] = uint8(slices.Index(distinct, v))
		case v > mean+deviation:
			levels[i] = 2
		case v >= mean-deviation:
			levels[i] = 1
		}
	}
	return levels
}

// mutualInformation is in nats, between three levels and either levels or classes.
func mutualInformation(levels, other []uint8) (sum float64) {
	var joint [3][maxClasses]float64
	var ofLevel [3]float64
	var ofOther [maxClasses]float64
	for i, level := range levels {
		joint[level][other[i]]++
		ofLevel[level]++
		ofOther[other[i]]++
	}
	n := float64(len(levels))
	for a := range joint {
		for b, count := range joint[a] {
			if count > 0 {
				sum += count / n * math.Log(count*n/(ofLevel[a]*ofOther[b]))
			}
		}
	}
	return sum
}
