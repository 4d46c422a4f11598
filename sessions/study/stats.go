package study

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// Interval is a mean with its 95% confidence interval. With no values all three
// are NaN, and with one value the ends are.
type Interval struct {
	N               int
	Mean, Low, High float64
}

// interval is Student's. With weights, which may be nil, it is that of a ratio
// of sums, since the cases within one run are not independent.
func interval(values, weights []float64) Interval {
	nan := math.NaN()
	result := Interval{len(values), nan, nan, nan}
	if len(values) == 0 {
		return result
	}
	n := float64(len(values))
	if weights == nil {
		weights = slices.Repeat([]float64{1}, len(values))
	}
	if result.Mean = stat.Mean(values, weights); n > 1 {
		squares := 0.0
		for i, v := range values {
			residual := weights[i] * (v - result.Mean)
			squares += residual * residual
		}
		t := distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(0.975)
		reach := t * math.Sqrt(squares*n/(n-1)) / floats.Sum(weights)
		result.Low, result.High = result.Mean-reach, result.Mean+reach
	}
	return result
}

// quantile returns the smallest value that at least the given share of values do not exceed.
func quantile(share float64, values []float64) float64 {
	return stat.Quantile(share, stat.Empirical, slices.Sorted(slices.Values(values)), nil)
}

// mostExact is the most pairs for which wilcoxon counts the outcomes.
const mostExact = 50

// wilcoxon returns the two-sided p-value of the signed-rank test on paired
// differences, and whether the positive ones have the greater rank sum. Zeros
// are dropped and ties share their mean rank. It is exact up to mostExact
// pairs, and beyond that normal with the variance corrected for ties.
func wilcoxon(differences []float64) (p float64, positive bool) {
	d := slices.DeleteFunc(slices.Clone(differences), func(v float64) bool { return v == 0 })
	slices.SortFunc(d, func(a, b float64) int { return cmp.Compare(math.Abs(a), math.Abs(b)) })
	// Ranks are doubled, which makes the mean rank of a tie a whole number.
	ranks, above, total := make([]int, len(d)), 0, len(d)*(len(d)+1)
	variance := 0.0
	for from, to := 0, 0; from < len(d); from = to {
		for to++; to < len(d) && math.Abs(d[to]) == math.Abs(d[from]); {
			to++
		}
		for i := from; i < to; i++ {
			ranks[i] = from + to + 1
			variance += float64(ranks[i]) * float64(ranks[i]) / 4
			if d[i] > 0 {
				above += ranks[i]
			}
		}
	}
	smaller := min(above, total-above)
	if len(d) > mostExact {
		return math.Erfc((float64(total)/2 - float64(smaller)) / math.Sqrt(2*variance)), above > smaller
	}
	ways := make([]float64, smaller+1)
	ways[0] = 1
	for _, rank := range ranks {
		for sum := smaller; sum >= rank; sum-- {
			ways[sum] += ways[sum-rank]
		}
	}
	return min(math.Ldexp(floats.Sum(ways), 1-len(d)), 1), above > smaller
}

// holm adjusts a family of p-values for their number.
func holm(pValues []float64) []float64 {
	sorted, order := slices.Clone(pValues), make([]int, len(pValues))
	floats.Argsort(sorted, order)
	adjusted, floor := make([]float64, len(pValues)), 0.0
	for rank, i := range order {
		floor = max(floor, min(float64(len(order)-rank)*sorted[rank], 1))
		adjusted[i] = floor
	}
	return adjusted
}
